package inquest.ingest;

import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.demo.DemoHistory;
import inquest.source.demo.DemoLogs;
import inquest.source.live.CatalogReader;
import inquest.source.logs.LogStorage;
import inquest.store.CatalogWriter;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Home;
import inquest.store.Loader;
import inquest.store.Staged;
import inquest.store.Store;
import inquest.store.VersionedFile;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Creates and refreshes the demo sources. Their rows take the same way into the store as real ones. */
public final class Demo {
    public static final int DEFAULT_STATEMENTS = 20_000;
    public static final long DEFAULT_SEED = 1;

    public static final String LOGS = DemoLogs.VOLUME;

    private static final int MOST_STATEMENTS = 10_000_000;

    /** No row of the demo comes late, so it need not wait for the day that a live fetch allows some feeds. */
    private static final Duration LONGEST_LAG = Duration.ofHours(3);

    private static final List<String> OTHER_TABLES =
            List.of("coverage", "catalog_objects", "catalog_columns", "catalog_grants", "catalog_listings");

    // The options from which the same history can be made again.
    private static final String STATEMENTS = "statements";
    private static final String SEED = "seed";
    private static final String WRITTEN = "written";

    private Demo() {}

    public static String sourceName(Platform platform) {
        return "demo-" + platform.id();
    }

    /** Throws if the demo's name is taken by a source of another kind. */
    public static void checkReplaceable(Home home, Platform platform) {
        String name = sourceName(platform);
        if (home.find(name).filter(old -> old.kind() != SourceSpec.Kind.DEMO).isPresent()) {
            throw InquestException.input("The source " + name + " is not a demo, so it was left as it is. Delete it,"
                    + " or write the demo elsewhere with --home.");
        }
    }

    /**
     * Writes exactly {@code statements} statements that end at {@code now}, in place of the earlier demo. If it fails
     * or is cancelled, the earlier one stays. A process that has this source's store open must close it first.
     */
    public static SourceSpec write(Home home, Platform platform, int statements, long seed, Instant now, Work work) {
        if (statements < 1 || statements > MOST_STATEMENTS) {
            throw InquestException.input("A demo holds from 1 to 10,000,000 statements, not " + statements + ".");
        }
        checkReplaceable(home, platform);
        SourceSpec source = new SourceSpec(
                sourceName(platform),
                SourceSpec.Kind.DEMO,
                Map.of(STATEMENTS, Integer.toString(statements), SEED, Long.toString(seed), WRITTEN, now.toString()));
        try (Store store = home.open(source.name())) {
            DemoHistory history = new DemoHistory(platform, statements, seed, now);
            List<Staged> staged = stage(
                    store,
                    history.feeds(),
                    work,
                    sinks -> history.write(
                            sinks, done -> work.progress("Making the " + platform.title() + " demo", done)));
            store.write(work, db -> {
                Stream.of(Topic.values()).forEach(topic -> db.execute("DELETE FROM " + topic.table()));
                OTHER_TABLES.forEach(table -> db.execute("DELETE FROM " + table));
                for (Staged rows : staged) {
                    try (rows) {
                        db.showingProgress("Storing the demo's " + rows.feed().title(), () -> Loader.load(db, rows));
                    }
                    cover(db, rows.feed(), history);
                }
                work.progress("Storing the demo's catalog", Work.UNKNOWN);
                history.listings().forEach((time, listings) -> CatalogWriter.write(db, platform, listings, time));
                return true;
            });
        }
        home.save(source);
        VersionedFile prices = home.prices(source.name());
        if (platform == Platform.BIGQUERY && !Files.exists(prices.path())) {
            // A few times what a day of so many statements usually costs.
            prices.writeNumbers(Map.of("budget", BigDecimal.valueOf(3 + statements / 10_000)));
        }
        return source;
    }

    /** Stands in for the warehouse of a demo source, when its catalog is refreshed or a table is checked. */
    public static CatalogReader catalog(SourceSpec source) {
        Supplier<InquestException> outdated = () -> InquestException.input(
                "The source " + source.name() + " has no catalog to ask. Write it again with: inquest demo");
        Platform platform = Stream.of(Platform.values())
                .filter(candidate -> sourceName(candidate).equals(source.name()))
                .findFirst()
                .orElseThrow(outdated);
        return new DemoHistory(
                        platform,
                        source.option(STATEMENTS).map(Integer::valueOf).orElseThrow(outdated),
                        source.option(SEED).map(Long::valueOf).orElseThrow(outdated),
                        source.option(WRITTEN).map(Instant::parse).orElseThrow(outdated))
                .catalogReader();
    }

    /** Stands in for the volume that a demo's clusters deliver their logs to. */
    public static LogStorage logs(SourceSpec source) {
        return (path, work) ->
                source.option(WRITTEN).flatMap(written -> new DemoLogs(Instant.parse(written)).list(path, work));
    }

    /** Has a sink open for every feed at once, since one statement leaves rows in several. */
    private static List<Staged> stage(Store store, List<Feed> feeds, Work work, Consumer<Map<Feed, RowSink>> writer) {
        List<Staged> staged = new ArrayList<>();
        if (feeds.isEmpty()) {
            writer.accept(new HashMap<>());
            return staged;
        }
        Feed first = feeds.get(0);
        Consumer<RowSink> reader = sink -> staged.addAll(stage(store, feeds.subList(1, feeds.size()), work, sinks -> {
            sinks.put(first, sink);
            writer.accept(sinks);
        }));
        staged.add(0, Staged.collect(store, first, work, reader));
        return staged;
    }

    private static void cover(Db db, Feed feed, DemoHistory history) {
        // The company has no past before its history, so nothing is missing from the longest window on offer.
        TimeWindow span = TimeWindow.ending(history.span().to(), Duration.ofDays(100));
        Instant settled = span.to().minus(Collections.min(List.of(feed.lag(), LONGEST_LAG)));
        for (Topic topic : feed.covers()) {
            Map.of(Coverage.State.COMPLETE, span.before(settled), Coverage.State.SETTLING, span.after(settled))
                    .forEach((state, window) -> CoverageLog.record(
                            db, new Coverage(topic, feed.id(), history.scope(), window, state, "", "")));
        }
    }
}
