package inquest.findings;

import inquest.model.InquestException;
import inquest.question.Spelling;
import inquest.store.Home;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The thresholds that the user has set for a source, keyed as {@code rule.threshold}.
 *
 * @param edited only what the user set, so that a later release's values still apply to the rest
 */
public record Thresholds(Map<String, BigDecimal> edited) {
    public static final Thresholds USUAL = new Thresholds(Map.of());

    public Thresholds {
        edited = Map.copyOf(edited);
    }

    public static Thresholds of(Home home, String source) {
        return home.thresholds(source).readAs(USUAL::with);
    }

    public static String key(Rule rule, Threshold threshold) {
        return rule.about().name() + "." + threshold.name();
    }

    public void save(Home home, String source) {
        home.thresholds(source).writeNumbers(edited);
    }

    /** An empty value goes back to the usual one. Throws for an unknown key or a bad number. */
    public Thresholds with(Map<String, String> edits) {
        List<String> keys = Rules.ALL.stream()
                .flatMap(rule -> rule.about().thresholds().stream().map(threshold -> key(rule, threshold)))
                .toList();
        Map<String, BigDecimal> changed = new TreeMap<>(edited);
        edits.forEach((name, value) -> {
            String key = name.strip().toLowerCase(Locale.ROOT);
            if (!keys.contains(key)) {
                throw InquestException.input(
                        "There is no threshold \"" + name + "\"." + Spelling.suggestion(key, keys));
            }
            changed.remove(key);
            if (!value.isBlank()) {
                changed.put(key, number(key, value.strip()));
            }
        });
        return new Thresholds(changed);
    }

    public BigDecimal value(Rule rule, Threshold threshold) {
        return edited.getOrDefault(
                key(rule, threshold), BigDecimal.valueOf(threshold.usual()).stripTrailingZeros());
    }

    Map<Threshold, Double> limitsOf(Rule rule) {
        return rule.about().thresholds().stream()
                .collect(Collectors.toMap(
                        threshold -> threshold,
                        threshold -> value(rule, threshold).doubleValue()));
    }

    private static BigDecimal number(String key, String text) {
        if (!text.matches("\\d{1,12}(\\.\\d{1,6})?") || new BigDecimal(text).signum() == 0) {
            throw InquestException.input(
                    key + " takes a number above 0, such as 2.5, with no commas or unit, not \"" + text + "\".");
        }
        return new BigDecimal(text);
    }
}
