package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.bigquery.StorageFeeds;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The demo project's storage at its present, as a fetch would list it. */
final class StorageRows {
    /** Its tables are rebuilt every night, which makes that the dearer model. */
    private static final String PHYSICAL_DATASET = "marts";

    private static final Map<String, Integer> EXPIRY_DAYS = Map.of("raw.inventory", 180);
    private static final int ADVISED_TABLES = 3;
    private static final long BYTES_PER_SLOT_MS = 400_000;

    private final Company company;
    private final String project;
    private final Instant now;
    private final Supplier<List<StoredTable>> tables;

    /** By table, its share of the bytes that the last month's statements read. */
    private final Map<String, Long> scanned = new TreeMap<>();

    StorageRows(Company company, DemoCatalog catalog, Instant now) {
        this.company = company;
        this.project = Project.of(company).id();
        this.now = now;
        tables = () -> StoredTable.all(company, catalog, now);
    }

    List<FeedWriter> writers() {
        return List.of(
                listing(StorageFeeds.SIZES, rows -> tables.get().forEach(table -> rows.accept(size(table)))),
                listing(
                        StorageFeeds.DATASET_OPTIONS,
                        rows -> rows.accept(
                                option("storage_billing_model", "PHYSICAL").put("schema_name", PHYSICAL_DATASET))),
                listing(StorageFeeds.TABLE_OPTIONS, this::expiries),
                listing(StorageFeeds.PARTITIONS, rows -> tables.get().forEach(table -> partitions(table, rows))),
                new Advice());
    }

    private FeedWriter listing(Feed feed, Consumer<Consumer<ObjectNode>> listed) {
        return FeedWriter.of(feed, rows -> list(feed, rows, listed));
    }

    private void list(Feed feed, Consumer<JsonNode> rows, Consumer<Consumer<ObjectNode>> listed) {
        String projectColumn = feed.column("project").paths().get(0);
        Consumer<ObjectNode> placed = row -> rows.accept(
                extend(row, StorageFeeds.LISTED, now, "location", Project.LOCATION, projectColumn, project));
        placed.accept(object());
        listed.accept(placed);
    }

    private ObjectNode size(StoredTable table) {
        boolean isDeleted = table.deleted() != null;
        long aged = isDeleted ? 0 : Math.round(table.logicalBytes() * table.agedShare());
        long active = table.logicalBytes() - aged;
        long replaced = table.compressed(table.logicalBytes()) * table.rewritesAWeek();
        return extend(
                named(table),
                "table_type",
                "BASE TABLE",
                "creation_time",
                table.created(),
                "storage_last_modified_time",
                table.modified(),
                "deleted",
                isDeleted,
                "table_deletion_time",
                table.deleted(),
                "total_rows",
                table.rows(),
                "active_logical_bytes",
                active,
                "long_term_logical_bytes",
                aged,
                "active_physical_bytes",
                table.compressed(active) + replaced,
                "long_term_physical_bytes",
                table.compressed(aged),
                "time_travel_physical_bytes",
                replaced + (isDeleted ? table.compressed(active) : 0),
                "fail_safe_physical_bytes",
                replaced);
    }

    private void expiries(Consumer<ObjectNode> rows) {
        tables.get().stream()
                .filter(table -> EXPIRY_DAYS.containsKey(table.name()))
                .forEach(table -> rows.accept(named(table)
                        .setAll(option("partition_expiration_days", EXPIRY_DAYS.get(table.name()) + ".0"))));
    }

    /** A day each since it was made or as far back as they last, and a few rows that have no date. */
    private void partitions(StoredTable table, Consumer<ObjectNode> rows) {
        if (table.deleted() != null
                || company.description(table.name()).partition().isEmpty()) {
            return;
        }
        long days = Math.min(
                Duration.between(table.created(), now).toDays() + 1,
                EXPIRY_DAYS.getOrDefault(table.name(), Integer.MAX_VALUE));
        for (int age = 0; age < days; age++) {
            Instant day = now.minus(Duration.ofDays(age));
            rows.accept(partition(
                            table,
                            DateTimeFormatter.BASIC_ISO_DATE.format(LocalDate.ofInstant(day, ZoneOffset.UTC)),
                            days)
                    .put("storage_tier", age < days * (1 - table.agedShare()) ? "ACTIVE" : "LONG_TERM")
                    .put("last_modified_time", (day.isAfter(table.modified()) ? table.modified() : day).toString()));
        }
        if (table.dataset().equals("raw")) {
            rows.accept(partition(table, "__NULL__", days * 100).put("storage_tier", "ACTIVE"));
        }
    }

    private static ObjectNode partition(StoredTable table, String id, long parts) {
        return extend(
                named(table),
                "partition_id",
                id,
                "total_rows",
                table.rows() / parts,
                "total_logical_bytes",
                table.logicalBytes() / parts);
    }

    private static ObjectNode named(StoredTable table) {
        return object("table_schema", table.dataset(), "table_name", table.table());
    }

    private static ObjectNode option(String name, String value) {
        return object("option_name", name, "option_value", value);
    }

    /** Advises clustering the tables that the last month's statements scanned most, and that have no partitions. */
    private final class Advice implements FeedWriter {
        @Override
        public Feed feed() {
            return StorageFeeds.RECOMMENDATIONS;
        }

        @Override
        public void write(Execution execution, Consumer<JsonNode> rows) {
            List<String> read = execution.read();
            if (execution.touchedData()
                    && execution.start() > now.minus(Duration.ofDays(30)).toEpochMilli()) {
                read.forEach(table -> scanned.merge(table, execution.measures().readBytes() / read.size(), Long::sum));
            }
        }

        @Override
        public void finish(Consumer<JsonNode> rows) {
            List<StoredTable> advised = tables.get().stream()
                    .filter(table -> table.deleted() == null && scanned.containsKey(table.name()))
                    .filter(table ->
                            company.description(table.name()).partition().isEmpty())
                    .sorted(Comparator.comparing((StoredTable table) -> -scanned.getOrDefault(table.name(), 0L)))
                    .limit(ADVISED_TABLES)
                    .toList();
            list(
                    feed(),
                    rows,
                    listed -> advised.forEach(table -> listed.accept(advice(table, advised.indexOf(table)))));
        }

        private ObjectNode advice(StoredTable table, int place) {
            String column =
                    company.table(table.name()).columns().keySet().iterator().next();
            long saved = scanned.getOrDefault(table.name(), 0L) / 2;
            return object(
                    "recommendation_id",
                    "cluster-" + table.name(),
                    "recommender",
                    "google.bigquery.table.PartitionClusterRecommender",
                    "subtype",
                    "CLUSTER",
                    "description",
                    "Save cost by clustering " + table.table() + " on " + column,
                    "last_updated_time",
                    now.truncatedTo(ChronoUnit.DAYS),
                    "target_resources",
                    "//bigquery.googleapis.com/projects/" + project + "/datasets/" + table.dataset() + "/tables/"
                            + table.table(),
                    "state",
                    "ACTIVE",
                    "priority",
                    place == 0 ? "P2" : "P3",
                    "primary_impact",
                    object("category", "COST"),
                    "additional_details",
                    object(
                            "overview",
                            object(
                                    "clusterColumns",
                                    List.of(column),
                                    "bytesSavedMonthly",
                                    saved,
                                    "slotMsSavedMonthly",
                                    saved / BYTES_PER_SLOT_MS)));
        }
    }
}
