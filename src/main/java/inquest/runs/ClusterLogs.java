package inquest.runs;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.source.live.Subject;
import inquest.source.logs.LocalLogs;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFeeds;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the store knows of a cluster's logs in a span of time.
 *
 * @param errors the newest record of each different error, with its {@code repeats}; those with a root cause first
 * @param undatedErrors those with no time stamp that were placed outside the span, perhaps wrongly
 * @param destination empty text if the cluster is known to deliver none
 * @param copy a folder on this machine that its stored logs were imported from
 */
public record ClusterLogs(
        TimeWindow span,
        List<Row> errors,
        long undatedErrors,
        long records,
        long stages,
        Optional<String> destination,
        String deliveryError,
        Optional<String> sparkContext,
        Optional<String> copy,
        Optional<LookupLog.Entry> asked) {
    private static final int MOST_ERRORS = 3;
    /** A driver logs a failure a little after the task has ended, and plain output is dated by its delivery. */
    private static final Duration MARGIN = Duration.ofMinutes(6);

    public static ClusterLogs of(Db db, String clusterId, TimeWindow around) {
        TimeWindow span = around.widened(Duration.ofMinutes(1), MARGIN);
        Sql cluster = Sql.of("cluster_id = ?", clusterId);
        Sql near = Sql.compose("{} AND (near_time IS NULL OR {})", cluster, Sql.within("near_time", span));
        Row known = db.rows(Sql.compose(
                        """
                        SELECT (SELECT count(*) FROM log_records WHERE {}) AS records,
                            (SELECT count(*) FROM ({}
                            ) WHERE {} AND {}) AS stages,
                            (SELECT max(file) FROM log_records WHERE {}) AS file, *
                        FROM (SELECT max(log_destination) AS destination, max(log_error) AS error,
                                  max(spark_context_id) AS context FROM cluster_states WHERE {})""",
                        near,
                        StagesView.ROWS,
                        cluster,
                        Sql.within("time", span),
                        cluster,
                        Sql.of("id = ?", clusterId)))
                .get(0);
        return new ClusterLogs(
                span,
                db.rows(Sql.compose(Resources.text("sql/runs/log-errors.sql"), near, MOST_ERRORS)),
                db.number(Sql.compose(
                        "SELECT count(*) FROM log_records WHERE {} AND time IS NULL AND level IN ('ERROR', 'FATAL') AND NOT ({})",
                        cluster,
                        near)),
                known.number("records").orElseThrow(),
                known.number("stages").orElseThrow(),
                known.text("destination"),
                known.text("error").orElse(""),
                known.text("context").filter(id -> !id.isEmpty()),
                known.text("file").map(LogAddress::around).map(LogAddress::path).filter(LocalLogs::has),
                LookupLog.of(db, Subject.cluster(clusterId), LogFeeds.RECORDS.id()));
    }

    /** Where its logs can be opened, if that is known. */
    public Optional<LogAddress> address(String clusterId) {
        Optional<LogAddress> delivered =
                destination.filter(path -> !path.isEmpty()).map(path -> LogAddress.ofCluster(path, clusterId));
        return copy.map(LogAddress::new).or(() -> delivered);
    }

    /** Whether the workspace was asked before the last lines of the span could have been delivered. */
    public boolean mayLag(Instant ended) {
        return asked.filter(entry -> entry.time().isBefore(ended.plus(LogFeeds.RECORDS.lag())))
                .isPresent();
    }
}
