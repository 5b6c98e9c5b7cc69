package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.bigquery.BillingExport;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The demo project's bill, hour by hour. The first TiB of each month is credited, and the last hours are not in yet. */
final class BilledRows implements FeedWriter {
    private static final long HOUR = 3_600_000;
    private static final long DELAY = 3 * HOUR;
    private static final double GIB = 1L << 30;
    private static final double TIB = 1L << 40;
    private static final double HOURS_A_MONTH = 730;

    /** What is sold, at its price for one unit. */
    private record Sku(String service, String name, String unit, double price) {}

    private static final Sku ANALYSIS = new Sku("BigQuery", "Analysis", "tebibyte", 6.25);
    private static final Sku SLOTS =
            new Sku("BigQuery Reservation API", "BigQuery Enterprise Edition for US", "hour", 0.06);
    private static final Sku STREAMING = new Sku("BigQuery", "Streaming Insert", "mebibyte", 0.01 / 200);
    private static final Sku WRITES =
            new Sku("BigQuery Storage API", "BigQuery Storage API - Write", "gibibyte", 0.025);
    private static final Sku EMBEDDINGS = new Sku("Vertex AI", "Embeddings for Text - Predictions", "count", 0.15e-6);
    private static final Map<String, Double> STORAGE_PRICES = Map.of(
            "Active Logical Storage", 0.02,
            "Long Term Logical Storage", 0.01,
            "Active Physical Storage", 0.04,
            "Long Term Physical Storage", 0.02);

    private final Project project;
    private final TimeWindow span;
    private final SlotRows slots;
    private final Supplier<Map<String, Long>> storedBytes;

    /** By the hour in which jobs ended, the bytes billed to each team. */
    private final Map<Long, Map<String, Long>> analysed = new HashMap<>();

    private final Map<YearMonth, Double> freeTibLeft = new HashMap<>();

    /** {@code storedBytes} are by the SKU of storage that they fall under. */
    BilledRows(Project project, TimeWindow span, SlotRows slots, Supplier<Map<String, Long>> storedBytes) {
        this.project = project;
        this.span = span;
        this.slots = slots;
        this.storedBytes = storedBytes;
    }

    @Override
    public Feed feed() {
        return BillingExport.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        if (execution.isFinished()
                && execution.children().isEmpty()
                && Project.isQuery(execution)
                && !Project.isReserved(execution)) {
            analysed.computeIfAbsent(execution.end() / HOUR * HOUR, hour -> new TreeMap<>())
                    .merge(
                            Project.labels(execution).getOrDefault("team", ""),
                            JobsViewRows.billed(execution),
                            Long::sum);
        }
    }

    @Override
    public void finish(Consumer<JsonNode> rows) {
        Map<String, Long> stored = new TreeMap<>(storedBytes.get());
        Consumer<ObjectNode> used = row -> {
            if (row.get("cost").decimalValue().signum() > 0) {
                rows.accept(row);
            }
        };
        for (long hour = span.from().toEpochMilli() / HOUR * HOUR;
                hour + DELAY < span.to().toEpochMilli();
                hour += HOUR) {
            bill(hour, stored, used);
        }
    }

    private void bill(long hour, Map<String, Long> stored, Consumer<ObjectNode> rows) {
        analysed.getOrDefault(hour, Map.of()).forEach((team, bytes) -> rows.accept(analysis(hour, team, bytes / TIB)));
        long held = LongStream.range(0, 60)
                .map(minute -> slots.heldSeconds(hour / 60_000 + minute))
                .sum();
        rows.accept(charge(hour, SLOTS, held / 3600.0));
        rows.accept(charge(hour, STREAMING, IngestionRows.streamedBytes(hour) * 1024 / GIB));
        ObjectNode writes = charge(hour, WRITES, IngestionRows.writtenBytes(hour) / GIB);
        rows.accept(free(writes, writes.get("cost").doubleValue()));
        stored.forEach((name, bytes) -> rows.accept(charge(
                hour,
                new Sku("BigQuery", name, "gibibyte month", STORAGE_PRICES.getOrDefault(name, 0.0)),
                bytes / GIB / HOURS_A_MONTH)));
        if (hour / HOUR % 24 == 5) {
            rows.accept(charge(hour, EMBEDDINGS, (double) new Dice(hour).around(1_500_000, 0.15)));
        }
    }

    private ObjectNode analysis(long hour, String team, double tib) {
        double left = freeTibLeft.getOrDefault(monthOf(hour), 1.0);
        double free = Math.min(left, tib);
        freeTibLeft.put(monthOf(hour), left - free);
        ObjectNode row = free(charge(hour, ANALYSIS, tib), free * ANALYSIS.price());
        return team.isEmpty() ? row : Records.extend(row, "labels", List.of(object("key", "team", "value", team)));
    }

    private static ObjectNode free(ObjectNode row, double credit) {
        return credit > 0
                ? Records.extend(
                        row, "credits", List.of(object("type", "FREE_TIER").put("amount", micros(-credit))))
                : row;
    }

    private ObjectNode charge(long hour, Sku sku, double quantity) {
        return object(
                        "usage_start_time", hour,
                        "export_time", hour + DELAY,
                        "service_description", sku.service(),
                        "sku_description", sku.name(),
                        "project_id", project.id(),
                        "location", object("location", Project.LOCATION),
                        "usage", object("pricing_unit", sku.unit()).put("amount_in_pricing_units", micros(quantity)),
                        "invoice_month", monthOf(hour).toString().replace("-", ""),
                        "cost_type", "regular",
                        "currency", "USD")
                .put("cost", micros(quantity * sku.price()));
    }

    private static YearMonth monthOf(long time) {
        return YearMonth.from(Instant.ofEpochMilli(time).atOffset(ZoneOffset.UTC));
    }

    private static BigDecimal micros(double amount) {
        return BigDecimal.valueOf(amount).setScale(6, RoundingMode.HALF_UP);
    }
}
