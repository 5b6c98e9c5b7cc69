package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Reads {@code system.billing.usage}, with a month before the window as a baseline.
 *
 * <p>A record may arrive, or be corrected, long after its hour has settled. So each fetch also reads the late records
 * of all settled time in its reach.
 */
final class UsageReader extends SystemTableReader {
    private static final Duration BASELINE = Duration.ofDays(30);
    private static final Duration HOUR = Duration.ofHours(1);

    private TimeWindow reach = TimeWindow.ALL;

    /** The part of the reach before the newest gap. */
    private Optional<TimeWindow> earlier = Optional.empty();

    UsageReader(SystemTable table, String scope) {
        super(BillingTables.USAGE, table, scope, Optional.empty());
    }

    /** Whole UTC days, so that the oldest day's total is not a fragment. */
    static Instant reachOf(TimeWindow asked) {
        return asked.from().minus(BASELINE).truncatedTo(ChronoUnit.DAYS);
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return new TimeWindow(reachOf(asked), asked.to());
    }

    /** The late records come with this hour. */
    @Override
    public List<TimeWindow> readAgain(TimeWindow span) {
        reach = span;
        return List.of(TimeWindow.ending(span.to(), HOUR));
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return delivery.ofLongKeptTable(window, now, work);
    }

    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        Optional<SortedMap<Instant, Long>> rowsPerHour = super.count(window, work);
        if (window.to().equals(reach.to())
                && window.from().isAfter(reach.from())
                && table.has("ingestion_date", work)) {
            earlier = Optional.of(reach.before(window.from()));
            // A chunk that is counted as empty is not read.
            rowsPerHour.ifPresent(
                    hours -> hours.putIfAbsent(window.to().minusMillis(1).truncatedTo(ChronoUnit.HOURS), 1L));
        }
        return rowsPerHour;
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        super.read(window, sink, work);
        if (window.to().equals(reach.to())) {
            earlier.ifPresent(settled -> readLate(settled, sink, work));
        }
    }

    /**
     * What was ingested since the earlier time settled, and whatever came days late: an earlier fetch may have settled
     * newer time without reaching back so far.
     */
    private void readLate(TimeWindow settled, RowSink sink, Work work) {
        scan(settled, work, (filter, time) -> {
            RemoteSql late = filter.then(
                    " AND (ingestion_date >= to_date(" + RemoteSql.TIME
                            + ") OR ingestion_date > date_add(usage_date, 1))",
                    settled.to());
            table.query(select(late, work), work, values -> sink.add(0, values));
        });
    }
}
