package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.bigquery.BillingExport;
import inquest.source.bigquery.StorageFeeds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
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
    private static final Sku ACTIVE_LOGICAL = storage("Active Logical", 0.02);
    private static final Sku AGED_LOGICAL = storage("Long Term Logical", 0.01);
    private static final Sku ACTIVE_PHYSICAL = storage("Active Physical", 0.04);
    private static final Sku AGED_PHYSICAL = storage("Long Term Physical", 0.02);

    private final Project project;
    private final TimeWindow span;
    private final SlotRows slots;
    private final List<FeedWriter> storage;

    /** By the hour in which jobs ended, the bytes billed to each team. */
    private final Map<Long, Map<String, Long>> analysed = new HashMap<>();

    private final Map<YearMonth, Double> freeTibLeft = new HashMap<>();

    /** {@code storage} lists the tables and datasets, whose present sizes are billed for every hour. */
    BilledRows(Project project, TimeWindow span, SlotRows slots, List<FeedWriter> storage) {
        this.project = project;
        this.span = span;
        this.slots = slots;
        this.storage = storage;
    }

    @Override
    public Feed feed() {
        return BillingExport.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        long tokens = TokenRows.of(execution);
        long started = execution.start() / HOUR * HOUR;
        if (tokens > 0 && started + DELAY < span.to().toEpochMilli()) {
            ObjectNode label = object("key", "bigquery_job_id_prefix", "value", Project.jobId(execution));
            rows.accept(Records.extend(charge(started, EMBEDDINGS, (double) tokens), "labels", List.of(label)));
        }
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
        Map<Sku, Long> stored = storedBytes();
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

    private void bill(long hour, Map<Sku, Long> stored, Consumer<ObjectNode> rows) {
        analysed.getOrDefault(hour, Map.of()).forEach((team, bytes) -> rows.accept(analysis(hour, team, bytes / TIB)));
        long held = LongStream.range(0, 60)
                .map(minute -> slots.heldSeconds(hour / 60_000 + minute))
                .sum();
        rows.accept(charge(hour, SLOTS, held / 3600.0));
        rows.accept(charge(hour, STREAMING, IngestionRows.streamedBytes(hour) * 1024 / GIB));
        ObjectNode writes = charge(hour, WRITES, IngestionRows.writtenBytes(hour) / GIB);
        rows.accept(free(writes, writes.get("cost").doubleValue()));
        stored.forEach((sku, bytes) -> rows.accept(charge(hour, sku, bytes / GIB / HOURS_A_MONTH)));
        rows.accept(charge(hour, EMBEDDINGS, (double) TokenRows.ofIndex(hour)));
    }

    private Map<Sku, Long> storedBytes() {
        Set<String> physical = new HashSet<>();
        list(
                StorageFeeds.DATASET_OPTIONS,
                option -> physical.add(option.path("schema_name").asText()));
        Map<Sku, Long> bytes = new LinkedHashMap<>();
        list(StorageFeeds.SIZES, table -> {
            BiConsumer<Sku, String> add =
                    (sku, column) -> bytes.merge(sku, table.path(column).asLong(), Long::sum);
            if (physical.contains(table.path("table_schema").asText())) {
                add.accept(ACTIVE_PHYSICAL, "active_physical_bytes");
                add.accept(ACTIVE_PHYSICAL, "fail_safe_physical_bytes");
                add.accept(AGED_PHYSICAL, "long_term_physical_bytes");
            } else if (!table.path("deleted").asBoolean()) {
                add.accept(ACTIVE_LOGICAL, "active_logical_bytes");
                add.accept(AGED_LOGICAL, "long_term_logical_bytes");
            }
        });
        return bytes;
    }

    private void list(Feed feed, Consumer<JsonNode> rows) {
        storage.stream().filter(writer -> writer.feed().equals(feed)).forEach(writer -> writer.finish(rows));
    }

    private static Sku storage(String kind, double price) {
        return new Sku("BigQuery", kind + " Storage", "gibibyte month", price);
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
