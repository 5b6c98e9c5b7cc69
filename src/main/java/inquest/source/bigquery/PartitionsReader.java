package inquest.source.bigquery;

import com.google.cloud.bigquery.QueryParameterValue;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.RowSink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Reads the partitions of a region. PARTITIONS exists only for a dataset and refuses over 1,000 tables, so COLUMNS first
 * tells which tables are partitioned. BigQuery sums up their partitions, of which a table may have thousands.
 */
final class PartitionsReader extends ListingReader {
    private static final int TABLES_AT_ONCE = 500;
    private static final String PARTITIONED = "is_partitioning_column = 'YES'";

    private static final String RUNS = """
            SELECT %s
            FROM (
              SELECT table_catalog, table_schema, table_name, storage_tier, COUNT(*) AS partition_count,
                IFNULL(CAST(MIN(SAFE_CAST(partition_id AS INT64)) AS STRING), MIN(partition_id)) AS first_id,
                MAX(SAFE_CAST(partition_id AS INT64)) AS last_partition_id, SUM(total_rows) AS row_count,
                SUM(total_logical_bytes) AS bytes, MAX(total_logical_bytes) AS largest_bytes,
                MAX(last_modified_time) AS modified
              FROM (SELECT *, IF(STARTS_WITH(partition_id, '__'), partition_id, '') AS special
                FROM `%s`.`%s`.INFORMATION_SCHEMA.PARTITIONS WHERE table_name IN (%s))
              GROUP BY table_catalog, table_schema, table_name, storage_tier, special)""";

    private static final Map<String, String> VALUES = Map.of(
            StorageFeeds.LISTED,
            "@to_time",
            "location",
            "@location",
            "partition_id",
            "first_id",
            "total_rows",
            "row_count",
            "total_logical_bytes",
            "bytes",
            "total_billable_bytes",
            "NULL",
            "last_modified_time",
            "modified",
            "is_integer_range",
            "table_name IN UNNEST(@by_integer)");

    private record Table(String name, boolean isByInteger) {}

    PartitionsReader(Region region) {
        super(region, StorageFeeds.PARTITIONS, "COLUMNS", PARTITIONED);
    }

    /** The query that finds the partitioned tables. */
    @Override
    String sql(Work work) {
        return "SELECT table_schema, table_name, data_type FROM " + view() + " WHERE " + PARTITIONED;
    }

    /** Each dataset may need a query of its own, which bills the minimum. Listing them is free. */
    @Override
    public Optional<BigDecimal> price(TimeWindow window, Work work) {
        Optional<BigDecimal> search = super.price(window, work);
        try {
            int datasets = new MetadataApi(region.google(), work)
                    .datasets(region.project())
                    .size();
            return search.map(ListPrice.ofQuery(0, datasets, region.name())::add);
        } catch (Refusal refusal) {
            throw refusal.reading("the datasets of " + region.project(), feed().grant());
        }
    }

    @Override
    void readListed(TimeWindow window, RowSink sink, Work work) {
        Map<String, List<Table>> datasets = new TreeMap<>();
        runner().run(
                        query(window, work),
                        work,
                        row -> datasets.computeIfAbsent(row.get(0).getStringValue(), name -> new ArrayList<>())
                                .add(new Table(
                                        row.get(1).getStringValue(),
                                        "INT64".equals(row.get(2).getValue()))));
        datasets.forEach((dataset, tables) -> {
            work.progress("Reading the partitions of " + region.project() + "." + dataset, Work.UNKNOWN);
            for (int from = 0; from < tables.size(); from += TABLES_AT_ONCE) {
                read(window, dataset, tables.subList(from, Math.min(from + TABLES_AT_ONCE, tables.size())), sink, work);
            }
        });
    }

    private void read(TimeWindow window, String dataset, List<Table> tables, RowSink sink, Work work) {
        // Names are spelled out, since only a constant filter is documented to keep the view under its limit.
        String sql = RUNS.formatted(
                RemoteQuery.selectList(feed(), root -> Optional.of(VALUES.getOrDefault(root, root))),
                region.project(),
                Names.dataset(dataset),
                tables.stream()
                        .map(table -> "'" + Names.table(table.name()) + "'")
                        .collect(Collectors.joining(", ")));
        String[] byInteger =
                tables.stream().filter(Table::isByInteger).map(Table::name).toArray(String[]::new);
        region.runner(refusal -> refusal.reading(
                        "the partitions of " + region.project() + "." + dataset, "roles/bigquery.dataViewer on it"))
                .read(
                        RemoteQuery.over(window, sql)
                                .with("location", QueryParameterValue.string(region.name()))
                                .with("by_integer", QueryParameterValue.array(byInteger, String.class)),
                        sink,
                        work);
    }
}
