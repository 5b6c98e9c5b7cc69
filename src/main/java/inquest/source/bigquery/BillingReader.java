package inquest.source.bigquery;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.Dataset;
import com.google.cloud.bigquery.DatasetId;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.QueryParameterValue;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TimePartitioning;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the billing export of a connection's projects.
 *
 * <p>An adjustment can follow its usage by weeks. So a window gives the rows of its usage, whenever they were exported,
 * and the rows that were exported in it for earlier usage.
 */
final class BillingReader implements FeedReader {
    private static final Set<String> NEEDED =
            Set.of("usage_start_time", "export_time", "service", "sku", "project", "cost", "credits", "currency");

    /** {@code partitions} is a column that is never much before a row's usage, or empty. */
    private record Described(
            String location, Set<String> columns, String partitions, Instant created, Optional<Instant> modified) {}

    private final GoogleApi google;
    private final BigQuerySettings settings;
    private final BillingTable table;
    private @Nullable Described described;

    BillingReader(GoogleApi google, BigQuerySettings settings, BillingTable table) {
        this.google = google;
        this.settings = settings;
        this.table = table;
    }

    @Override
    public Feed feed() {
        return BillingExport.FEED;
    }

    @Override
    public String scope() {
        return table.scope(settings.projects());
    }

    @Override
    public List<String> probe(Work work) {
        // Describing a table takes a lesser grant than reading it.
        price(TimeWindow.ending(Instant.now(), Duration.ofHours(1)), work);
        return describe(work).partitions().isEmpty()
                ? List.of(table.text() + " is not partitioned by time, so each fetch may scan all of it.")
                : List.of();
    }

    /** An export that has stopped must not pass for days without cost. */
    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        Described export = describe(work);
        Instant delivered = Collections.min(List.of(now, export.modified().orElse(now)));
        List<Delivery.Doubt> doubts = export.modified().isPresent()
                ? List.of(
                        new Delivery.Doubt(TimeWindow.ALL.before(export.created()), "before the billing export began"))
                : List.of();
        return new Delivery(delivered.minus(feed().lag()), doubts);
    }

    @Override
    public Optional<BigDecimal> price(TimeWindow window, Work work) {
        return Optional.of(runner(work).price(query(window, selectList(work), work), work));
    }

    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        String time = "IF(usage_start_time >= @from_time, usage_start_time, export_time) AS time";
        return Optional.of(runner(work).countByHour(query(window, time, work), work));
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        runner(work).read(query(window, selectList(work), work), sink, work);
    }

    private String selectList(Work work) {
        return RemoteQuery.selectList(
                feed(), root -> Optional.of(root).filter(describe(work).columns()::contains));
    }

    private RemoteQuery query(TimeWindow window, String selected, Work work) {
        String partitions = describe(work).partitions();
        String pruning = partitions.isEmpty()
                ? ""
                : "\n  AND (%1$s >= TIMESTAMP_SUB(@from_time, INTERVAL 2 DAY) OR %1$s IS NULL)".formatted(partitions);
        String sql = """
                SELECT %s
                FROM `%s`
                WHERE (%s OR (usage_start_time < @from_time AND %s))
                  AND project.id IN UNNEST(@projects) AND REGEXP_CONTAINS(LOWER(service.description), r'%s')%s""".formatted(
                        selected,
                        table.text(),
                        RemoteQuery.inWindow("usage_start_time"),
                        RemoteQuery.inWindow("export_time"),
                        BillingExport.SERVICES,
                        pruning);
        return RemoteQuery.over(window, sql)
                .with("projects", QueryParameterValue.array(settings.projects().toArray(String[]::new), String.class));
    }

    private QueryRunner runner(Work work) {
        return new QueryRunner(google, settings.billingProject(), describe(work).location(), this::explain);
    }

    private Described describe(Work work) {
        if (described == null) {
            google.announce("BigQuery " + table.project(), "datasets.get and tables.get " + table.text());
            try {
                described = google.call(work, this::describe);
            } catch (Refusal refusal) {
                throw explain(refusal);
            }
        }
        return described;
    }

    private Described describe(BigQuery client) {
        Dataset dataset = client.getDataset(DatasetId.of(table.project(), table.dataset()));
        Table found = client.getTable(TableId.of(table.project(), table.dataset(), table.table()));
        if (dataset == null || found == null) {
            throw InquestException.input("There is no table " + table.text()
                    + ". Cloud Billing names it under Billing export, and makes it a few hours after that is set up.");
        }
        Set<String> columns = Stream.ofNullable(found.getDefinition().getSchema())
                .flatMap(schema -> schema.getFields().stream())
                .map(Field::getName)
                .collect(Collectors.toSet());
        List<String> lacking =
                NEEDED.stream().filter(name -> !columns.contains(name)).sorted().toList();
        if (!lacking.isEmpty()) {
            throw InquestException.input(table.text() + " is not a usage export of Cloud Billing: it lacks "
                    + String.join(", ", lacking) + ".");
        }
        Optional<StandardTableDefinition> stored = found.getDefinition() instanceof StandardTableDefinition standard
                ? Optional.of(standard)
                : Optional.empty();
        return new Described(
                Names.region(dataset.getLocation()),
                columns,
                stored.map(StandardTableDefinition::getTimePartitioning)
                        .map(BillingReader::pruningColumn)
                        .orElse(""),
                Instant.ofEpochMilli(found.getCreationTime()),
                stored.map(standard -> found.getLastModifiedTime()).map(Instant::ofEpochMilli));
    }

    private static String pruningColumn(TimePartitioning partitioning) {
        if (partitioning.getField() == null) {
            return partitioning.getType() == TimePartitioning.Type.DAY ? "_PARTITIONTIME" : "";
        }
        return partitioning.getField().equals("export_time") ? "export_time" : "";
    }

    private InquestException explain(Refusal refusal) {
        return refusal.reading(
                "the billing export " + table.text(),
                "roles/bigquery.dataViewer on " + table.project() + "." + table.dataset());
    }
}
