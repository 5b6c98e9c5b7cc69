package inquest.source.databricks;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.live.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Judges from a system table's own rows how far it is whole: delivery can stall, and retention is set by an admin. */
final class TableDelivery {
    private static final String BEFORE_OLDEST = "before the system table's oldest row";

    /** Rows arrive out of order, and a statement's only once it has ended. */
    private static final Duration MARGIN = Duration.ofHours(2);

    /** A table that has had no row for this long is taken to be quiet. */
    private static final Duration LONGEST_STALL = Duration.ofDays(2);

    private final SystemTable table;
    private final Feed feed;
    private @Nullable Instant settled;

    TableDelivery(SystemTable table, Feed feed) {
        this.table = table;
        this.feed = feed;
    }

    Delivery of(TimeWindow window, Instant now, Work work) {
        return new Delivery(settledBefore(window, now, work), doubts(window, work));
    }

    /** Saves a refresh its statements, for a table that is on by default and so reaches back further than that. */
    Delivery ofLongKeptTable(TimeWindow window, Instant now, Work work) {
        boolean isRecent = window.from().isAfter(now.minus(LONGEST_STALL.multipliedBy(2)));
        return isRecent ? new Delivery(settledBefore(window, now, work), List.of()) : of(window, now, work);
    }

    private Instant settledBefore(TimeWindow window, Instant now, Work work) {
        TimeWindow recent = TimeWindow.ending(now, LONGEST_STALL);
        if (settled == null && window.overlaps(recent)) {
            Instant delivered = Optional.ofNullable(times("max", recent, work).pollLast())
                    .map(newest -> newest.minus(MARGIN))
                    .filter(recent::contains)
                    .orElse(recent.from());
            settled = Collections.min(List.of(delivered, now.minus(feed.lag())));
        }
        return settled == null ? recent.from() : settled;
    }

    private List<Delivery.Doubt> doubts(TimeWindow window, Work work) {
        if (hasRowBefore(window.from(), work)) {
            return List.of();
        }
        NavigableSet<Instant> oldest = times("min", window, work);
        return List.of(new Delivery.Doubt(oldest.isEmpty() ? window : window.before(oldest.first()), BEFORE_OLDEST));
    }

    private boolean hasRowBefore(Instant time, Work work) {
        RemoteSql any = RemoteSql.of("SELECT '1' FROM " + table.name() + " WHERE ")
                .then(table.within(feed.time(), TimeWindow.ALL.before(time), work))
                .then(" LIMIT 1");
        try {
            return !table.rows(any, work).isEmpty();
        } catch (InquestException e) {
            if (SystemTable.isTooWide(e)) {
                return true;
            }
            throw e;
        }
    }

    /** The aggregate of the times in each part of the window that has rows. */
    private NavigableSet<Instant> times(String aggregate, TimeWindow window, Work work) {
        NavigableSet<Instant> times = new TreeSet<>();
        SystemTable.narrowing(window, ChronoUnit.HOURS, part -> {
            RemoteSql sql = RemoteSql.of("SELECT CAST(unix_millis(" + aggregate + "(" + feed.time()
                            + ")) AS STRING) FROM " + table.name() + " WHERE ")
                    .then(table.within(feed.time(), part, work));
            table.rows(sql, work).stream()
                    .map(row -> row.get(0))
                    .filter(millis -> !millis.isEmpty())
                    .forEach(millis -> times.add(Instant.ofEpochMilli(Long.parseLong(millis))));
        });
        return times;
    }
}
