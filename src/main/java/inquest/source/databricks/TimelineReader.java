package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads a timeline of {@code system.lakeflow}: every slice of each run that has one in the window. */
final class TimelineReader extends SystemTableReader {
    /** How far from the window a run's other slices, and its repairs, are sought. */
    private static final Duration REACH = Duration.ofDays(30);

    private final String run;
    private final Feed standIn;

    private TimelineReader(Feed feed, SystemTable table, String scope, String run, Feed standIn) {
        this(feed, table, scope, run, standIn, Optional.empty());
    }

    private TimelineReader(
            Feed feed, SystemTable table, String scope, String run, Feed standIn, Optional<FeedReader> fallback) {
        super(feed, table, scope, fallback);
        this.run = run;
        this.standIn = standIn;
    }

    static List<FeedReader> all(Function<Feed, SystemTable> tableOf, String scope, FeedReader jobsApi) {
        return List.of(
                new TimelineReader(
                        RunTables.JOBS,
                        tableOf.apply(RunTables.JOBS),
                        scope,
                        "run_id",
                        BillingTables.USAGE,
                        Optional.of(jobsApi)),
                new TimelineReader(
                        RunTables.TASKS, tableOf.apply(RunTables.TASKS), scope, "job_run_id", RunTables.JOBS),
                new TimelineReader(
                        PipelineFeeds.UPDATES,
                        tableOf.apply(PipelineFeeds.UPDATES),
                        scope,
                        "update_id",
                        PipelineFeeds.EVENTS));
    }

    /** The slice that reaches into a window starts up to an hour before it. Runs and updates come with their baseline. */
    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return new TimeWindow(
                feed().equals(RunTables.TASKS) ? asked.from().minus(Duration.ofHours(1)) : UsageReader.reachOf(asked),
                asked.to());
    }

    @Override
    public Optional<String> standIn() {
        return Optional.of(standIn.title());
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return delivery.ofLongKeptTable(window, now, work);
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        RemoteSql ofItsRuns = RemoteSql.of(" AND (workspace_id, %1$s) IN (SELECT workspace_id, %1$s FROM %2$s WHERE "
                        .formatted(run, table.name()))
                .then(table.within(feed().time(), window, work))
                .then(")");
        scan(
                new TimeWindow(window.from().minus(REACH), window.to().plus(REACH)),
                work,
                (filter, time) ->
                        table.query(select(filter.then(ofItsRuns), work), work, values -> sink.add(0, values)));
    }
}
