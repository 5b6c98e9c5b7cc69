package inquest.text;

/** Keeps a text one word of a POSIX shell's command. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
