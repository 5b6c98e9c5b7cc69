package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Reads the whole of the price list, or the newest row for each id of a table of names. Such a table speaks for all
 * time up to the last full hour, so it is read once in a fetch, and again only when the next hour has begun.
 */
final class LookupReader extends SystemTableReader {
    private final String rows;
    private final Optional<String> standIn;
    private boolean isRead;

    private LookupReader(Feed feed, SystemTable table, String scope, String rows, Optional<String> standIn) {
        super(feed, table, scope, Optional.empty());
        this.rows = rows;
        this.standIn = standIn;
    }

    static FeedReader ofPrices(SystemTable table, String scope) {
        return new LookupReader(BillingTables.PRICES, table, scope, table.name(), Optional.empty());
    }

    static FeedReader ofNames(Feed feed, SystemTable table, String scope) {
        String id = feed.column("entity").paths().get(0);
        String rows = feed.equals(NameTables.WORKSPACES)
                ? "(SELECT *, current_timestamp() AS " + NameTables.READ_TIME + " FROM " + table.name() + ")"
                : """
                (SELECT *, row_number() OVER (PARTITION BY workspace_id, %s ORDER BY change_time DESC) AS age FROM %s)
                WHERE age = 1""".formatted(id, table.name());
        return new LookupReader(feed, table, scope, rows, Optional.of("the " + id.replace("_id", "'s id")));
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        return new TimeWindow(UsageReader.reachOf(asked), now.truncatedTo(ChronoUnit.HOURS));
    }

    @Override
    public Optional<String> standIn() {
        return standIn;
    }

    @Override
    public List<String> probe(Work work) {
        table.require(feed().column(feed().key()).paths().get(0), work);
        return List.of();
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return new Delivery(now, List.of());
    }

    /** Any one hour with rows makes one chunk of the window, which is then read. */
    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        return Optional.of(new TreeMap<>(Map.of(window.from(), 1L)));
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        if (!isRead) {
            String columns = asText(column -> column.equals(NameTables.READ_TIME) || table.has(column, work));
            table.query(RemoteSql.of("SELECT " + columns + " FROM " + rows), work, values -> sink.add(0, values));
            isRead = true;
        }
    }
}
