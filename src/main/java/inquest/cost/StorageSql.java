package inquest.cost;

import inquest.model.Topic;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The SELECTs over what listings said of storage, which the storage views share. */
final class StorageSql {
    private static final List<String> RATES =
            List.of("logical-active", "logical-long-term", "physical-active", "physical-long-term");

    private StorageSql() {}

    /** A row for each table, with a month's cost: see {@code sql/cost/storage.sql}. */
    static Sql tables(Prices prices) {
        String datasets = "(SELECT DISTINCT dataset AS name, dataset, project, region AS location"
                + " FROM table_sizes WHERE is_current)";
        return sql("storage", rates(prices), option("dataset", "storage_billing_model", datasets));
    }

    static Sql option(String kind, String option, String objects) {
        return sql("option", Sql.literal(kind), Sql.literal(option), objects);
    }

    /** The rows of a topic that no later fetch has left out. */
    static String stillListed(Topic topic) {
        return """
                (FROM %1$s AS listed WHERE name IS NOT NULL AND NOT EXISTS (FROM %1$s AS fetched
                    WHERE fetched.name IS NULL AND fetched.project = listed.project AND fetched.location = listed.location
                        AND (listed.time >= fetched.time) IS NOT TRUE))""".formatted(topic.table());
    }

    static Sql sql(String file, Object... parts) {
        return Sql.compose(Resources.text("sql/cost/" + file + ".sql"), parts);
    }

    /** Whether all of a location's prices are its own, so that none of the US stands in. */
    static boolean hasOwnPrices(Prices prices, String location) {
        return location.equals("US")
                || RATES.stream()
                        .allMatch(rate -> prices.net(key(rate, location)).isPresent());
    }

    private static String key(String rate, String location) {
        return "storage." + rate + "." + location.toLowerCase(Locale.ROOT);
    }

    /** Columns with the ticks that a byte costs for a month in a row's region. */
    private static String rates(Prices prices) {
        return RATES.stream()
                .map(rate -> rate(prices, rate) + " AS " + rate.replace('-', '_'))
                .collect(Collectors.joining(", "));
    }

    private static String rate(Prices prices, String rate) {
        String prefix = key(rate, "");
        Function<String, String> each = key -> Ticks.each(prices.net(key).orElseThrow(), Ticks.GIB);
        String usual = each.apply("storage." + rate);
        String overrides = prices.all().keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> " WHEN " + Sql.literal(key.substring(prefix.length())) + " THEN " + each.apply(key))
                .collect(Collectors.joining());
        return overrides.isEmpty()
                ? usual
                : "CASE lower(coalesce(region, 'US'))" + overrides + " ELSE " + usual + " END";
    }
}
