package inquest.ui.source;

import inquest.ingest.Demo;
import inquest.ingest.FreshDemo;
import inquest.ingest.Import;
import inquest.ingest.ImportOutcome;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.store.Store;
import inquest.ui.control.Action;
import inquest.ui.control.Desk;
import inquest.ui.control.Session;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.stage.FileChooser;

/** Opens sources and adds new ones. Use it on the UI thread. */
public final class Sources {
    /** A source with its store. */
    public record Opened(SourceSpec spec, Store store) {}

    public static final String STYLE_SHEET =
            Objects.requireNonNull(Sources.class.getResource("/ui/source.css")).toExternalForm();

    private static final String LAST_SOURCE = "source";

    private final Desk desk;
    private final Consumer<Optional<Opened>> onOpen;

    /** Kept until the window closes, since a fetch or an export may outlast a switch. Idle, a store holds no lock. */
    private final Map<String, Store> stores = new ConcurrentHashMap<>();

    private final Fetches fetches;
    private final Connections connections;
    private List<String> names = List.of();
    private Optional<Opened> current = Optional.empty();
    private Runnable onRows = () -> {};

    public Sources(Desk desk, Consumer<Optional<Opened>> onOpen) {
        this.desk = desk;
        this.onOpen = onOpen;
        fetches = new Fetches(desk, () -> onRows.run());
        connections = new Connections(desk, fetches, this::store, this::open);
    }

    /** {@code listener} hears when the open source may have new rows. */
    public void setOnRows(Runnable listener) {
        onRows = listener;
    }

    /** Opens the named source, or else the last one used, or else any, or else the demo. */
    public void openFirst(Optional<String> named) {
        Optional<String> last = desk.settings().get(LAST_SOURCE);
        desk.tasks().run(work -> desk.home().sourceNames(), found -> {
            names = found;
            named.or(() -> last.filter(found::contains))
                    .or(() -> found.stream().findFirst())
                    .ifPresentOrElse(this::open, () -> openDemo(Platform.DATABRICKS));
        });
    }

    public void open(String name) {
        load("Opening " + name, work -> {
            SourceSpec spec = desk.home()
                    .find(name)
                    .orElseThrow(() -> InquestException.input("No source is called " + name + "."));
            return Arrays.stream(Platform.values())
                    .filter(platform -> spec.kind() == SourceSpec.Kind.DEMO
                            && Demo.sourceName(platform).equals(name)
                            && !stores.containsKey(name))
                    .findFirst()
                    .map(platform -> FreshDemo.ensure(desk.home(), platform, Instant.now(), work))
                    .orElse(spec);
        });
    }

    /** An action for each other source. */
    public List<Action> switches() {
        return names.stream()
                .filter(name ->
                        current.filter(open -> open.spec().name().equals(name)).isEmpty())
                .map(name -> Action.of("Open " + name, () -> open(name)))
                .toList();
    }

    public List<Action> waysToConnect() {
        return connections.ways();
    }

    /** The controls for fetching into a session's source, if it is a live one. */
    public Optional<FetchControls> fetchControls(Session session) {
        return Optional.of(session.source())
                .filter(SourceSpec::isLive)
                .map(source -> new FetchControls(session, fetches, connections.edit(source)));
    }

    public SentLog sent() {
        return fetches.sent();
    }

    /** The ways to add a source, or to change the open one. */
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>(waysToConnect());
        current.map(Opened::spec)
                .filter(SourceSpec::isLive)
                .map(connections::edit)
                .ifPresent(actions::add);
        actions.add(Action.of("Import files…", "Shortcut+O", this::chooseFiles));
        for (Platform platform : Platform.values()) {
            if (!names.contains(Demo.sourceName(platform))) {
                actions.add(Action.of("Open the " + platform.title() + " demo", () -> openDemo(platform)));
            }
        }
        return actions;
    }

    /** Files go into the open source if it is made of files, and else into the usual one. A snapshot gets its own. */
    public void importFiles(List<Path> files) {
        importFiles(files, Optional.empty());
    }

    private void importFiles(List<Path> files, Optional<String> location) {
        Optional<String> target = current.map(Opened::spec)
                .filter(spec -> spec.kind() == SourceSpec.Kind.FILES)
                .map(SourceSpec::name);
        Import.Request request =
                new Import.Request(files, Optional.empty(), target.orElse(Import.DEFAULT_SOURCE), location);
        desk.tasks()
                .start(
                        "Importing",
                        work -> Import.run(desk.home(), Map.copyOf(stores), request, work, outcome -> {}),
                        outcomes -> {
                            outcomes.stream()
                                    .flatMap(outcome -> outcome instanceof ImportOutcome.Imported imported
                                            ? Stream.of(imported.source())
                                            : Stream.empty())
                                    .findFirst()
                                    .ifPresent(name -> {
                                        if (target.filter(name::equals).isPresent()) {
                                            onRows.run();
                                        } else {
                                            open(name);
                                        }
                                    });
                            ImportReport.show(
                                    desk, outcomes, (again, chosen) -> importFiles(again, Optional.of(chosen)));
                        });
    }

    /** Blocks until the stores are closed. */
    public void close() {
        fetches.awaitEnd();
        stores.values().forEach(Store::close);
    }

    private void chooseFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Import exported files, or open a snapshot");
        List<File> files = chooser.showOpenMultipleDialog(desk.stage());
        if (files != null) {
            importFiles(files.stream().map(File::toPath).toList());
        }
    }

    private void openDemo(Platform platform) {
        load("Writing the demo", work -> FreshDemo.ensure(desk.home(), platform, Instant.now(), work));
    }

    private void load(String doing, Function<Work, SourceSpec> prepare) {
        desk.tasks()
                .start(
                        doing,
                        work -> {
                            SourceSpec spec = prepare.apply(work);
                            Store store = store(spec.name());
                            store.read(work, Store::revision);
                            return Map.entry(
                                    new Opened(spec, store), desk.home().sourceNames());
                        },
                        opened -> {
                            names = opened.getValue();
                            current = Optional.of(opened.getKey());
                            desk.settings()
                                    .put(LAST_SOURCE, opened.getKey().spec().name());
                            onOpen.accept(current);
                        },
                        failure -> {
                            desk.fail(failure);
                            if (current.isEmpty()) {
                                onOpen.accept(current);
                            }
                        });
    }

    private Store store(String name) {
        return stores.computeIfAbsent(name, desk.home()::open);
    }
}
