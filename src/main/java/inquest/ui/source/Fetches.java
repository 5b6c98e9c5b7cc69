package inquest.ui.source;

import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.ingest.Wanted;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.text.Formats;
import inquest.text.Times;
import inquest.ui.control.ConnectorRequest;
import inquest.ui.control.Desk;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Runs the window's fetches, one at a time for each source. Use it on the UI thread. */
final class Fetches {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(15);

    private final Desk desk;
    private final SentLog sent;
    private final SignIns signIns;
    private final Runnable onRows;
    private final ObservableMap<String, Tasks.Running> running = FXCollections.observableHashMap();
    private final FetchReports reports;

    /** Each fetch holds the read lock, so the write lock is free once all have ended. */
    private final ReadWriteLock underWay = new ReentrantReadWriteLock();

    private BooleanSupplier isEditing = () -> false;

    /** {@code onRows} hears when some source has new rows. */
    Fetches(Desk desk, Runnable onRows) {
        this.desk = desk;
        this.onRows = onRows;
        reports = new FetchReports(desk);
        sent = new SentLog(desk);
        signIns = new SignIns(desk, sent);
    }

    SentLog sent() {
        return sent;
    }

    FetchReports reports() {
        return reports;
    }

    SignIns signIns() {
        return signIns;
    }

    BooleanBinding isFetching(String source) {
        return Bindings.valueAt(running, source).isNotNull();
    }

    /** A refresh must not still be reading with settings that the dialog is about to replace. */
    void skipRefreshesWhileOpen(ConnectionDialog dialog) {
        isEditing = dialog::isShowing;
    }

    /** Asks for a start if {@code chosen} has none. */
    void fetch(Session session, TimeWindow chosen, Wanted wanted) {
        if (chosen.hasStart()) {
            fetchFrom(session, chosen, wanted);
            return;
        }
        Dialogs.ask(
                desk,
                "Fetch from when?",
                List.of(Map.entry(
                        "The chosen window has no start. Fetch from (a date, a date and time, or 7d for so long ago)",
                        Formats.time(Fetch.fetchable(chosen, Instant.now()).from(), session.zone()))),
                "Fetch",
                typed -> {
                    TimeWindow window =
                            new TimeWindow(Times.parse(typed.get(0), session.zone(), Instant.now()), chosen.to());
                    fetchFrom(session, Fetch.fetchable(window, Instant.now()), wanted);
                });
    }

    /** Fetches what is new, asks nothing and shows nothing. It is skipped while another fetch runs. */
    void refresh(Session session, Consumer<InquestException> onError) {
        if (!isEditing.getAsBoolean() && !running.containsKey(session.source().name())) {
            start(
                    session,
                    "Refreshing",
                    work -> signIns.withoutBrowser(
                            () -> read(session, TimeWindow.ALL, Wanted.REFRESH, Consent.NEVER, work)),
                    outcomes -> reports.keep(session.source().name(), outcomes),
                    onError);
        }
    }

    void fetchLineage(Session session, String table) {
        startAttended(
                session,
                "Fetching the lineage of " + table,
                work -> {
                    try (Connector connector = signIns.open(session)) {
                        FeedReader reader = connector
                                .lineageOf(table)
                                .orElseThrow(() -> InquestException.input(
                                        "Databricks tells lineage only for a table named as catalog.schema.table."));
                        return newFetch(session, Consent.NEVER, work).lookUp(reader);
                    }
                },
                outcome -> desk.say("Fetched " + Formats.count(outcome.rows(), "edge") + " around " + outcome.scope()
                        + ": " + outcome.limit() + "."));
    }

    /** Runs beside a fetch, if there is one, since the user is waiting for it. */
    void ask(Session session, ConnectorRequest request) {
        SourceSpec source = session.source();
        Function<Work, Runnable> job = work -> whileUnderWay(() -> {
            try (Connector connector = signIns.open(session)) {
                signIns.signingIn(session, () -> {
                    connector.checkSignIn(work);
                    return connector;
                });
                return request.job().run(connector, new ConsentDialog(desk, work, false), work);
            }
        });
        signIns.withSecret(
                source,
                "",
                () -> request.start(session, job, failure -> {
                    request.onError().accept(failure);
                    if (failure.kind() != InquestException.Kind.CANCELLED && signIns.needsSecret(source)) {
                        signIns.withSecret(source, failure.getMessage(), () -> ask(session, request));
                    }
                }));
    }

    /** Blocks until cancelled fetches have ended. Quitting sooner would leave their remote statements running. */
    void awaitEnd() {
        try {
            if (underWay.writeLock().tryLock(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS)) {
                underWay.writeLock().unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void fetchFrom(Session session, TimeWindow window, Wanted wanted) {
        String source = session.source().name();
        startAttended(
                session,
                "Fetching " + source,
                work -> read(session, window, wanted, new ConsentDialog(desk, work), work),
                outcomes -> reports.tell(source, outcomes));
    }

    private <T> void startAttended(Session session, String title, Function<Work, T> job, Consumer<T> onDone) {
        SourceSpec source = session.source();
        if (running.containsKey(source.name())) {
            desk.say(source.name() + " is being fetched already. Wait for that, or cancel it in the status bar.");
            return;
        }
        signIns.withSecret(
                source,
                "",
                () -> start(session, title, job, onDone, failure -> {
                    if (failure.kind() == InquestException.Kind.CANCELLED) {
                        desk.say(
                                failure.getMessage() + " What is stored stays, and the next fetch goes on from there.");
                    } else if (signIns.needsSecret(source)) {
                        signIns.withSecret(
                                source, failure.getMessage(), () -> startAttended(session, title, job, onDone));
                    } else {
                        desk.fail(failure);
                    }
                }));
    }

    private <T> void start(
            Session session,
            String title,
            Function<Work, T> job,
            Consumer<T> onDone,
            Consumer<InquestException> onError) {
        String source = session.source().name();
        // The timer may have begun one while a secret was being typed.
        running.computeIfAbsent(
                source,
                idle -> desk.tasks()
                        .start(
                                title,
                                work -> whileUnderWay(() -> job.apply(work)),
                                result -> {
                                    running.remove(source);
                                    onDone.accept(result);
                                },
                                failure -> {
                                    running.remove(source);
                                    onError.accept(failure);
                                }));
    }

    private <T> T whileUnderWay(Supplier<T> job) {
        underWay.readLock().lock();
        try {
            return job.get();
        } finally {
            underWay.readLock().unlock();
        }
    }

    private List<FeedOutcome> read(Session session, TimeWindow window, Wanted wanted, Consent consent, Work work) {
        Instant now = Instant.now();
        TimeWindow asked = Fetch.fetchable(window, now);
        try (Connector connector = signIns.open(session)) {
            List<FeedReader> readers = signIns.signingIn(session, () -> wanted.readers(connector, consent, work));
            return wanted.applyTo(newFetch(session, consent, work), connector).run(readers, asked);
        }
    }

    private Fetch newFetch(Session session, Consent consent, Work work) {
        return new Fetch(
                session.store(),
                Instant.now(),
                consent,
                work,
                () -> desk.tasks().onUi(onRows));
    }
}
