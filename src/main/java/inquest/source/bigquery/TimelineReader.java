package inquest.source.bigquery;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Reads a view of INFORMATION_SCHEMA that has a row for each minute of something. */
class TimelineReader extends SchemaViewReader {
    TimelineReader(Region region, Feed feed, String view) {
        super(region, feed, view);
    }

    static List<FeedReader> ofIngestion(Region region) {
        return List.of(
                new TimelineReader(region, IngestionTimelines.STREAMING, "STREAMING_TIMELINE_BY_PROJECT"),
                new TimelineReader(region, IngestionTimelines.WRITE_API, "WRITE_API_TIMELINE_BY_PROJECT"));
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return Minutes.span(asked, now);
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return Minutes.delivery(feed(), now);
    }

    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        String sql = "SELECT " + feed().time() + " AS time " + fromWindow();
        return Optional.of(runner().countByHour(RemoteQuery.over(window, sql), work));
    }

    @Override
    String sql(Work work) {
        return "SELECT " + selectList(computed(work), work) + "\n" + fromWindow();
    }

    /** The roots that are not just a column of the view. */
    Map<String, String> computed(Work work) {
        return Map.of();
    }

    /** What follows the select list. */
    String fromWindow() {
        return "FROM " + view() + "\nWHERE " + RemoteQuery.inWindow(feed().time());
    }
}
