package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.RowSink;
import inquest.source.live.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads one cluster's rows of {@code system.compute.node_timeline}. */
final class NodeReader extends SystemTableReader {
    private static final Duration USUAL_SPAN = Duration.ofDays(7);
    private static final int MOST_ROWS = 500_000;

    private final Subject cluster;
    private long rows;

    NodeReader(SystemTable table, Subject cluster) {
        super(ClusterFeeds.NODES, table, cluster.title(), Optional.empty());
        this.cluster = cluster;
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        TimeWindow past = asked.before(now);
        return past.hasStart() ? past : TimeWindow.ending(past.to(), USUAL_SPAN);
    }

    @Override
    public Optional<String> standIn() {
        return Optional.of("the cluster's Metrics tab");
    }

    /** The parts of a window that is too wide come newest first. */
    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        scan(window, work, (filter, time) -> {
            RemoteSql own = filter.then(RemoteSql.of(
                    " AND cluster_id = ? ORDER BY %s.start_time DESC LIMIT %s"
                            .formatted(table.name(), Math.max(0, MOST_ROWS - rows)),
                    List.of(cluster.id())));
            table.query(select(own, work), work, values -> {
                rows++;
                sink.add(0, values);
            });
        });
    }

    @Override
    public List<String> remarks() {
        return rows >= MOST_ROWS ? List.of(EventPages.cutShort(MOST_ROWS, "row")) : List.of();
    }
}
