package inquest.cost;

import inquest.store.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives the rates of the macro {@code job_rate} their prices and their words. */
final class Rates {
    private static final BigDecimal TRAINING_FACTOR = BigDecimal.valueOf(50);

    private static final Map<String, String> FREE = Map.of(
            "free.cached", "Free: from cache",
            "free.failed", "Free: failed",
            "free.metadata", "Free: read nothing",
            "free.batch", "Free: copy, load or extract");

    private static final String GAP = """
            CASE WHEN regexp_full_match(rate, %s) THEN NULL
                WHEN rate = 'unknown.running' THEN 'still running'
                WHEN rate = 'unknown.bytes' THEN 'bytes billed not reported'
                WHEN rate = 'unknown.slots' THEN 'slot time not reported'
                WHEN rate = 'unknown.model' THEN 'type of model not known'
                ELSE 'no price set for ' || replace(rate, 'training.', 'on-demand.') END""";

    private record Rate(String key, BigDecimal price, long units, String title) {}

    private Rates() {}

    /** A relation of {@code rate}, {@code each} in ticks, and {@code sku}. A rate that has no price is not in it. */
    static String of(Prices prices) {
        return priced(prices).stream()
                .map(rate -> "(" + Sql.literal(rate.key()) + ", " + Ticks.each(rate.price(), rate.units()) + ", "
                        + Sql.literal(rate.title()) + ")")
                .collect(Collectors.joining(", ", "(VALUES ", ") AS rates(rate, each, sku)"));
    }

    /** Why a job has no price, or NULL. It reads only the rate, so that DuckDB finds such jobs without a join. */
    static String gap(Prices prices) {
        return GAP.formatted(Sql.literal(
                priced(prices).stream().map(rate -> Pattern.quote(rate.key())).collect(Collectors.joining("|"))));
    }

    private static List<Rate> priced(Prices prices) {
        List<Rate> rows = new ArrayList<>();
        FREE.forEach((rate, title) -> rows.add(new Rate(rate, BigDecimal.ZERO, 1, title)));
        for (String key : prices.all().keySet()) {
            String detail = key.substring(key.indexOf('.') + 1);
            if (key.startsWith("on-demand.")) {
                BigDecimal price = prices.net(key).orElseThrow();
                String location = detail.length() == 2 ? detail.toUpperCase(Locale.ROOT) : detail;
                rows.add(new Rate(key, price, Ticks.TIB, "On demand, " + location));
                rows.add(new Rate(
                        "training." + detail,
                        price.multiply(TRAINING_FACTOR),
                        Ticks.TIB,
                        "Model training, " + location));
            } else if (key.startsWith("slots.")) {
                rows.add(new Rate(
                        key,
                        prices.net(key).orElseThrow(),
                        Ticks.HOUR_MS,
                        "Slots, " + detail.replace('_', ' ') + " edition"));
            }
        }
        return rows;
    }
}
