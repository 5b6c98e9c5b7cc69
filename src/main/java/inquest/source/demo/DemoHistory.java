package inquest.source.demo;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.bigquery.ReservationsTimeline;
import inquest.source.bigquery.StorageFeeds;
import inquest.source.live.CatalogReader;
import inquest.source.live.Listing;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.DoubleConsumer;

/**
 * Five weeks of a made-up company on one platform, as native rows. The same arguments give the same rows. They are
 * made an hour at a time, oldest first, so their number does not count against the heap.
 */
public final class DemoHistory {
    private static final Duration LENGTH = Duration.ofDays(35);

    private final int statements;
    private final TimeWindow span;
    private final Timeline timeline;
    private final List<FeedWriter> writers = new ArrayList<>();
    private final DemoCatalog catalog;
    private final CatalogReader reader;
    private final String scope;

    public DemoHistory(Platform platform, int statements, long seed, Instant now) {
        this.statements = statements;
        span = TimeWindow.ending(now.truncatedTo(ChronoUnit.SECONDS), LENGTH);
        Company company = Company.on(platform);
        timeline = new Timeline(
                company, platform, statements, seed * 31 + platform.id().hashCode(), span);
        catalog = new DemoCatalog(company, platform, span, timeline.scheduled());
        reader = new DemoReader(platform, catalog, new TableChecker(company, platform, catalog, span.to()), span.to());
        ColumnUses uses = new ColumnUses(company, span.to());
        if (platform == Platform.DATABRICKS) {
            Workspace workspace = Workspace.of(company);
            TableLineageRows tables = new TableLineageRows(workspace);
            scope = Workspace.ID;
            writers.add(new QueryHistoryRows(workspace));
            writers.add(new LiveQueryRows(workspace, span.to()));
            writers.add(new AuditTableRows(workspace));
            writers.add(tables);
            writers.add(new ColumnLineageRows(tables, uses, span.to()));
            writers.addAll(new ConfigRows(company, span).writers());
            writers.addAll(
                    new RunRows(workspace, timeline.scheduled(), span.to().toEpochMilli()).writers());
            writers.addAll(new DemoLogs(span.to()).writers());
            writers.add(new UsageRows(company, workspace, span));
            writers.addAll(new PipelineRows(timeline.scheduled(), span.to().toEpochMilli()).writers());
            writers.addAll(
                    new ClusterRows(workspace, timeline.scheduled(), span.to().toEpochMilli()).writers());
        } else {
            Project project = Project.of(company);
            scope = project.id() + " (" + Project.LOCATION + ")";
            SlotRows slots = new SlotRows(project, span);
            writers.addAll(List.of(slots, FeedWriter.of(ReservationsTimeline.FEED, slots::reservation)));
            writers.addAll(new IngestionRows(project, span).writers());
            writers.add(new JobsViewRows(project));
            TokenRows tokens = new TokenRows(project, span);
            writers.addAll(List.of(tokens, FeedWriter.of(StorageFeeds.ROUTINES, tokens::routines)));
            writers.add(new AuditLogRows(project, company, uses));
            List<FeedWriter> storage = new StorageRows(company, catalog, span.to()).writers();
            writers.addAll(storage);
            writers.add(new BilledRows(project, span, slots, storage));
        }
    }

    public TimeWindow span() {
        return span;
    }

    /** The workspace, or the project and region. */
    public String scope() {
        return scope;
    }

    public List<Feed> feeds() {
        return writers.stream().map(FeedWriter::feed).toList();
    }

    /** Gives each of {@link #feeds()} its rows, and reports the share of the statements that is done. Call it once. */
    public void write(Map<Feed, RowSink> sinks, DoubleConsumer progress) {
        double done = 0;
        while (timeline.hasNext()) {
            List<Execution> hour = timeline.nextHour();
            for (FeedWriter writer : writers) {
                RowSink sink = Objects.requireNonNull(sinks.get(writer.feed()));
                hour.forEach(execution -> writer.write(execution, row -> sink.add(0, row)));
            }
            done += hour.size();
            progress.accept(done / statements);
        }
        for (FeedWriter writer : writers) {
            RowSink sink = Objects.requireNonNull(sinks.get(writer.feed()));
            writer.finish(row -> sink.add(0, row));
        }
    }

    /** What listing the catalog showed at a few times. */
    public SortedMap<Instant, List<Listing>> listings() {
        return catalog.listings();
    }

    public CatalogReader catalogReader() {
        return reader;
    }
}
