package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.store.Json;
import inquest.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** What the rig's Google Cloud holds, and whom it refuses. Tests fill it; the endpoints read it. */
public final class Cloud {
    record StoredTable(ZetaSql.Table contents, Instant created, Optional<Duration> partitionExpiry) {}

    record TokenUse(Instant time, String model, String type, long tokens) {}

    final List<TokenUse> tokenUses = new CopyOnWriteArrayList<>();
    final Map<String, ZetaSql.Table> jobs = new ConcurrentHashMap<>();
    final Map<String, String> datasetLocations = new ConcurrentSkipListMap<>();
    final Map<String, StoredTable> tables = new ConcurrentSkipListMap<>();
    final Map<String, CatalogTable> catalog = new ConcurrentSkipListMap<>();
    final Map<String, JsonNode> datasetFields = new ConcurrentHashMap<>();
    final Map<String, List<JsonNode>> viewRows = new ConcurrentHashMap<>();
    final Map<String, JsonNode> tableFields = new ConcurrentHashMap<>();
    final PlantedViews planted = new PlantedViews(this);
    volatile List<? extends JsonNode> logEntries = List.of();
    volatile int pageSize = 1000;
    volatile long bytesPerTable = 1000;

    private final Set<String> denials = ConcurrentHashMap.newKeySet();

    Cloud() {}

    /** Replaces a JOBS view's rows, such as {@link NativeRows#job} makes. */
    public void jobs(String project, String region, List<? extends JsonNode> rows) {
        jobs(project, region, NativeRows.JOBS_COLUMNS, rows);
    }

    public void jobs(String project, String region, String columns, List<? extends JsonNode> rows) {
        jobs.put(project + "." + region.toLowerCase(Locale.ROOT), new ZetaSql.Table(columns, List.copyOf(rows)));
    }

    /**
     * Adds or replaces a view of INFORMATION_SCHEMA. {@code deny(view, project)} then denies it.
     *
     * @param qualifier a dataset, or a region as {@code region-us}
     */
    public void view(String project, String qualifier, String view, String columns, List<? extends JsonNode> rows) {
        planted.put(project, qualifier, view, columns, rows);
    }

    /** Makes every query of a view of INFORMATION_SCHEMA invalid. */
    public void failView(String project, String qualifier, String view, String message) {
        planted.fail(project, qualifier, view, message);
    }

    /** Replaces the entries in Cloud Logging, such as {@link NativeRows#entry} makes. */
    public void logEntries(List<? extends JsonNode> entries) {
        logEntries = List.copyOf(entries);
    }

    /** Has a model take or give tokens, which Cloud Monitoring counts. */
    public void useTokens(Instant time, String model, String type, long tokens) {
        tokenUses.add(new TokenUse(time, model, type, tokens));
    }

    /** Adds the dataset {@code project.dataset}. */
    public void dataset(String name, String location) {
        datasetLocations.put(name, location);
    }

    /** Adds the table {@code project.dataset.table}, which holds log entries as a sink writes them. */
    public void sinkTable(String name, Instant created, String columns, List<? extends JsonNode> entries) {
        List<JsonNode> rows =
                entries.stream().<JsonNode>map(NativeRows::sinkRow).toList();
        tables.put(name, new StoredTable(new ZetaSql.Table(columns, rows), created, Optional.empty()));
    }

    /** Adds a table that can be queried. {@code json} adds to its resource, such as {@code timePartitioning}. */
    public void tableWithRows(
            String name, Instant created, String json, String columns, List<? extends JsonNode> rows) {
        tables.put(name, new StoredTable(new ZetaSql.Table(columns, List.copyOf(rows)), created, Optional.empty()));
        tableFields.put(name, Stores.json(json));
    }

    /** Adds to a dataset's resource, such as its {@code access}. JSON may use single quotes for double ones. */
    public void describeDataset(String name, String json) {
        datasetFields.put(name, Stores.json(json));
    }

    /** Adds or replaces a table of the catalog. Each column is as in CREATE TABLE. */
    public CatalogTable table(String name, String... columns) {
        CatalogTable table = new CatalogTable(name, List.of(columns));
        catalog.put(name, table);
        return table;
    }

    public void dropTable(String name) {
        catalog.remove(name);
    }

    /** Adds to one of the views that do not follow from the tables: ROUTINES, PARTITIONS and OBJECT_PRIVILEGES. */
    public void addTo(String view, String... rows) {
        Stream.of(rows)
                .map(Stores::json)
                .forEach(viewRows.computeIfAbsent(view, key -> new CopyOnWriteArrayList<>())::add);
    }

    public void expirePartitions(String table, Duration after) {
        tables.compute(table, (name, old) -> new StoredTable(old.contents(), old.created(), Optional.of(after)));
    }

    /** Withholds an IAM permission on a project, dataset or service account. Everything else is granted. */
    public void deny(String permission, String resource) {
        denials.add(permission + " " + resource);
    }

    /** The most rows, entries, tables or datasets in one reply. */
    public void pageSize(int size) {
        pageSize = size;
    }

    /** What a dry run reports for each table that a query reads. */
    public void bytesPerTable(long bytes) {
        bytesPerTable = bytes;
    }

    boolean allows(String permission, String resource) {
        return !denials.contains(permission + " " + resource);
    }

    void require(String permission, String resource) {
        if (!allows(permission, resource)) {
            throw ApiError.denied(resource + ": User does not have " + permission + " permission.");
        }
    }

    /** One page of {@code items}, with the token of the next. */
    ObjectNode page(List<? extends JsonNode> items, String token, String itemsField, String tokenField) {
        int start = token.isEmpty() ? 0 : Integer.parseInt(token);
        int end = Math.min(start + pageSize, items.size());
        ObjectNode page = Json.MAPPER.createObjectNode();
        items.subList(start, end).forEach(item -> page.withArray(itemsField).add(item));
        return end < items.size() ? page.put(tokenField, Integer.toString(end)) : page;
    }
}
