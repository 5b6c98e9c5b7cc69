package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.logs.Level;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogMatches;
import inquest.source.logs.LogRecord;
import inquest.store.PrivateFiles;
import inquest.text.Formats;
import inquest.text.Times;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import java.io.File;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** One open log: its tools, its records and the selected one in full. */
final class LogPane extends VBox {
    private static final Map<String, Level> LEVELS = Map.of(
            "All levels",
            Level.NONE,
            "Info and above",
            Level.INFO,
            "Warnings and errors",
            Level.WARN,
            "Errors",
            Level.ERROR);

    private final Session session;
    private final LogReading reading;
    private final RecordList list;
    private final ComboBox<String> level = new ComboBox<>();
    private final TextField search = new TextField();
    private final TextField time = new TextField();
    private final Label count = Widgets.label("", "match-count");
    private final Label remarks = Widgets.paragraph("", "remark");
    private final Label doing = Widgets.label("", Styles.TEXT_MUTED);
    private final ProgressBar progress = new ProgressBar(0);
    private final HBox busy;
    private final VBox detail = new VBox(6);
    private final Consumer<Job> jobs;
    private Optional<LogRecord> detailed = Optional.empty();
    private boolean isBuilt;

    /** Long work beside the reading, which returns a sentence on how it went. */
    record Job(String title, Function<Work, String> work) {}

    LogPane(Session session, List<LogFile> files, Optional<LogMark> mark, Consumer<Job> jobs) {
        super(6);
        this.session = session;
        this.jobs = jobs;
        reading = new LogReading(session.tasks(), files, session.store().scratch(), this::draw);
        list = new RecordList(reading, session.zone());
        busy = Widgets.row(progress, doing, Widgets.link("Stop", reading::stop));
        count.setId("log-count");
        remarks.setId("log-remarks");
        detail.setId("log-detail");
        detail.setMinHeight(0);
        SplitPane split = new SplitPane(list, detail);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.58);
        getChildren().addAll(tools(), Widgets.row(count, Widgets.spacer(), busy), remarks, Widgets.grow(split));
        list.addEventHandler(KeyEvent.KEY_PRESSED, this::steer);
        list.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (event.getCharacter().equals("/")) {
                search.requestFocus();
            }
        });
        showDetail();
        isBuilt = true;
        mark.ifPresent(reading::goTo);
        draw();
    }

    void focusRecords() {
        list.requestFocus();
    }

    void close() {
        reading.close();
    }

    /** The keys that work anywhere in the viewer. */
    void shortcut(KeyEvent event) {
        if (event.getCode() == KeyCode.F8) {
            reading.goToError(!event.isShiftDown());
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.F) {
            search.requestFocus();
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.G) {
            time.requestFocus();
        } else {
            return;
        }
        event.consume();
    }

    /** What happens once a file is chosen. */
    void save(Path file) {
        LogMatches matches = reading.matches();
        String partly = reading.isBusy() ? " The log had not been read to its end." : "";
        jobs.accept(new Job("Saving", work -> {
            AtomicLong saved = new AtomicLong();
            PrivateFiles.replace(file, draft -> {
                try (Writer out = Files.newBufferedWriter(draft)) {
                    saved.set(matches.writeMasked(out, work));
                }
            });
            return "Saved " + Formats.count(saved.get(), "record") + " to " + file + ", with secrets masked." + partly;
        }));
    }

    private Node tools() {
        level.setId("log-level");
        level.setAccessibleText("Level");
        level.getItems()
                .setAll(LEVELS.keySet().stream()
                        .sorted(Comparator.comparing(LEVELS::get))
                        .toList());
        level.getSelectionModel().selectFirst();
        level.setMinWidth(USE_PREF_SIZE);
        level.setOnAction(event -> filter());
        prepare(search, "log-search", "Search (Ctrl+F)", this::filter);
        prepare(time, "log-time", "Go to time (Ctrl+G)", this::goToTime);
        time.setPrefColumnCount(11);
        Button next = Widgets.button("Next error", Feather.CHEVRON_DOWN, () -> reading.goToError(true));
        next.setTooltip(new Tooltip("E or F8"));
        return Widgets.row(
                level,
                Widgets.grow(search),
                time,
                next,
                Widgets.iconButton(
                        "Previous error (Shift+E or Shift+F8)", Feather.CHEVRON_UP, () -> reading.goToError(false)),
                Widgets.iconButton("Go to the end (End)", Feather.CHEVRONS_DOWN, reading::goToEnd),
                Widgets.iconButton("Save the matching records, with secrets masked…", Feather.DOWNLOAD, this::save));
    }

    private void prepare(TextField field, String id, String prompt, Runnable onEnter) {
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.setOnAction(event -> {
            onEnter.run();
            event.consume();
        });
    }

    private void filter() {
        reading.filter(Objects.requireNonNull(LEVELS.get(level.getValue())), search.getText());
        if (search.isFocused()) {
            focusRecords();
        }
    }

    /** A time of day is on the day of the records in view. */
    private void goToTime() {
        String typed = time.getText().strip();
        Instant near = Stream.concat(reading.chosen().stream(), reading.rows().stream())
                .flatMap(shown -> shown.record().time().stream())
                .findFirst()
                .orElseGet(Instant::now);
        String day = typed.matches("\\d\\d?:.*")
                ? LocalDate.ofInstant(near, session.zone()) + (typed.charAt(1) == ':' ? " 0" : " ")
                : "";
        try {
            reading.goTo(Times.parse(day + typed, session.zone(), Instant.now()));
            focusRecords();
        } catch (InquestException e) {
            say(List.of("\"" + typed + "\" is not a time. Write 14:05, 14:05:30 or 2026-03-25 14:05."));
        }
    }

    private void steer(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER) {
            showInContext();
            event.consume();
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
            detailed.ifPresent(record -> session.desk().copy(record.text()));
            event.consume();
        }
    }

    private void showInContext() {
        if (isFiltered()) {
            search.clear();
            level.setOnAction(null);
            level.getSelectionModel().selectFirst();
            level.setOnAction(event -> filter());
            filter();
            focusRecords();
        }
    }

    private boolean isFiltered() {
        return !search.getText().isEmpty() || level.getSelectionModel().getSelectedIndex() > 0;
    }

    private void save() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Save the matching records");
        chooser.setInitialFileName("records.log");
        File file = chooser.showSaveDialog(getScene().getWindow());
        if (file != null) {
            save(file.toPath());
        }
    }

    private void draw() {
        if (!isBuilt) {
            return;
        }
        list.draw();
        count.setText(reading.count());
        busy.setVisible(reading.isBusy());
        doing.setText(reading.progress());
        progress.setProgress(Math.max(0, reading.fractionDone()));
        say(reading.remarks());
        Optional<LogRecord> chosen = reading.chosen().map(LogReading.Shown::record);
        if (!chosen.equals(detailed)) {
            detailed = chosen;
            showDetail();
        }
    }

    private void say(List<String> sentences) {
        remarks.setText(String.join(" ", sentences));
        Widgets.showIf(remarks, !sentences.isEmpty());
    }

    private void showDetail() {
        detail.getChildren().clear();
        if (reading.chosen().isEmpty()) {
            detail.getChildren()
                    .add(Widgets.paragraph(
                            "Select a record to see all of it. E goes to the next error, and Shift+E to the one before.",
                            Styles.TEXT_MUTED));
            return;
        }
        LogReading.Shown shown = reading.chosen().get();
        LogRecord record = shown.record();
        HBox heading = Widgets.row(
                Widgets.label(record.file().fileName() + ", line " + Formats.count(record.line()), "section-title"),
                Widgets.tinyButton(
                        "Copy the record, with secrets masked",
                        Feather.COPY,
                        () -> session.desk().copy(record.text())));
        if (isFiltered()) {
            heading.getChildren().add(Widgets.link("Show among all records (Enter)", this::showInContext));
        }
        detail.getChildren().add(heading);
        shown.cause().ifPresent(cause -> detail.getChildren().add(RootCause.of(session.desk(), cause)));
        if (record.isCut()) {
            detail.getChildren().add(Widgets.paragraph(LogRecord.CUT, "remark"));
        }
        SqlView text = SqlView.plain(session.desk(), record.text(), 0);
        text.setMinHeight(0);
        detail.getChildren().add(Widgets.grow(text));
    }
}
