package inquest.source.bigquery;

import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.live.Delivery;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The timelines are read in whole minutes that have ended, so that no stored minute is a part of one. */
final class Minutes {
    private Minutes() {}

    static TimeWindow span(TimeWindow asked, Instant now) {
        TimeWindow past = asked.before(now);
        return new TimeWindow(
                        floor(past.from()), floor(past.to().plusSeconds(60).minusNanos(1)))
                .after(RegionalJobs.keptSince(now))
                .before(floor(now));
    }

    static Delivery delivery(Feed feed, Instant now) {
        return new Delivery(floor(now.minus(feed.lag())), List.of());
    }

    private static Instant floor(Instant time) {
        return time.truncatedTo(ChronoUnit.MINUTES);
    }
}
