package inquest.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the stack traces of the JVM and of Python, and those of Py4J and PySpark, which nest one in the other. */
public final class StackTraces {
    public static final String TRACEBACK = "Traceback (most recent call last)";

    private static final int LONGEST_CAUSE = 1_000;
    private static final String CAUSED_BY = "Caused by: ";
    private static final String HANDLING = "During handling of the above exception";
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]{0,40}[A-Za-z]");
    private static final String CLASS = "[a-z][\\w$]*+\\.[\\w$.]*(?:Exception|Error|Throwable)[\\w$]*+";
    private static final Pattern THROWN =
            Pattern.compile("(?:Exception in thread \"[^\"]*+\" |: |# )?(" + CLASS + "(?::.*|$))");
    private static final Pattern THROWN_WITHIN = Pattern.compile("(?<![\\w$.])" + CLASS + "(?::.*|$)");
    private static final Pattern RAISED = Pattern.compile("[A-Za-z_][\\w.]*+(:.*)?");
    private static final Pattern LOST_TASK = Pattern.compile("Lost task \\S+ in stage .{0,300}?\\): (\\S.*)");

    private StackTraces() {}

    /**
     * The exception that began it all, with its message, on one line: the last "Caused by" of the JVM, and the first
     * of Python's chained tracebacks. An exception that Python was only handling may have been harmless, so the last
     * one that the handling raised is named too. Empty if the text holds no stack trace.
     */
    public static Optional<String> rootCause(String text) {
        String plain = withoutColours(text);
        Optional<String> first = firstCause(plain);
        int handling = plain.lastIndexOf('\n' + HANDLING);
        if (handling < 0 || first.isEmpty()) {
            return first;
        }
        return firstCause(plain.substring(handling))
                .filter(last -> !last.equals(first.get()))
                .map(last -> Preview.shorten(first.get(), LONGEST_CAUSE / 2) + "; while handling it, "
                        + Preview.shorten(last, LONGEST_CAUSE / 2))
                .or(() -> first);
    }

    private static Optional<String> firstCause(String text) {
        List<String> lines = text.lines().toList();
        String cause = "";
        boolean isInTraceback = false;
        int suppressedAt = Integer.MAX_VALUE;
        for (int i = 0; i < lines.size() && (cause.isEmpty() || !chains(lines.get(i))); i++) {
            String line = lines.get(i);
            String content = line.strip();
            int indent = line.length() - line.stripLeading().length();
            if (indent >= suppressedAt || content.startsWith("Suppressed: ")) {
                suppressedAt = Math.min(suppressedAt, Math.max(1, indent));
                continue;
            }
            suppressedAt = Integer.MAX_VALUE;
            String found = "";
            if (content.startsWith(CAUSED_BY)) {
                found = content.contains("[CIRCULAR REFERENCE") ? "" : content.substring(CAUSED_BY.length());
            } else if (isInTraceback) {
                isInTraceback = !endsTraceback(line);
                found = isInTraceback ? "" : content;
            } else if (cause.isEmpty() || line.startsWith(": ")) {
                found = thrownAt(lines, i);
            }
            if (!found.isEmpty()) {
                cause = found.endsWith(":") ? found + " " + messageAfter(lines, i) : found;
            }
            isInTraceback |= line.contains(TRACEBACK);
        }
        Matcher lost = LOST_TASK.matcher(cause);
        return Optional.of(Preview.shorten(lost.find() ? lost.group(1) : cause, LONGEST_CAUSE))
                .filter(found -> !found.isEmpty());
    }

    /** Notebooks and pip colour their output. */
    public static String withoutColours(String text) {
        return text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll("");
    }

    /** Whether a line is the first of a stack trace, of either kind. */
    public static boolean begins(String line) {
        return line.contains(TRACEBACK) || isThrown(line);
    }

    /** Whether a line is PySpark's, before the traceback of a function that ran on an executor. */
    public static boolean announcesWorker(String line) {
        return line.contains("An exception was thrown from the Python worker")
                || line.contains("An exception was thrown from a UDF");
    }

    /** Whether a line is the head of a JVM exception. */
    public static boolean isThrown(String line) {
        return THROWN.matcher(line).matches();
    }

    /** Whether a line within a Python traceback is the exception that ends it. */
    public static boolean endsTraceback(String line) {
        return RAISED.matcher(line).matches();
    }

    /** Whether a line joins two Python tracebacks. */
    public static boolean chains(String line) {
        return line.startsWith(HANDLING) || line.startsWith("The above exception was the direct cause");
    }

    /** An exception that is only mentioned in a line counts if frames follow it. */
    private static String thrownAt(List<String> lines, int index) {
        String line = Preview.shorten(lines.get(index), 4 * LONGEST_CAUSE);
        Matcher whole = THROWN.matcher(line);
        if (whole.matches()) {
            return whole.group(1);
        }
        if (index + 1 == lines.size() || !lines.get(index + 1).stripLeading().startsWith("at ")) {
            return "";
        }
        Matcher within = THROWN_WITHIN.matcher(line);
        return within.find() ? within.group() : "";
    }

    private static String messageAfter(List<String> lines, int index) {
        return lines.subList(index + 1, lines.size()).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .findFirst()
                .filter(line -> !line.startsWith("at "))
                .orElse("");
    }
}
