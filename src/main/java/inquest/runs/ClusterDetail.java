package inquest.runs;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.source.Feed;
import inquest.source.databricks.ClusterFeeds;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a cluster's events tell of some time.
 *
 * @param events the newest of them, as rows of {@link ClusterViews#EVENT_VIEW}
 * @param troubles the newest of those that tell of trouble
 * @param asked how the last asking for its events went, unless that was answered for another time
 */
public record ClusterDetail(String id, List<Row> events, List<Row> troubles, Optional<LookupLog.Entry> asked) {
    private static final int MOST_EVENTS = 200;

    public static ClusterDetail of(Db db, String id, TimeWindow window) {
        Question own = Question.of(ClusterViews.EVENT_VIEW, window, Filter.term("cluster_id", id));
        return new ClusterDetail(
                id,
                Pages.read(db, own, List.of(), 0, MOST_EVENTS),
                Pages.read(db, own.narrowedBy("trouble:true"), List.of(), 0, MOST_EVENTS),
                asked(db, id, ClusterFeeds.EVENTS, window));
    }

    public static Optional<LookupLog.Entry> askedForLoad(Db db, String id, TimeWindow window) {
        return asked(db, id, ClusterFeeds.NODES, window);
    }

    /** The newest that was not in order, or else the newest. */
    public Optional<Row> termination() {
        return Stream.concat(troubles.stream(), events.stream())
                .filter(ClusterDetail::isTermination)
                .findFirst();
    }

    public Optional<Row> failedScript() {
        return troubles.stream()
                .filter(event -> event.get("script_status") != null)
                .findFirst();
    }

    /** Such as lost nodes, or a driver that did not answer. */
    public List<Row> otherTroubles() {
        return troubles.stream()
                .filter(event -> !isTermination(event) && event.get("script_status") == null)
                .toList();
    }

    public static boolean isTermination(Row event) {
        return event.text("type").filter(type -> type.startsWith("TERMINAT")).isPresent();
    }

    private static Optional<LookupLog.Entry> asked(Db db, String id, Feed feed, TimeWindow window) {
        return LookupLog.of(db, Subject.cluster(id), feed.id()).filter(entry -> entry.bearsOn(window));
    }
}
