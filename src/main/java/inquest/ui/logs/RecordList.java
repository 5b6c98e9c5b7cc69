package inquest.ui.logs;

import inquest.source.logs.Level;
import inquest.source.logs.LogRecord;
import inquest.text.Formats;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A log's records, one a line. It scrolls by itself, since a list view keeps something for each of its rows. */
final class RecordList extends BorderPane {
    private static final int ROW_HEIGHT = 20;
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");
    private static final PseudoClass WARNING = PseudoClass.getPseudoClass("warning");

    private final LogReading reading;
    private final ZoneId zone;
    private final VBox lines = new VBox();
    private final ScrollBar bar = new ScrollBar();
    private boolean isDrawing;
    private double scrolled;

    RecordList(LogReading reading, ZoneId zone) {
        this.reading = reading;
        this.zone = zone;
        setId("log-records");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT);
        setMinSize(0, 3 * ROW_HEIGHT);
        lines.setMinSize(0, 0);
        lines.setPrefSize(0, 0);
        bar.setOrientation(Orientation.VERTICAL);
        setCenter(lines);
        setRight(bar);
        bar.valueProperty().subscribe((old, value) -> {
            if (!isDrawing) {
                reading.scrollTo(Math.round(value.doubleValue()));
            }
        });
        heightProperty().subscribe((old, height) -> reading.setHeight(height.intValue() / ROW_HEIGHT));
        lines.setOnScroll(event -> {
            // A touchpad moves by less than a row at a time.
            scrolled -= event.getDeltaY() / 13;
            reading.scrollTo(reading.top() + (long) scrolled);
            scrolled %= 1;
        });
        lines.setOnMousePressed(event -> {
            requestFocus();
            reading.select(reading.firstRow() + (int) event.getY() / ROW_HEIGHT);
        });
        addEventHandler(KeyEvent.KEY_PRESSED, this::steer);
    }

    void draw() {
        List<LogReading.Shown> rows = reading.rows();
        int count = Math.min(rows.size(), reading.height());
        while (lines.getChildren().size() < count) {
            lines.getChildren().add(new Line());
        }
        lines.getChildren().remove(count, lines.getChildren().size());
        for (int i = 0; i < count; i++) {
            ((Line) lines.getChildren().get(i)).show(rows.get(i), reading.firstRow() + i == reading.selected());
        }
        long size = reading.matches().size();
        isDrawing = true;
        bar.setMax((double) Math.max(0, size - reading.height()));
        bar.setVisibleAmount(bar.getMax() * Math.max(0.04, (double) reading.height() / Math.max(1, size)));
        bar.setBlockIncrement(reading.height());
        bar.setValue((double) reading.top());
        bar.setVisible(bar.getMax() > 0);
        isDrawing = false;
        setAccessibleText(reading.chosen()
                .map(shown -> shown.record().level() + " " + shown.summary())
                .orElse("The records of the log"));
    }

    private void steer(KeyEvent event) {
        long from = reading.selected() < 0 ? reading.top() - 1 : reading.selected();
        switch (event.getCode()) {
            case DOWN -> reading.select(from + 1);
            case UP -> reading.select(from - 1);
            case PAGE_DOWN -> reading.select(from + reading.height());
            case PAGE_UP -> reading.select(from - reading.height());
            case HOME -> reading.select(0);
            case END -> reading.goToEnd();
            case E -> reading.goToError(!event.isShiftDown());
            default -> {
                return;
            }
        }
        event.consume();
    }

    private final class Line extends HBox {
        private final Label time = Widgets.label("", "log-time");
        private final Label level = Widgets.label("", "log-level");
        private final Label text = Widgets.grow(new Label());
        private final Label more = Widgets.label("", "log-more");

        Line() {
            getStyleClass().add("log-line");
            setMinHeight(ROW_HEIGHT);
            setMaxHeight(ROW_HEIGHT);
            text.setMaxWidth(Double.MAX_VALUE);
            more.setMinWidth(USE_PREF_SIZE);
            getChildren().addAll(time, level, text, more);
        }

        void show(LogReading.Shown shown, boolean isSelected) {
            LogRecord record = shown.record();
            time.setText(record.time().map(known -> Formats.time(known, zone)).orElse(""));
            level.setText(record.level() == Level.NONE ? "" : record.level().name());
            text.setText(shown.summary());
            more.setText(shown.lines() > 1 ? Formats.count(shown.lines(), "line") : record.isCut() ? "cut" : "");
            pseudoClassStateChanged(SELECTED, isSelected);
            pseudoClassStateChanged(DANGER, record.isError());
            pseudoClassStateChanged(WARNING, record.level() == Level.WARN);
        }
    }
}
