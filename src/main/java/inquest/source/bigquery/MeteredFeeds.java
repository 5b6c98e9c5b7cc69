package inquest.source.bigquery;

import inquest.source.Feed;
import java.util.List;

/** The feeds of billed amounts, slots and ingestion. */
public final class MeteredFeeds {
    public static final List<Feed> IMPORTABLE = List.of();
    public static final List<Feed> LIVE_ONLY = List.of();

    private MeteredFeeds() {}
}
