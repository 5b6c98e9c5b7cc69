package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.ingest.Demo;
import inquest.ingest.StoreLogs;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.runs.StagesView;
import inquest.source.logs.Log;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogStorage;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Desk;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A dialog that reads logs straight from their files, whatever the source. */
public final class LogViewer {
    private static final String LAST_PATH = "logs.path";

    private final Session session;
    private final TextField path = new TextField();
    private final LogTree tree = new LogTree(choice -> show(choice.title(), choice.files(), Optional.empty()));
    private final BorderPane content = new BorderPane();
    private final SplitPane split = new SplitPane(tree, content);
    private final BorderPane root = new BorderPane();
    private final HBox status = Widgets.row();
    private final Dialog<ButtonType> dialog;
    private Optional<LogPane> pane = Optional.empty();
    private Optional<Tasks.Running> running = Optional.empty();
    /** Tells the answer to the newest listing from older ones. */
    private int listings;

    private LogViewer(Session session) {
        this.session = session;
        Desk desk = session.desk();
        path.setId("log-path");
        path.setPromptText("A file or folder, /Volumes/… or dbfs:/…");
        path.setAccessibleText("Path of the logs");
        path.setOnAction(event -> {
            openTyped();
            event.consume();
        });
        HBox address = Widgets.row(
                Widgets.grow(path),
                Widgets.button("Open", Feather.ARROW_RIGHT, this::openTyped),
                Widgets.button("File…", Feather.FILE, () -> open(new FileChooser().showOpenDialog(window()))),
                Widgets.button("Folder…", Feather.FOLDER, () -> open(new DirectoryChooser().showDialog(window()))));
        status.setId("log-status");
        split.setDividerPositions(0.24);
        SplitPane.setResizableWithParent(tree, false);
        content.setId("log-content");
        content.setMinWidth(0);
        root.setId("log-viewer");
        root.setTop(new VBox(6, address, status));
        root.setPrefSize(desk.stage().getWidth() - 60, desk.stage().getHeight() - 130);
        root.getStylesheets()
                .add(Objects.requireNonNull(LogViewer.class.getResource("/ui/logs.css"))
                        .toExternalForm());
        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> pane.ifPresent(open -> open.shortcut(event)));
        dialog = Dialogs.create(desk, "Logs", root, Dialogs.CLOSE);
        dialog.setOnHidden(event -> clear());
        dialog.show();
    }

    /** What the Runs tab offers. */
    public static Action action(Session session) {
        return Action.of("Open logs…", () -> {
            LogViewer viewer = new LogViewer(session);
            viewer.path.setText(
                    session.source().kind() == SourceSpec.Kind.DEMO
                            ? Demo.LOGS
                            : session.desk().settings().get(LAST_PATH).orElse(""));
            viewer.root.setCenter(Widgets.emptyState(
                    "Open a log, or a cluster's folder of logs",
                    List.of(
                            "It may be on this machine, in a Unity Catalog volume or in DBFS. Rotated and gzipped files"
                                    + " are read in the order of time.",
                            LogAddress.DELIVERY)));
            session.tasks().onUi(viewer.path::requestFocus);
        });
    }

    public static void open(Session session, LogAddress address) {
        new LogViewer(session).list(address, Optional.empty());
    }

    static void open(Session session, LogAddress address, LogMark mark) {
        new LogViewer(session).list(address, Optional.of(mark));
    }

    private Window window() {
        return root.getScene().getWindow();
    }

    private void open(@Nullable File chosen) {
        if (chosen != null) {
            path.setText(chosen.getPath());
            openTyped();
        }
    }

    private void openTyped() {
        if (!path.getText().isBlank()) {
            LogAddress address = LogAddress.of(path.getText());
            if (!address.path().startsWith(Demo.LOGS)) {
                session.desk().settings().put(LAST_PATH, address.path());
            }
            list(address, Optional.empty());
        }
    }

    private void list(LogAddress address, Optional<LogMark> mark) {
        clear();
        int listing = listings;
        path.setText(address.path());
        root.setCenter(null);
        LogFinder.list(
                session,
                address,
                this::showProgress,
                found -> {
                    if (listing == listings) {
                        listed(found, mark);
                    }
                },
                failure -> {
                    if (listing == listings) {
                        refused(address, failure);
                    }
                });
    }

    private void listed(LogStorage.Found found, Optional<LogMark> mark) {
        say(found.isWhole() ? "" : "Not all files could be listed. Open a folder further down for the rest.");
        List<Log> logs = Log.among(found.files());
        if (logs.isEmpty()) {
            root.setCenter(Widgets.emptyState("This folder holds no files", List.of(LogAddress.DELIVERY)));
            return;
        }
        tree.list(logs);
        root.setCenter(split);
        int position = IntStream.range(0, logs.size())
                .filter(i -> mark.filter(wanted -> logs.get(i).includes(wanted.path()))
                        .isPresent())
                .findFirst()
                .orElse(0);
        Log log = logs.get(position);
        List<LogFile> near = mark.flatMap(LogMark::time)
                .filter(time -> log.size() > Log.QUICKLY_READ)
                .map(time -> log.during(new TimeWindow(time, time.plusSeconds(1))))
                .filter(parts -> !parts.isEmpty())
                .orElse(log.parts());
        if (near.equals(log.parts())) {
            tree.mark(position);
        }
        show(log.name().title(), near, mark);
        // A split pane puts its items into the scene only once it has a skin.
        root.applyCss();
        pane.ifPresent(LogPane::focusRecords);
    }

    private void refused(LogAddress address, InquestException failure) {
        say("");
        VBox state = Widgets.emptyState("These logs cannot be opened", List.of(failure.getMessage()));
        if (address.isInCloud() || (address.isInWorkspace() && !LogFinder.reaches(session, address))) {
            state.getChildren()
                    .add(SqlView.toCopy(
                            session.desk(), "Copy them to this machine, and open the copy", address.copyCommand()));
        }
        root.setCenter(state);
    }

    private void show(String title, List<LogFile> files, Optional<LogMark> mark) {
        pane.ifPresent(LogPane::close);
        boolean isEventLog = files.get(0).name().isEventLog();
        String span = files.size() == 1
                ? files.get(0).fileName()
                : files.get(0).fileName() + " to " + files.get(files.size() - 1).fileName();
        HBox heading = Widgets.row(
                Widgets.label(title, Styles.TEXT_BOLD),
                Widgets.label(span.equals(title) ? "" : span, Styles.TEXT_MUTED),
                Widgets.spacer());
        if (Set.of(SourceSpec.Kind.DATABRICKS, SourceSpec.Kind.FILES)
                .contains(session.source().kind())) {
            heading.getChildren()
                    .add(Widgets.link(
                            isEventLog ? "Store its stages" : "Store its records", () -> store(files, isEventLog)));
        }
        content.setTop(heading);
        pane = isEventLog ? Optional.empty() : Optional.of(new LogPane(session, files, mark, this::run));
        content.setCenter(pane.map(Node.class::cast).orElseGet(this::eventLog));
    }

    private Node eventLog() {
        return Widgets.emptyState(
                "This is a Spark event log",
                List.of("Once it is stored, its stages are in the Runs tab, with their longest and median task."),
                Widgets.button("Show the stored stages", Feather.ARROW_RIGHT, () -> {
                    dialog.close();
                    session.open(Place.ofView(StagesView.NAME_OF_VIEW), Period.ALL);
                }));
    }

    private void store(List<LogFile> files, boolean isEventLog) {
        run(new LogPane.Job("Storing", work -> {
            long added = StoreLogs.run(session.store(), files, work);
            session.checkForChanges();
            return "Stored " + Formats.count(added, isEventLog ? "new stage" : "new record") + " in "
                    + session.source().name() + ".";
        }));
    }

    private void run(LogPane.Job job) {
        if (running.isEmpty()) {
            showProgress(
                    session.tasks().start(job.title(), job.work(), this::say, failure -> say(failure.getMessage())));
        }
    }

    private void showProgress(Tasks.Running started) {
        running = Optional.of(started);
        Label message = Widgets.label("", Styles.TEXT_MUTED);
        message.textProperty().bind(started.message());
        ProgressBar bar = new ProgressBar();
        bar.progressProperty().bind(started.fraction());
        status.getChildren().setAll(bar, message, Widgets.link("Cancel", started::cancel));
    }

    private void say(String sentence) {
        running = Optional.empty();
        status.getChildren().setAll(sentence.isEmpty() ? List.of() : List.of(Widgets.paragraph(sentence)));
    }

    private void clear() {
        listings++;
        running.ifPresent(Tasks.Running::cancel);
        say("");
        pane.ifPresent(LogPane::close);
        pane = Optional.empty();
    }
}
