package inquest.ui.control;

import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.ingest.CatalogService;
import inquest.ingest.Demo;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.question.Filter;
import inquest.source.ConsoleLinks;
import inquest.store.Db;
import inquest.store.Store;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;

/** An open source, with the time window and the history of places that its screens share. Use it on the UI thread. */
public final class Session {
    /** Moves between places. The shell is the only one. */
    public interface Navigator {
        void go(Place place, Period period);

        Place here();
    }

    private final Desk desk;
    private final SourceSpec source;
    private final Store store;
    private final Navigator navigator;
    private final ObjectProperty<Period> period;
    private final LongProperty changes = new SimpleLongProperty();
    private final AtomicLong revision = new AtomicLong(-1);
    private Consumer<ConnectorRequest> asker =
            request -> request.onError().accept(InquestException.input("This source is not connected to a warehouse."));
    private Consumer<String> lineageFetcher = table -> {};
    private BiConsumer<Set<Topic>, TimeWindow> topicFetcher = (topics, window) -> {};

    public Session(Desk desk, SourceSpec source, Store store, Navigator navigator) {
        this.desk = desk;
        this.source = source;
        this.store = store;
        this.navigator = navigator;
        period = new SimpleObjectProperty<>(hasWarehouse() ? Period.DAY : Period.ALL);
    }

    public Desk desk() {
        return desk;
    }

    public Tasks tasks() {
        return desk.tasks();
    }

    public SourceSpec source() {
        return source;
    }

    public Store store() {
        return store;
    }

    public ConsoleLinks links() {
        return new ConsoleLinks(source);
    }

    public ZoneId zone() {
        return desk.zone().get();
    }

    /** Change it with {@link #open(Place, Period)}, so that Back undoes the change. */
    public ObjectProperty<Period> period() {
        return period;
    }

    public TimeWindow window() {
        return period.get().window(Instant.now());
    }

    /** Rises whenever the stored rows are found to have changed. */
    public ReadOnlyLongProperty changes() {
        return changes;
    }

    /** Reads the store; call it off the UI thread. A write by anyone since the last read raises {@link #changes}. */
    public <T> T read(Work work, Function<Db, T> use) {
        return store.read(work, db -> {
            long seen = Store.revision(db);
            long before = revision.getAndAccumulate(seen, Math::max);
            if (before >= 0 && seen > before) {
                tasks().onUi(this::markChanged);
            }
            return use.apply(db);
        });
    }

    /** Reads the source's prices anew, since the command line may have changed them; call it off the UI thread. */
    public Book book(Work work) {
        Prices prices = Prices.of(desk.home(), source.name());
        return read(work, db -> Book.read(db, prices));
    }

    /** For a change outside the store that alters answers, such as a price. */
    public void markChanged() {
        changes.set(changes.get() + 1);
    }

    /** Looks whether the stored rows have changed. Safe on any thread. */
    public void checkForChanges() {
        tasks().run(work -> read(work, db -> true), checked -> {});
    }

    /** For a live Databricks source, what fetches the lineage around one table. Its rows raise {@link #changes}. */
    public Optional<Consumer<String>> fetchLineage() {
        return source.kind() == SourceSpec.Kind.DATABRICKS
                ? Optional.of(table -> lineageFetcher.accept(table))
                : Optional.empty();
    }

    /** Screens may be built before the source's connection is. */
    public void setLineageFetcher(Consumer<String> fetcher) {
        lineageFetcher = fetcher;
    }

    /** For a live source, what fetches a window of some topics, those on request included. */
    public Optional<BiConsumer<Set<Topic>, TimeWindow>> fetchTopics() {
        return source.isLive()
                ? Optional.of((topics, window) -> topicFetcher.accept(topics, window))
                : Optional.empty();
    }

    public void setTopicFetcher(BiConsumer<Set<Topic>, TimeWindow> fetcher) {
        topicFetcher = fetcher;
    }

    /** Whether there is a warehouse, or a demo's stand-in for one, to {@link #askCatalog ask}. */
    public boolean hasWarehouse() {
        return source.isLive() || source.kind() == SourceSpec.Kind.DEMO;
    }

    public void askCatalog(CatalogRequest request) {
        ConnectorRequest live = request.on(store);
        if (source.isLive()) {
            ask(live);
        } else {
            live.start(
                    this,
                    work -> request.job().apply(new CatalogService(store, Demo.catalog(source), Instant.now(), work)),
                    request.onError());
        }
    }

    /** Runs a job with a live source's connector, beside any fetch. It asks for a secret or for consent as needed. */
    public void ask(ConnectorRequest request) {
        asker.accept(request);
    }

    public void setAsker(Consumer<ConnectorRequest> asker) {
        this.asker = asker;
    }

    /** Goes to a place, keeping the time window. */
    public void open(Place place) {
        navigator.go(place, period.get());
    }

    public void open(Place place, Period other) {
        navigator.go(place, other);
    }

    public void choose(Period other) {
        navigator.go(navigator.here(), other);
    }

    /** Opens one statement, widening the window to all stored time if it may lie outside. */
    public void openStatement(String id, Optional<Instant> time) {
        openRow(Place.queries(Filter.term("id", id)), time);
    }

    /** As {@link #openStatement}, for an audit event. */
    public void openEvent(String id, Optional<Instant> time) {
        openRow(Place.audit(Filter.term("id", id)), time);
    }

    /** Opens the first row of a place, in all stored time if it may lie outside the window. */
    public void openRow(Place rows, Optional<Instant> time) {
        open(rows.with(Place.SELECT, "first"), time.filter(window()::contains).isPresent() ? period.get() : Period.ALL);
    }
}
