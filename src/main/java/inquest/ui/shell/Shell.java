package inquest.ui.shell;

import inquest.question.Filter;
import inquest.ui.control.Action;
import inquest.ui.control.Desk;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import inquest.ui.source.Sources;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The window: it holds the bars, and the workspace of the open source between them. */
public final class Shell {
    private final Desk desk;
    private final Sources sources;
    private final BorderPane frame = new BorderPane();
    private final StackPane root = new StackPane(frame);
    private final Palette palette;
    private final TopBar topBar;
    private final BottomBar bottomBar;
    private @Nullable Workspace workspace;
    private String tab = Place.TRIAGE;

    public Shell(Desk desk) {
        this.desk = desk;
        sources = new Sources(desk, this::show);
        sources.setOnRows(() -> session().ifPresent(Session::checkForChanges));
        palette = new Palette(root, this::actions, this::searches);
        topBar = new TopBar(desk, sources, palette::open);
        bottomBar = new BottomBar(desk, sources.sent());
        frame.setTop(new VBox(topBar, topBar.banner()));
        frame.setBottom(bottomBar);
        root.getChildren().add(new NoticeBar(desk));
        root.addEventFilter(KeyEvent.KEY_PRESSED, this::runShortcut);
        root.addEventHandler(KeyEvent.KEY_TYPED, this::runBareKey);
        root.addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.getButton() == MouseButton.BACK && workspace != null) {
                workspace.back();
            }
        });
        acceptDroppedFiles();
    }

    /** Shows the window on a tab, and opens the named source, or else the last one used, or else the demo. */
    public void start(Optional<String> source, String firstTab) {
        tab = firstTab;
        Stage stage = desk.stage();
        Scene scene = new Scene(root);
        scene.getStylesheets()
                .add(Objects.requireNonNull(Shell.class.getResource("/ui/inquest.css"))
                        .toExternalForm());
        scene.getStylesheets().add(Sources.STYLE_SHEET);
        desk.theme().subscribe(theme -> Application.setUserAgentStylesheet(theme.styleSheet()));
        desk.theme().subscribe(this::refresh);
        stage.setScene(scene);
        stage.setTitle("Inquest");
        stage.focusedProperty().subscribe((old, focused) -> {
            if (focused && workspace != null) {
                workspace.session().checkForChanges();
            }
        });
        desk.zone().subscribe(this::refresh);
        WindowBounds.restore(stage, desk.settings());
        frame.setCenter(Widgets.emptyState("Opening…", List.of()));
        sources.openFirst(source);
        stage.show();
        // Some window managers ignore the size that a window asks for before it is shown.
        desk.tasks().onUi(() -> WindowBounds.restoreSize(stage, desk.settings()));
    }

    /** Saves the layout, stops all work and closes the store. It blocks, so call it once the window is gone. */
    public void stop() {
        WindowBounds.remember(desk.stage(), desk.settings());
        desk.tasks().cancelAll();
        sources.close();
        desk.settings().save();
    }

    /** The session of the open source, if one is open. */
    public Optional<Session> session() {
        return Optional.ofNullable(workspace).map(Workspace::session);
    }

    private void show(Optional<Sources.Opened> opened) {
        tab = workspace == null ? tab : workspace.here().tab();
        workspace = opened.map(source -> new Workspace(desk, source.spec(), source.store(), tab))
                .orElse(null);
        desk.stage()
                .setTitle(opened.map(source -> source.spec().name() + " – Inquest")
                        .orElse("Inquest"));
        topBar.show(Optional.ofNullable(workspace));
        bottomBar.show(session());
        frame.setCenter(
                workspace != null
                        ? workspace.root()
                        : Widgets.emptyState(
                                "No source is open",
                                List.of(
                                        "Connect to a warehouse, drop exported files on this window, or look at the demo."),
                                Widgets.flow(sources.actions().stream()
                                        .map(action ->
                                                Widgets.button(action.title(), Feather.CHEVRON_RIGHT, action.run()))
                                        .toList())));
    }

    private void refresh() {
        if (workspace != null) {
            workspace.refresh();
        }
    }

    private List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        if (workspace != null) {
            actions.addAll(workspace.actions());
        }
        actions.addAll(topBar.actions());
        actions.add(Action.of("Commands and shortcuts", "Shortcut+K", palette::open));
        actions.add(Action.of("Quit", "Shortcut+Q", desk.stage()::close));
        return actions;
    }

    /** What the palette offers for words that may not be a command. */
    private List<Action> searches(String words) {
        return session()
                .map(session -> List.of(
                        Action.of(
                                "Search SQL for “" + words + "”",
                                () -> session.open(Place.queries(Filter.quote(words)))),
                        Action.of(
                                "Search the audit trail for “" + words + "”",
                                () -> session.open(Place.audit(Filter.quote(words)))),
                        Action.of("Table page of “" + words + "”", () -> session.open(Place.catalog(words))),
                        Action.of("Lineage of “" + words + "”", () -> session.open(Place.lineage(words))),
                        Action.of(
                                "Triage “" + words + "”",
                                () -> session.open(Place.of(Place.TRIAGE).with(Place.FILTER, words)))))
                .orElse(List.of());
    }

    private void runShortcut(KeyEvent event) {
        boolean mayBeShortcut =
                event.isShortcutDown() || event.isAltDown() || event.getCode().isFunctionKey();
        if (mayBeShortcut && !event.getCode().isModifierKey() && !palette.isOpen()) {
            actions().stream()
                    .filter(action ->
                            action.keys().filter(keys -> keys.match(event)).isPresent())
                    .findFirst()
                    .ifPresent(action -> {
                        event.consume();
                        action.run().run();
                    });
        }
    }

    /** Text fields take the keys that are typed in them, so these arrive only from elsewhere. */
    private void runBareKey(KeyEvent event) {
        if (event.getCharacter().equals("/") && workspace != null) {
            workspace.focusSearch();
        } else if (event.getCharacter().equals("?")) {
            palette.open();
        }
    }

    private void acceptDroppedFiles() {
        root.addEventFilter(DragEvent.DRAG_OVER, event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                event.consume();
            }
        });
        root.addEventFilter(DragEvent.DRAG_DROPPED, event -> {
            if (event.getDragboard().hasFiles()) {
                importFiles(event.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .toList());
                event.setDropCompleted(true);
                event.consume();
            }
        });
    }

    /** What dropping files on the window does. */
    public void importFiles(List<Path> files) {
        sources.importFiles(files);
    }
}
