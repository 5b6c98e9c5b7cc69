package inquest.findings;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What was typed or pasted into the triage search.
 *
 * @param ids whatever in it may be the id of a record
 * @param error if it may be an error message, all of it in lower case and without white space
 * @param table the table that a console link leads to
 * @param isReference whether it is only a link or an id, and so no description
 */
public record Pasted(List<String> ids, Optional<String> error, Optional<String> table, boolean isReference) {
    /** Shorter texts are the words of a symptom, and would match errors by chance. */
    static final int SHORTEST_ERROR = 20;

    private static final int LONGEST = 20_000;
    private static final int MOST_IDS = 40;

    /** Among words, a shorter number is more likely a line or a count. */
    private static final int SHORTEST_LOOSE_ID = 8;

    /** Without the brackets, label and punctuation that a chat or a sentence puts around it. */
    private static final Pattern LINK = Pattern.compile("https?://[^\\s<>|\"]*[^\\s<>|\"'.,;:)\\]]");

    private static final Pattern WORD = Pattern.compile("[\\w%-]+");
    private static final Pattern NAMED_NUMBER = Pattern.compile("(?i)\\b(?:run|job)[ _]?(?:id)?\\W{0,4}(\\d+)\\b");
    private static final List<Pattern> TABLES = List.of(
            Pattern.compile("/explore/data/([^/?#]+)/([^/?#]+)/([^/?#]+)"),
            Pattern.compile("!4m3!1s([^!&]+)!2s([^!&]+)!3s([^!&]+)"),
            Pattern.compile("^(?=.*[?&]p=([^&]+))(?=.*[?&]d=([^&]+))(?=.*[?&]t=([^&]+))"));

    public static Pasted of(String typed) {
        String text = typed.substring(0, Math.min(typed.length(), LONGEST))
                .replaceAll("(?U)\\s+", " ")
                .strip();
        boolean isAlone = !text.contains(" ");
        boolean isLink = isAlone && text.matches("<?https?://.*");
        List<String> links =
                LINK.matcher(text).results().map(link -> decoded(link.group())).toList();
        String words = LINK.matcher(text).replaceAll(" ");
        List<String> ids = Stream.of(
                        // A link's host and its o= name the workspace, and Google puts a tag such as !2s before a
                        // value.
                        links.stream().flatMap(link -> wordsOf(link.replaceAll("//[^/]+|[?&]o=\\d+|!\\d+[a-z]", "/"))),
                        wordsOf(words)
                                .filter(word ->
                                        isAlone || (word.length() >= SHORTEST_LOOSE_ID && word.matches(".*[\\d_].*"))),
                        NAMED_NUMBER.matcher(words).results().map(number -> number.group(1)))
                .flatMap(some -> some)
                .distinct()
                .limit(MOST_IDS)
                .toList();
        boolean isReference =
                isLink || (isAlone && text.chars().filter(Character::isDigit).count() >= 3);
        String bare = text.replace(" ", "").toLowerCase(Locale.ROOT);
        return new Pasted(
                isReference || !isAlone || text.length() >= SHORTEST_LOOSE_ID ? ids : List.of(),
                Optional.of(bare).filter(error -> !isReference && error.length() >= SHORTEST_ERROR),
                TABLES.stream()
                        .flatMap(pattern -> links.stream()
                                .flatMap(link -> pattern.matcher(link).results()))
                        .map(name -> String.join(".", name.group(1), name.group(2), name.group(3)))
                        .findFirst(),
                isReference);
    }

    public boolean isWorthSeeking() {
        return isReference || !ids.isEmpty() || error.isPresent();
    }

    private static Stream<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).filter(word -> word.length() > 1);
    }

    private static String decoded(String link) {
        try {
            return URLDecoder.decode(link, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return link;
        }
    }
}
