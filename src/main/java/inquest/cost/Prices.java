package inquest.cost;

import inquest.model.InquestException;
import inquest.source.bigquery.ListPrice;
import inquest.store.Home;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * BigQuery's list prices with what the user has set for a source: other prices, discounts and a daily budget.
 *
 * @param edited only what the user set, so that a later release's list prices still apply to the rest
 */
public record Prices(Map<String, BigDecimal> edited) {
    public static final Prices LIST = new Prices(Map.of());
    public static final String BUDGET = "budget";
    public static final String DISCOUNT = "discount.";
    public static final String TOKENS = "tokens.";

    /** The price of slots whose edition is not reported, as in an audit log. It has no list price. */
    public static final String UNKNOWN_EDITION = "slots.unknown";

    private static final String LOCATION = "[a-z]{2,}[a-z0-9-]*";
    private static final Pattern KEY = Pattern.compile(
            "budget|discount\\.(on-demand|slots|storage|ingestion|tokens)|tokens\\.(input|output)\\.[a-z0-9][a-z0-9._@-]*"
                    + "|on-demand\\." + LOCATION + "|slots\\.[a-z_]+|ingestion\\.(streaming|write-api)"
                    + "|storage\\.(logical|physical)-(active|long-term)(\\." + LOCATION + ")?");
    private static final Map<String, BigDecimal> LISTED = ListPrice.BY_KEY;

    public Prices {
        edited = Map.copyOf(edited);
    }

    public static Prices of(Home home, String source) {
        return home.prices(source).readAs(LIST::with);
    }

    public void save(Home home, String source) {
        home.prices(source).writeNumbers(edited);
    }

    /** An empty value goes back to the list price. Throws for an unknown key or a bad number. */
    public Prices with(Map<String, String> edits) {
        Map<String, BigDecimal> changed = new TreeMap<>(edited);
        edits.forEach((name, value) -> {
            String key = name.strip().toLowerCase(Locale.ROOT);
            if (!isKey(key)) {
                throw InquestException.input(
                        "There is no price \"" + name + "\". Examples: budget, on-demand.europe-west2,"
                                + " slots.enterprise, storage.physical-active, tokens.input.gemini-embedding-001, discount.slots.");
            }
            changed.remove(key);
            if (!value.isBlank()) {
                changed.put(key, number(key, value.strip()));
            }
        });
        return new Prices(changed);
    }

    static boolean isKey(String key) {
        return KEY.matcher(key).matches();
    }

    public static String unitOf(String key) {
        return switch (key.split("\\.", -1)[0]) {
            case BUDGET -> "a day";
            case "discount" -> "% off";
            case "on-demand" -> "$ a TiB";
            case "slots" -> "$ a slot-hour";
            case "tokens" -> "$ a million";
            case "storage" -> "$ a GiB-month";
            default -> key.endsWith("streaming") ? "$ for 200 MiB" : "$ a GiB";
        };
    }

    /** Every key that has a value, before discounts. */
    public SortedMap<String, BigDecimal> all() {
        SortedMap<String, BigDecimal> all = new TreeMap<>(LISTED);
        all.putAll(edited);
        return Collections.unmodifiableSortedMap(all);
    }

    /** The price to charge, with its discount taken off. */
    public Optional<BigDecimal> net(String key) {
        BigDecimal percent = edited.getOrDefault(DISCOUNT + key.substring(0, key.indexOf('.')), BigDecimal.ZERO);
        return Optional.ofNullable(edited.getOrDefault(key, LISTED.get(key)))
                .map(price -> price.multiply(BigDecimal.ONE.subtract(percent.movePointLeft(2))));
    }

    public Optional<BigDecimal> budget() {
        return Optional.ofNullable(edited.get(BUDGET));
    }

    /** "list prices" or "your prices". */
    public String inSentence() {
        return edited.keySet().stream().allMatch(BUDGET::equals) ? "list prices" : "your prices";
    }

    private static BigDecimal number(String key, String text) {
        boolean isDiscount = key.startsWith(DISCOUNT);
        String digits = isDiscount ? text.replaceFirst("\\s*%$", "") : text.replaceFirst("^\\$", "");
        if (!digits.matches("\\d{1,9}(\\.\\d{1,9})?")
                || (isDiscount && new BigDecimal(digits).compareTo(BigDecimal.valueOf(100)) > 0)) {
            throw InquestException.input(key + " takes "
                    + (isDiscount ? "a percentage from 0 to 100" : "an amount such as 1250.50, with no commas")
                    + ", not \"" + text + "\".");
        }
        return new BigDecimal(digits);
    }
}
