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
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads a feed from its system table, with statements generated from the feed's columns. */
class SystemTableReader implements FeedReader {
    final SystemTable table;
    final TableDelivery delivery;
    private final Feed feed;
    private final String scope;
    private final Optional<FeedReader> fallback;

    SystemTableReader(Feed feed, SystemTable table, String scope, Optional<FeedReader> fallback) {
        this.feed = feed;
        this.table = table;
        this.delivery = new TableDelivery(table, feed);
        this.scope = scope;
        this.fallback = fallback;
    }

    @Override
    public Feed feed() {
        return feed;
    }

    @Override
    public String scope() {
        return scope;
    }

    @Override
    public Optional<FeedReader> fallback() {
        return fallback;
    }

    @Override
    public List<String> probe(Work work) {
        table.require(feed.time(), work);
        return List.of();
    }

    @Override
    public Delivery delivery(TimeWindow window, Instant now, Work work) {
        return delivery.of(window, now, work);
    }

    @Override
    public Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        SortedMap<Instant, Long> rowsPerHour = new TreeMap<>();
        scan(window, work, (filter, time) -> {
            RemoteSql sql = RemoteSql.of("SELECT CAST(unix_seconds(" + time
                            + ") DIV 3600 AS STRING), CAST(count(*) AS STRING) FROM " + table.name() + " WHERE ")
                    .then(filter)
                    .then(" GROUP BY 1");
            // A row comes twice if its statement was repeated.
            for (List<String> row : Set.copyOf(table.rows(sql, work))) {
                Instant hour = Instant.ofEpochSecond(Long.parseLong(row.get(0)) * 3600);
                rowsPerHour.merge(hour, Long.parseLong(row.get(1)), Long::sum);
            }
        });
        return Optional.of(rowsPerHour);
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        scan(window, work, (filter, time) -> table.query(select(filter, work), work, values -> sink.add(0, values)));
    }

    /** Gives one text column for each of the feed's roots. */
    RemoteSql select(RemoteSql filter, Work work) {
        return RemoteSql.of("SELECT " + asText(column -> table.has(column, work)) + " FROM " + table.name() + " WHERE ")
                .then(filter);
    }

    /** Gives {@code each} the filters that together find a window's rows, and the column that places them in it. */
    void scan(TimeWindow window, Work work, BiConsumer<RemoteSql, String> each) {
        SystemTable.narrowing(
                window,
                isDailySummary() ? ChronoUnit.DAYS : ChronoUnit.HOURS,
                part -> each.accept(table.within(feed.time(), part, work), feed.time()));
    }

    /** The driver's own text for maps is not JSON, and its timestamps depend on the machine's zone. */
    final String asText(Predicate<String> exists) {
        return feed.roots().stream()
                .map(root -> {
                    String text = switch (root.shape()) {
                        case SCALAR -> "CAST(%s AS STRING)";
                        case TIME -> "CAST(unix_micros(CAST(%s AS TIMESTAMP)) AS STRING)";
                        case NESTED -> "to_json(%s)";
                    };
                    return (exists.test(root.name()) ? text.formatted(root.name()) : "CAST(NULL AS STRING)") + " AS "
                            + root.name();
                })
                .collect(Collectors.joining(", "));
    }
}
