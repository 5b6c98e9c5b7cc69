package inquest.source.bigquery;

import inquest.source.Feed;
import java.util.List;

/** The feeds that describe storage as it is now. */
public final class StorageFeeds {
    public static final List<Feed> IMPORTABLE = List.of();
    public static final List<Feed> LIVE_ONLY = List.of();

    private StorageFeeds() {}
}
