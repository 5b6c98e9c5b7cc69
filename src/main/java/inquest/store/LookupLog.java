package inquest.store;

import inquest.model.TimeWindow;
import inquest.source.live.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the workspace was asked about single runs, clusters and pipelines, and how the last asking of each feed went. */
public final class LookupLog {

    /** How an asking ended. */
    public enum State {
        /** With or without rows. */
        ANSWERED,
        DENIED,
        FAILED
    }

    /**
     * One feed's last answer about one subject.
     *
     * @param feed its {@link inquest.source.Feed#id}
     * @param window the time that was asked about
     * @param message the cause and the remedy; of an answer, its notes if it has any
     */
    public record Entry(String feed, Instant time, TimeWindow window, State state, long rows, String message) {
        /** An answer about another time, or from before this one began, says nothing of it. A refusal always does. */
        public boolean bearsOn(TimeWindow span) {
            return state != State.ANSWERED || (window.overlaps(span) && time.isAfter(span.from()));
        }
    }

    private LookupLog() {}

    /** Newest first, and empty if nobody has asked. The subject's window plays no part. */
    public static List<Entry> of(Db db, Subject subject) {
        return db
                .rows(Sql.of(
                        "SELECT * FROM lookups WHERE kind = ? AND subject = ? ORDER BY time DESC, feed",
                        subject.kind().id(),
                        subject.id()))
                .stream()
                .map(row -> new Entry(
                        row.text("feed").orElseThrow(),
                        row.time("time").orElseThrow(),
                        new TimeWindow(
                                row.time("from_time").orElseThrow(),
                                row.time("to_time").orElseThrow()),
                        State.valueOf(row.text("state").orElseThrow()),
                        row.number("row_count").orElseThrow(),
                        row.text("message").orElseThrow()))
                .toList();
    }

    public static Optional<Entry> of(Db db, Subject subject, String feed) {
        return of(db, subject).stream()
                .filter(entry -> entry.feed().equals(feed))
                .findFirst();
    }

    /** Replaces the feed's earlier entry. Call it in the write that stores the rows. */
    public static Entry record(Db db, Subject subject, Entry entry) {
        db.update(Sql.of(
                "DELETE FROM lookups WHERE kind = ? AND subject = ? AND feed = ?",
                subject.kind().id(),
                subject.id(),
                entry.feed()));
        db.update(Sql.of(
                "INSERT INTO lookups VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                subject.kind().id(),
                subject.id(),
                entry.feed(),
                entry.time(),
                entry.window().from(),
                entry.window().to(),
                entry.state().name(),
                entry.rows(),
                entry.message()));
        return entry;
    }
}
