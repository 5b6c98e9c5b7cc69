package inquest.source;

import inquest.source.bigquery.AuditLog;
import inquest.source.bigquery.JobResources;
import inquest.source.bigquery.JobsView;
import inquest.source.bigquery.MeteredFeeds;
import inquest.source.bigquery.StorageFeeds;
import inquest.source.databricks.AuditTable;
import inquest.source.databricks.BillingTables;
import inquest.source.databricks.ClusterFeeds;
import inquest.source.databricks.ColumnLineageTable;
import inquest.source.databricks.JobsApi;
import inquest.source.databricks.LineageApi;
import inquest.source.databricks.NameTables;
import inquest.source.databricks.PipelineFeeds;
import inquest.source.databricks.QueryHistoryApi;
import inquest.source.databricks.QueryHistoryTable;
import inquest.source.databricks.RunTables;
import inquest.source.databricks.TableLineage;
import inquest.source.files.SnapshotFeeds;
import inquest.source.logs.LogFeeds;
import java.util.List;
import java.util.stream.Stream;

/** Every feed: those that a file can be recognised as, and those that only a fetch fills. */
public final class Feeds {
    public static final List<Feed> IMPORTABLE = join(
            List.of(
                    QueryHistoryTable.FEED,
                    QueryHistoryApi.FEED,
                    AuditTable.FEED,
                    TableLineage.FEED,
                    ColumnLineageTable.FEED,
                    JobsView.FEED,
                    JobResources.FEED,
                    AuditLog.FEED,
                    SnapshotFeeds.QUERIES,
                    SnapshotFeeds.AUDIT,
                    SnapshotFeeds.LINEAGE),
            List.of(BillingTables.USAGE, BillingTables.PRICES),
            NameTables.ALL,
            RunTables.ALL,
            JobsApi.ALL,
            PipelineFeeds.IMPORTABLE,
            ClusterFeeds.IMPORTABLE,
            MeteredFeeds.IMPORTABLE,
            StorageFeeds.IMPORTABLE);

    private static final List<Feed> LIVE_ONLY = join(
            MeteredFeeds.LIVE_ONLY,
            StorageFeeds.LIVE_ONLY,
            List.of(LogFeeds.RECORDS, LogFeeds.EVENTS),
            List.of(
                    LineageApi.FEED,
                    inquest.source.databricks.LineageSummary.FEED,
                    inquest.source.databricks.LineageSummary.COLUMNS,
                    inquest.source.bigquery.LineageSummary.FEED));

    private Feeds() {}

    @SafeVarargs
    private static List<Feed> join(List<Feed>... lists) {
        return Stream.of(lists).flatMap(List::stream).toList();
    }

    /** What the user knows a feed as, from the id in a coverage record. */
    public static String titleOf(String id) {
        return Stream.concat(IMPORTABLE.stream(), LIVE_ONLY.stream())
                .filter(feed -> feed.id().equals(id))
                .map(Feed::title)
                .findFirst()
                .orElse(id);
    }
}
