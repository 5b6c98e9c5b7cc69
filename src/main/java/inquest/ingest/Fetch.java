package inquest.ingest;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.databricks.JobsApi;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.Delivery;
import inquest.source.live.FeedReader;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Loader;
import inquest.store.Staged;
import inquest.store.Store;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One fetch from a warehouse into a store.
 *
 * <p>It prices, counts, and then reads newest first. Each chunk is stored together with its coverage, so whatever
 * ends a fetch, the next one goes on from there. A feed that fails is recorded as missing and the others continue.
 */
public final class Fetch {
    /** What is fetched when nobody names a start. */
    public static final Duration USUAL_SPAN = Duration.ofDays(1);

    private static final Comparator<Step> NEWEST_FIRST = Comparator.comparing(
                    (Step step) -> step.reader().isDailySummary())
            .thenComparing(step -> step.chunk().window().to(), Comparator.reverseOrder());

    private record Step(FeedReader reader, Chunks.Chunk chunk, Delivery delivery) {}

    private final Store store;
    private final Instant now;
    private final Consent consent;
    private final Allowance allowance;
    private final Work work;
    private final Runnable onRows;
    private final Attempts attempts = new Attempts();

    /** For each reader, the price of one scan of all it lacks. Counting costs at most that. */
    private final Map<FeedReader, BigDecimal> scanPrices = new HashMap<>();

    private BigDecimal readingPrice = BigDecimal.ZERO;
    private long rowsRead;
    private boolean again;
    private Function<TimeWindow, List<FeedOutcome>> sweep = window -> List.of();
    private Optional<Connector> catalogSource = Optional.empty();
    private Optional<Connector> runSource = Optional.empty();

    /** {@code onRows} runs on the fetching thread after each write to the store */
    public Fetch(Store store, Instant now, Consent consent, Work work, Runnable onRows) {
        this.store = store;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
        this.consent = consent;
        this.allowance = new Allowance(consent);
        this.work = work;
        this.onRows = onRows;
    }

    /** The part of a chosen window that can be fetched. One with no start gets the usual span. */
    public static TimeWindow fetchable(TimeWindow chosen, Instant now) {
        TimeWindow past = chosen.before(now);
        if (past.isEmpty()) {
            throw InquestException.input("That window holds no past time, so there is nothing to fetch.");
        }
        return past.hasStart() ? past : TimeWindow.ending(past.to(), USUAL_SPAN);
    }

    /** Whether to read settled time too, for rows that were stored with less access than the user has now. */
    public Fetch again(boolean again) {
        this.again = again;
        return this;
    }

    /** Ends the fetch by listing what lineage needs from this connector's catalog. */
    public Fetch withCatalog(Connector connector) {
        catalogSource = Optional.of(connector);
        return this;
    }

    /** Ends the fetch by asking about each pipeline or cluster of the window. See {@link Sweep}. */
    void sweeping(Connector connector, Set<Topic> topics) {
        sweep = window -> {
            List<FeedOutcome> outcomes =
                    new Sweep(store, connector, now, consent, work).run(topics, window, this::lookUp);
            onRows.run();
            return outcomes;
        };
    }

    /** Ends the fetch by asking this connector why the window's jobs failed. */
    void withRunErrors(Connector connector) {
        runSource = Optional.of(connector);
    }

    /** Throws if it is cancelled or consent is refused; the chunks stored until then stay. */
    public List<FeedOutcome> run(List<FeedReader> offered, TimeWindow window) {
        TimeWindow asked = fetchable(window, now);
        List<FeedReader> readers = offered.stream()
                .filter(reader -> !Attempts.isSpare(reader, offered, asked, now))
                .toList();
        readers.forEach(reader -> reader.knowReservations(() -> store.read(work, StoredStatements::reservations)));
        work.progress("Estimating the cost", Work.UNKNOWN);
        // A failure here comes again when the reader is planned, and is reported then.
        readers.forEach(reader -> attempts.firstThatWorks(
                reader, candidate -> priceScan(candidate, gaps(candidate, asked)), (candidate, failure) -> {}));
        confirmScans();
        // Should the fetch stop early, a scope that it never reached must not go unmentioned.
        store.write(
                work,
                db -> readers.stream()
                        .mapToInt(reader -> new Ledger(db, reader).markMissing(span(reader, asked), ""))
                        .sum());
        onRows.run();
        for (boolean first : List.of(true, false)) {
            List<Step> steps = new ArrayList<>();
            readers.stream()
                    .filter(reader -> reader.goesFirst() == first)
                    .forEach(reader -> planInto(steps, reader, asked));
            read(steps, asked);
        }
        List<FeedOutcome> outcomes = new ArrayList<>(attempts.outcomes());
        outcomes.addAll(sweep.apply(asked));
        boolean hasJobsApi = outcomes.stream()
                .noneMatch(outcome -> outcome.feed().equals(JobsApi.RUNS.title())
                        && outcome.problem().isPresent());
        runSource
                .filter(connector -> hasJobsApi
                        && offered.stream().anyMatch(reader -> reader.feed().equals(JobsApi.RUNS)))
                .flatMap(connector -> new RunFollowUp(store, connector, now, work).ask(asked))
                .ifPresent(outcome -> {
                    outcomes.add(outcome);
                    onRows.run();
                });
        BigDecimal spent = scansPrice().add(readingPrice);
        catalogSource
                .flatMap(connector -> new LineageCatalog(store, now, work)
                        .load(connector, again, dollars -> allowance.confirmPrice(spent.add(dollars))))
                .ifPresent(outcome -> {
                    outcomes.add(outcome);
                    onRows.run();
                });
        return outcomes;
    }

    /** Stores what a reader tells of one object. That proves nothing of any span, so no coverage is recorded. */
    public FeedOutcome lookUp(FeedReader reader) {
        TimeWindow window = span(reader, TimeWindow.ending(now, USUAL_SPAN));
        List<String> notes = reader.probe(work);
        try (Staged staged = Staged.collect(store, reader.feed(), work, sink -> reader.read(window, sink, work))) {
            long rows = store.write(work, db -> load(db, staged));
            onRows.run();
            return FeedOutcome.worked(reader, rows, notes);
        }
    }

    private void planInto(List<Step> steps, FeedReader reader, TimeWindow asked) {
        attempts.firstThatWorks(
                reader,
                candidate -> steps.addAll(plan(candidate, asked)),
                (candidate, failure) -> fail(candidate, failure, asked));
    }

    private List<Step> plan(FeedReader reader, TimeWindow asked) {
        work.checkCancelled();
        // Even a probe may start a warehouse.
        if (gaps(reader, asked).isEmpty()) {
            attempts.worked(
                    reader,
                    List.of(
                            span(reader, asked).isEmpty()
                                    ? "It keeps nothing as old as this window."
                                    : "Already stored."));
            return List.of();
        }
        work.progress("Counting " + reader.feed().title(), Work.UNKNOWN);
        attempts.worked(reader, reader.probe(work));
        List<TimeWindow> gaps = gaps(reader, asked);
        // What cannot be priced is neither counted nor read.
        priceScan(reader, gaps);
        confirmScans();
        List<Step> steps = new ArrayList<>();
        for (TimeWindow gap : gaps) {
            Delivery delivery = reader.delivery(gap, now, work);
            reader.count(gap, work)
                    .map(rowsPerHour -> Chunks.byCount(gap, rowsPerHour))
                    .orElseGet(() -> Chunks.byTime(gap, reader.isDailySummary()))
                    .forEach(chunk -> steps.add(new Step(reader, chunk, delivery)));
        }
        readingPrice = readingPrice.add(price(
                reader,
                steps.stream()
                        .map(Step::chunk)
                        .filter(Chunks.Chunk::mayHaveRows)
                        .map(Chunks.Chunk::window)
                        .toList()));
        return steps;
    }

    private TimeWindow span(FeedReader reader, TimeWindow asked) {
        return reader.span(asked, now).before(now);
    }

    private List<TimeWindow> gaps(FeedReader reader, TimeWindow asked) {
        return store.read(
                work,
                db -> Chunks.gaps(
                        reader,
                        span(reader, asked),
                        again ? List.of() : CoverageLog.all(db),
                        reader.feed().covers().contains(Topic.QUERIES)
                                ? StoredStatements.unfinishedHours(db, now)
                                : List.of()));
    }

    private void read(List<Step> steps, TimeWindow asked) {
        for (int done = 0; !steps.isEmpty(); done++) {
            allowance.confirmRows(rowsRead + countedRows(steps));
            // Chunks of one day each scan that day's partition, so the plan can cost more than the first estimate.
            allowance.confirmPrice(scansPrice().add(readingPrice));
            steps.sort(NEWEST_FIRST);
            Step step = steps.remove(0);
            FeedReader reader = step.reader();
            work.progress(
                    "Reading " + reader.feed().title() + ": " + Formats.count(rowsRead, "row") + " so far",
                    done / (done + 1.0 + steps.size()));
            try {
                reader.startFrom(() -> store.read(work, db -> StoredStatements.namedTables(db, asked)));
                read(step, rowsRead + countedRows(steps));
            } catch (InquestException e) {
                fail(reader, Attempts.ofOneFeed(e), asked);
                steps.removeIf(later -> later.reader().equals(reader));
                attempts.fallbackOf(reader).ifPresent(fallback -> planInto(steps, fallback, asked));
            }
        }
    }

    private static long countedRows(List<Step> steps) {
        return steps.stream().mapToLong(step -> step.chunk().rows().orElse(0)).sum();
    }

    private void read(Step step, long otherRows) {
        FeedReader reader = step.reader();
        Chunks.Chunk chunk = step.chunk();
        TimeWindow window = chunk.window();
        long rows;
        try (Staged staged = Staged.collect(store, reader.feed(), work, sink -> {
            if (chunk.mayHaveRows()) {
                reader.read(window, new CountingSink(sink, given -> allowance.confirmRows(otherRows + given)), work);
            }
        })) {
            rows = store.write(work, db -> {
                long loaded = load(db, staged);
                new Ledger(db, reader).markRead(window, step.delivery());
                return loaded;
            });
        }
        rowsRead += rows;
        attempts.addRows(reader, rows);
        onRows.run();
    }

    static long load(Db db, Staged staged) {
        return Loader.load(db, staged).stream()
                .mapToLong(Loader.Loaded::rows)
                .max()
                .orElse(0);
    }

    private void fail(FeedReader reader, InquestException failure, TimeWindow asked) {
        attempts.failed(reader, failure);
        store.write(work, db -> new Ledger(db, reader).markMissing(span(reader, asked), failure.getMessage()));
        onRows.run();
    }

    private void priceScan(FeedReader reader, List<TimeWindow> gaps) {
        if (!scanPrices.containsKey(reader)) {
            scanPrices.put(reader, price(reader, gaps));
        }
    }

    /** One scan counts, and another reads. */
    private void confirmScans() {
        allowance.confirmPrice(scansPrice().multiply(BigDecimal.valueOf(2)));
    }

    private BigDecimal scansPrice() {
        return scanPrices.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private BigDecimal price(FeedReader reader, List<TimeWindow> windows) {
        return windows.stream()
                .flatMap(window -> reader.price(window, work).stream())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
