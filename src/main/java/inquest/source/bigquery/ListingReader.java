package inquest.source.bigquery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a view that describes now, whatever window is asked for. See {@link StorageFeeds}. */
class ListingReader extends SchemaViewReader {
    private final String condition;

    ListingReader(Region region, Feed feed, String view, String condition) {
        super(region, feed, view);
        this.condition = condition;
    }

    static List<FeedReader> allOf(Region region) {
        return List.of(
                new ListingReader(region, StorageFeeds.SIZES, "TABLE_STORAGE", "TRUE"),
                new ListingReader(
                        region, StorageFeeds.DATASET_OPTIONS, "SCHEMATA_OPTIONS", isOption(StorageFeeds.BILLING_MODEL)),
                new ListingReader(
                        region, StorageFeeds.TABLE_OPTIONS, "TABLE_OPTIONS", isOption(StorageFeeds.PARTITION_EXPIRY)),
                new PartitionsReader(region),
                new ListingReader(region, StorageFeeds.RECOMMENDATIONS, "RECOMMENDATIONS", "TRUE"),
                new ListingReader(region, StorageFeeds.ROUTINES, "ROUTINES", "TRUE"));
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return TimeWindow.ending(now, Duration.ofSeconds(1));
    }

    @Override
    public final void read(TimeWindow window, RowSink sink, Work work) {
        sink.add(
                0,
                JsonNodeFactory.instance
                        .objectNode()
                        .put(StorageFeeds.LISTED, window.to().toString())
                        .put("location", region.name())
                        .put(feed().column("project").paths().get(0), region.project()));
        readListed(window, sink, work);
    }

    void readListed(TimeWindow window, RowSink sink, Work work) {
        super.read(window, sink, work);
    }

    @Override
    String sql(Work work) {
        Map<String, String> computed = new HashMap<>(Map.of(StorageFeeds.LISTED, "@to_time"));
        // Google documents this list as a string, and shows it as an array.
        if (columns(work).stream().anyMatch(column -> column.getName().equals("target_resources"))) {
            computed.put("target_resources", "FORMAT('%t', target_resources)");
        }
        return "SELECT " + selectList(computed, work) + "\nFROM " + view() + "\nWHERE " + condition;
    }

    @Override
    InquestException explain(Refusal refusal) {
        return refusal.mentions("hasn't been enabled")
                ? refusal.explained(
                        "Table sizes are not enabled in " + scope() + ". Ask an admin to run: ALTER PROJECT `"
                                + region.project() + "` SET OPTIONS (`region-"
                                + region.name().toLowerCase(Locale.ROOT)
                                + ".enable_info_schema_storage` = TRUE). They are complete about a day later.")
                : super.explain(refusal);
    }

    private static String isOption(String name) {
        return "option_name = '" + name + "'";
    }
}
