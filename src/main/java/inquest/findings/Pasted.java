package inquest.findings;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What was typed or pasted into the triage search.
 *
 * @param text in lower case, with each run of white space as one space
 * @param ids whatever in it may be the id of a record
 * @param tables the tables that a console link leads to
 * @param isReference whether it is only a link or an id, and so no description
 */
public record Pasted(String text, List<String> ids, List<String> tables, boolean isReference) {
    /** Shorter texts are words of a symptom, and would match errors by chance. */
    static final int SHORTEST_ERROR = 24;

    private static final int LONGEST = 20_000;
    private static final int MOST_IDS = 40;
    private static final Pattern ID = Pattern.compile("[\\w%-]+");
    private static final Pattern NAMED_NUMBER =
            Pattern.compile("(?i)\\b(?:run|job|task)[\\s_]?(?:id)?\\W{0,4}(\\d+)\\b");
    private static final List<Pattern> TABLES = List.of(
            Pattern.compile("/explore/data/([^/?#]+)/([^/?#]+)/([^/?#]+)"),
            Pattern.compile("!4m3!1s([^!&]+)!2s([^!&]+)!3s([^!&]+)"),
            Pattern.compile("(?=.*[?&]p=([^&]+))(?=.*[?&]d=([^&]+))(?=.*[?&]t=([^&]+))^"));

    public static Pasted of(String typed) {
        String text = typed.substring(0, Math.min(typed.length(), LONGEST))
                .replaceAll("(?U)\\s+", " ")
                .strip();
        boolean isLink = text.matches("<?https?://\\S+");
        boolean isAlone = !text.contains(" ");
        String plain = isLink
                ? text.replaceAll("(?i)%3A", ":")
                        .replaceAll("(?i)%2[12]|%3D", "!")
                        .replaceAll("!\\d+[a-z]", "!")
                : text;
        // The workspace's own number, in its host name or after o=, is no record's.
        List<String> ids = Stream.concat(
                        ID.matcher(isLink ? plain.replaceAll("//[^/]+|[?&]o=\\d+", "/") : plain)
                                .results()
                                .map(MatchResult::group)
                                .filter(word -> word.matches(".*[\\d_].*") && (isAlone || word.length() >= 8)),
                        NAMED_NUMBER.matcher(plain).results().map(number -> number.group(1)))
                .distinct()
                .limit(MOST_IDS)
                .toList();
        List<String> tables = TABLES.stream()
                .filter(pattern -> isLink)
                .flatMap(pattern -> pattern.matcher(text.replace("%21", "!")).results())
                .map(name -> String.join(".", name.group(1), name.group(2), name.group(3)))
                .limit(1)
                .toList();
        return new Pasted(
                text.toLowerCase(Locale.ROOT), ids, tables, isLink || (isAlone && text.matches("(.*\\d){4}.*")));
    }

    public boolean isWorthSeeking() {
        return isReference || !ids.isEmpty() || mayBeAnError();
    }

    boolean mayBeAnError() {
        return !isReference && text.length() >= SHORTEST_ERROR;
    }
}
