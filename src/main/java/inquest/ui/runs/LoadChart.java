package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.text.Formats;
import inquest.ui.control.Desk;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** A cluster's CPU and memory over time, driver against workers. The pointer or the arrow keys read a point out. */
final class LoadChart extends VBox {
    private static final double PLOT = 64;
    private static final double TITLE = 18;
    private static final double LEFT = 38;
    private static final double RIGHT = 6;
    private static final double HEIGHT = 2 * (TITLE + PLOT + 8) + 14;
    private static final List<String> FIGURES = List.of("cpu", "memory");

    private final Desk desk;
    private final List<Row> points;
    private final Canvas canvas = new Canvas(0, HEIGHT);
    private final Label reading = Widgets.paragraph("", Styles.TEXT_MUTED);
    private int picked;

    /** {@code points} are those of {@link NodeViews#load}, and at least one. The fullest memory is picked first. */
    LoadChart(Desk desk, List<Row> points) {
        super(2);
        this.desk = desk;
        this.points = points;
        setId("load-chart");
        Pane holder = new Pane(canvas);
        canvas.setManaged(false);
        holder.setMinHeight(HEIGHT);
        holder.setFocusTraversable(true);
        holder.setAccessibleText("CPU and memory of the driver and the workers");
        holder.setOnMouseMoved(event -> pick(best(i -> -Math.abs(x(i) - event.getX()))));
        holder.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
                pick(picked + (event.getCode() == KeyCode.LEFT ? -1 : 1));
                event.consume();
            }
        });
        getChildren().addAll(holder, reading);
        pick(best(i -> Math.max(
                value(i, "driver_memory").orElse(0.0), value(i, "worker_memory").orElse(0.0))));
        holder.widthProperty().subscribe(width -> {
            canvas.setWidth(width.doubleValue());
            draw();
        });
        holder.focusedProperty().subscribe(this::draw);
        // Bound only while it is shown, so that the theme does not hold on to a closed pane.
        desk.theme().when(sceneProperty().isNotNull()).subscribe(this::draw);
    }

    private int best(IntToDoubleFunction score) {
        return IntStream.range(0, points.size())
                .boxed()
                .max(Comparator.comparingDouble(score::applyAsDouble))
                .orElseThrow();
    }

    private void pick(int index) {
        picked = Math.max(0, Math.min(index, points.size() - 1));
        reading.setText(Formats.minute(time(picked), desk.zone().get()) + ". CPU: " + pair("cpu") + ". Memory: "
                + pair("memory") + ".");
        draw();
    }

    private String pair(String figure) {
        return "driver "
                + value(picked, "driver_" + figure).map(Formats::percent).orElse("unknown") + ", workers "
                + value(picked, "worker_" + figure).map(Formats::percent).orElse("unknown");
    }

    private void draw() {
        GraphicsContext pen = canvas.getGraphicsContext2D();
        Theme theme = desk.theme().get();
        double right = canvas.getWidth() - RIGHT;
        pen.clearRect(0, 0, canvas.getWidth(), HEIGHT);
        pen.setFont(Font.font(11));
        for (String figure : FIGURES) {
            double top = TITLE + FIGURES.indexOf(figure) * (TITLE + PLOT + 8);
            pen.setLineWidth(1);
            pen.setStroke(theme.colour(Theme.Role.BORDER));
            pen.setFill(theme.colour(Theme.Role.MUTED));
            pen.setTextAlign(TextAlignment.RIGHT);
            for (int percent = 0; percent <= 100; percent += 50) {
                double y = top + PLOT * (100 - percent) / 100 + 0.5;
                pen.strokeLine(LEFT, y, right, y);
                pen.fillText(percent + "%", LEFT - 5, y + 4);
            }
            pen.setTextAlign(TextAlignment.LEFT);
            pen.fillText(figure.equals("cpu") ? "CPU, mean" : "Memory, fullest node", LEFT, top - 5);
            pen.setStroke(theme.colour(canvas.getParent().isFocused() ? Theme.Role.ACCENT : Theme.Role.MUTED));
            pen.strokeLine(x(picked), top, x(picked), top + PLOT);
            series(pen, "worker", figure, top, theme.colour(Theme.Role.ACCENT), right);
            pen.setLineDashes(4, 4);
            series(pen, "driver", figure, top, theme.colour(Theme.Role.WARNING), right - 84);
            pen.setLineDashes();
        }
        pen.setFill(theme.colour(Theme.Role.MUTED));
        pen.fillText(Formats.minute(time(0), desk.zone().get()), LEFT, HEIGHT - 4);
        pen.setTextAlign(TextAlignment.RIGHT);
        pen.fillText(Formats.minute(time(points.size() - 1), desk.zone().get()), right, HEIGHT - 4);
    }

    /** The line breaks where there are no rows, and a point on its own is a dot. */
    private void series(GraphicsContext pen, String role, String figure, double top, Color colour, double legendEnd) {
        String column = role + "_" + figure;
        pen.setStroke(colour);
        pen.setFill(colour);
        pen.setLineWidth(1.6);
        pen.strokeLine(legendEnd - 72, top - 9, legendEnd - 52, top - 9);
        pen.fillText(role.equals("driver") ? "driver" : "workers", legendEnd - 46, top - 5);
        pen.beginPath();
        for (int i = 0; i < points.size(); i++) {
            Optional<Double> value = value(i, column);
            if (value.isEmpty()) {
                continue;
            }
            double y = top + PLOT * (1 - Math.max(0, Math.min(1, value.get())));
            if (joins(i - 1, column)) {
                pen.lineTo(x(i), y);
            } else {
                pen.moveTo(x(i), y);
                if (!joins(i, column)) {
                    pen.fillOval(x(i) - 2, y - 2, 4, 4);
                }
            }
        }
        pen.stroke();
    }

    /** Whether a point and the next one are known, and one step apart. */
    private boolean joins(int index, String column) {
        return index >= 0
                && index + 1 < points.size()
                && value(index, column).isPresent()
                && value(index + 1, column).isPresent()
                && Duration.between(time(index), time(index + 1)).toMinutes()
                        <= points.get(index).number("step").orElseThrow();
    }

    private double x(int index) {
        double whole = Duration.between(time(0), time(points.size() - 1)).toMillis();
        double part = whole == 0 ? 0.5 : Duration.between(time(0), time(index)).toMillis() / whole;
        return LEFT + part * (canvas.getWidth() - LEFT - RIGHT);
    }

    private Instant time(int index) {
        return points.get(index).time("time").orElseThrow();
    }

    private Optional<Double> value(int index, String column) {
        return Optional.ofNullable((Double) points.get(index).get(column));
    }
}
