package inquest.ingest;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.store.Sql;
import inquest.store.Staged;
import inquest.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Asks a workspace about one run, cluster or pipeline, and stores the answers. Make one for each request, off the UI
 * thread.
 *
 * <p>An answer proves nothing of a span of time, so it goes to the {@link LookupLog} and not to coverage. A feed that is
 * denied or fails is logged, and the others go on. Only a refused sign-in, a failing store or a cancel throws.
 */
public final class Lookup {
    /** A job with a cluster for each task could otherwise make one click cost hundreds of calls. */
    private static final int MOST_CLUSTERS = 5;

    /** A cluster starts before its tasks, and ends after them. */
    private static final Duration AROUND_TASKS = Duration.ofMinutes(15);

    private final Store store;
    private final Connector connector;
    private final Instant now;
    private final Consent consent;
    private final Work work;

    public Lookup(Store store, Connector connector, Instant now, Consent consent, Work work) {
        this.store = store;
        this.connector = connector;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
        this.consent = consent;
        this.work = work;
    }

    /** Asking about a run also asks about the clusters that it ran on, those of its failed tasks first. */
    public List<FeedOutcome> ask(Subject subject) {
        subject.checked();
        connector.checkSignIn(work);
        List<FeedReader> readers = connector.readersOf(subject, consent, work);
        if (readers.isEmpty()) {
            throw InquestException.input(
                    "This connection cannot be asked about a " + subject.kind().id() + ".");
        }
        List<FeedOutcome> outcomes = new ArrayList<>(read(subject, readers));
        if (subject.kind() == Subject.Kind.RUN) {
            for (Subject cluster : store.read(work, db -> clustersOf(db, subject))) {
                outcomes.addAll(read(cluster, withoutWarehouse(cluster)));
            }
        }
        return outcomes;
    }

    /** The load of its nodes is left for the cluster's own request, since reading it may start a warehouse. */
    private List<FeedReader> withoutWarehouse(Subject cluster) {
        return connector.readersOf(cluster, consent, work).stream()
                .filter(reader -> !reader.coversAny(Set.of(Topic.NODES)))
                .toList();
    }

    /** Reads a pipeline's event log from the table that it is published to. */
    public List<FeedOutcome> askEventLog(Subject pipeline, String table) {
        FeedReader reader = connector
                .eventLogIn(table, pipeline, consent)
                .orElseThrow(() -> InquestException.input("This connection has no pipelines."));
        connector.checkSignIn(work);
        return read(pipeline, List.of(reader));
    }

    List<FeedOutcome> read(Subject subject, List<FeedReader> readers) {
        Attempts attempts = new Attempts();
        for (FeedReader first : readers) {
            attempts.firstThatWorks(first, reader -> read(subject, reader, attempts), (reader, failure) -> {
                attempts.failed(reader, failure);
                LookupLog.State state = failure.kind() == InquestException.Kind.PERMISSION
                        ? LookupLog.State.DENIED
                        : LookupLog.State.FAILED;
                store.write(work, db -> log(db, subject, reader, state, 0, failure.getMessage()));
            });
        }
        return attempts.outcomes();
    }

    private void read(Subject subject, FeedReader reader, Attempts attempts) {
        work.progress("Asking about " + subject.title() + ": " + reader.feed().title(), Work.UNKNOWN);
        List<String> notes = new ArrayList<>(reader.probe(work));
        TimeWindow window = reader.span(subject.window(), now);
        try (Staged staged = Staged.collect(store, reader.feed(), work, sink -> reader.read(window, sink, work))) {
            notes.addAll(reader.remarks());
            LookupLog.Entry entry = store.write(
                    work,
                    db -> log(
                            db,
                            subject,
                            reader,
                            LookupLog.State.ANSWERED,
                            Fetch.load(db, staged),
                            String.join(" ", notes)));
            attempts.worked(reader, notes);
            attempts.addRows(reader, entry.rows());
        }
    }

    private LookupLog.Entry log(
            Db db, Subject subject, FeedReader reader, LookupLog.State state, long rows, String message) {
        return LookupLog.record(
                db, subject, new LookupLog.Entry(reader.feed().id(), now, subject.window(), state, rows, message));
    }

    private List<Subject> clustersOf(Db db, Subject run) {
        return db
                .rows(Sql.of(
                        """
                SELECT cluster_id AS cluster, min(time) AS began, max(end_time) AS ended FROM task_slices
                WHERE (run_id = $1 OR task_run_id = $1) AND regexp_full_match(cluster_id, $4)
                    AND (project <> nullif($2, '')) IS NOT TRUE
                GROUP BY cluster ORDER BY bool_or(outcome = 'failed') DESC NULLS LAST, ended DESC, cluster LIMIT $3""",
                        run.id(),
                        connector.workspaceId().orElse(""),
                        MOST_CLUSTERS,
                        Subject.Kind.CLUSTER.pattern()))
                .stream()
                .map(row -> Subject.cluster(row.text("cluster").orElseThrow())
                        .during(new TimeWindow(
                                row.time("began").orElse(now).minus(AROUND_TASKS),
                                row.time("ended").orElse(now).plus(AROUND_TASKS))))
                .toList();
    }
}
