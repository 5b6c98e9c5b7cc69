package inquest.source.bigquery;

import inquest.text.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** BigQuery's list prices, in dollars. */
public final class ListPrice {
    public static final Map<String, BigDecimal> BY_KEY = listed();

    private static final String ON_DEMAND = "on-demand.";
    private static final long MINIMUM_BYTES_PER_TABLE = 10L << 20;

    private ListPrice() {}

    /** An upper bound on what one of Inquest's own queries costs on demand. */
    static BigDecimal ofQuery(long bytes, int tables, String location) {
        // The estimate is one total, so all tables but one may be below their minimum.
        long billed = Math.max(bytes, MINIMUM_BYTES_PER_TABLE) + Math.max(tables - 1, 0) * MINIMUM_BYTES_PER_TABLE;
        return BY_KEY.getOrDefault(ON_DEMAND + location.toLowerCase(Locale.ROOT), dearestOnDemand())
                .multiply(BigDecimal.valueOf(billed))
                .divide(BigDecimal.valueOf(1L << 40), 9, RoundingMode.UP);
    }

    private static BigDecimal dearestOnDemand() {
        return BY_KEY.keySet().stream()
                .filter(key -> key.startsWith(ON_DEMAND))
                .map(BY_KEY::get)
                .max(BigDecimal::compareTo)
                .orElseThrow();
    }

    private static Map<String, BigDecimal> listed() {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Resources.text("cost/prices.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, BigDecimal> prices = new TreeMap<>();
        properties.stringPropertyNames().forEach(key -> prices.put(key, new BigDecimal(properties.getProperty(key))));
        return Map.copyOf(prices);
    }
}
