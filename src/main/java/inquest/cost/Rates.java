package inquest.cost;

import inquest.store.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives the rates of the macro {@code job_rate} their prices and their words. */
final class Rates {
    private static final BigDecimal TRAINING_FACTOR = BigDecimal.valueOf(50);

    private static final Map<String, String> FREE = Map.of(
            "free.cached", "Free: from cache",
            "free.failed", "Free: failed",
            "free.metadata", "Free: read nothing",
            "free.batch", "Free: copy, load or extract");

    /** Why a job has no price. */
    static final String GAP = """
            CASE WHEN rate = 'unknown.running' THEN 'still running'
                WHEN rate = 'unknown.bytes' THEN 'bytes billed not reported'
                WHEN rate = 'unknown.slots' THEN 'slot time not reported'
                WHEN rate = 'unknown.model' THEN 'type of model not known'
                ELSE 'no price set for ' || replace(rate, 'training.', 'on-demand.') END""";

    private Rates() {}

    /** A relation of {@code rate}, {@code each} in ticks, and {@code sku}. A rate that has no price is not in it. */
    static String of(Prices prices) {
        List<String> rows = new ArrayList<>();
        FREE.forEach((rate, title) -> rows.add(row(rate, BigDecimal.ZERO, 1, title)));
        for (String key : prices.all().keySet()) {
            String detail = key.substring(key.indexOf('.') + 1);
            if (key.startsWith("on-demand.")) {
                BigDecimal price = prices.net(key).orElseThrow();
                String location = detail.length() == 2 ? detail.toUpperCase(Locale.ROOT) : detail;
                rows.add(row(key, price, Ticks.TIB, "On demand, " + location));
                rows.add(row(
                        "training." + detail,
                        price.multiply(TRAINING_FACTOR),
                        Ticks.TIB,
                        "Model training, " + location));
            } else if (key.startsWith("slots.")) {
                rows.add(row(
                        key,
                        prices.net(key).orElseThrow(),
                        Ticks.HOUR_MS,
                        "Slots, " + detail.replace('_', ' ') + " edition"));
            }
        }
        return "(VALUES " + String.join(", ", rows) + ") AS rates(rate, each, sku)";
    }

    private static String row(String rate, BigDecimal price, long units, String title) {
        return "(" + Sql.literal(rate) + ", " + Ticks.each(price, units) + ", " + Sql.literal(title) + ")";
    }
}
