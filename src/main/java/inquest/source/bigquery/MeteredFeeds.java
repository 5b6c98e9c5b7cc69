package inquest.source.bigquery;

import inquest.source.Feed;
import java.util.List;

/** The feeds of billed amounts, slots, ingestion and tokens. */
public final class MeteredFeeds {
    public static final List<Feed> IMPORTABLE = List.of(
            BillingExport.FEED,
            JobsTimeline.SECONDS,
            ReservationsTimeline.FEED,
            IngestionTimelines.STREAMING,
            IngestionTimelines.WRITE_API,
            TokenCounts.FEED);

    public static final List<Feed> LIVE_ONLY = List.of(JobsTimeline.MINUTES);

    private MeteredFeeds() {}
}
