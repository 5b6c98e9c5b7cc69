package inquest.question;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses what a mistyped name was meant to be. */
public final class Spelling {
    private static final double ALIKE = 0.4;

    private Spelling() {}

    /** A sentence, with a space before it, that offers the closest choice or else lists them. */
    public static String suggestion(String typed, List<String> choices) {
        return choices.stream()
                .max(Comparator.comparingDouble(choice -> likeness(typed, choice)))
                .filter(choice -> likeness(typed, choice) >= ALIKE)
                .map(choice -> " Did you mean " + choice + "?")
                .orElseGet(() -> " Choose from: " + String.join(", ", choices) + ".");
    }

    /** The share of letter pairs that two words have in common. */
    private static double likeness(String one, String other) {
        Set<String> shared = pairs(one);
        shared.retainAll(pairs(other));
        return 2.0 * shared.size() / (pairs(one).size() + pairs(other).size());
    }

    private static Set<String> pairs(String word) {
        String padded = " " + word.toLowerCase(Locale.ROOT) + " ";
        return IntStream.range(1, padded.length())
                .mapToObj(end -> padded.substring(end - 1, end + 1))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
