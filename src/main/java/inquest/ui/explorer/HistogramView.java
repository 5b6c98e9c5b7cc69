package inquest.ui.explorer;

import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Histogram;
import inquest.text.Formats;
import inquest.ui.control.Session;
import inquest.ui.control.Theme;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Stacked bars over time. Dragging across them, or clicking one, chooses that time. */
final class HistogramView extends Pane {
    private static final double AXIS = 16;
    private static final double MARGIN = 10;

    private record Shown(Histogram histogram, ChartLegend legend, OptionalDouble limit) {
        int size() {
            return histogram.bars().size();
        }
    }

    private final Session session;
    private final Consumer<TimeWindow> onChosen;
    private final double legendHeight;
    private final Canvas canvas = new Canvas();
    private @Nullable Shown shown;
    private int pressed = -1;
    private int hovered = -1;

    /** A tall one has room for the names of any series, and not just for statuses. */
    HistogramView(Session session, boolean isTall, Consumer<TimeWindow> onChosen) {
        this.session = session;
        this.onChosen = onChosen;
        legendHeight = 2 + (isTall ? 2 : 1) * ChartLegend.LINE;
        getChildren().add(canvas);
        getStyleClass().add("histogram");
        setAccessibleText("A chart over time. Drag to choose a time window and see what changed in it.");
        setMinSize(0, isTall ? 110 : 96);
        setPrefSize(0, isTall ? 170 : 96);
        canvas.setManaged(false);
        canvas.widthProperty().bind(widthProperty());
        canvas.heightProperty().bind(heightProperty());
        layoutBoundsProperty().subscribe(this::draw);
        setOnMouseMoved(event -> hover(barAt(event.getX())));
        setOnMouseDragged(event -> hover(barAt(event.getX())));
        setOnMouseExited(event -> hover(pressed < 0 ? -1 : hovered));
        setOnMousePressed(event -> pressed = event.getButton() == MouseButton.PRIMARY ? barAt(event.getX()) : -1);
        setOnMouseReleased(event -> choose(barAt(event.getX())));
    }

    /** A daily budget is drawn as the height at which bars would just use it up. */
    void show(Histogram histogram, Optional<BigDecimal> dailyBudget) {
        double days = histogram.step().toSeconds() / (double) Duration.ofDays(1).toSeconds();
        shown = new Shown(
                histogram,
                new ChartLegend(histogram),
                dailyBudget.stream()
                        .mapToDouble(budget -> budget.doubleValue() * days)
                        .findFirst());
        pressed = -1;
        hovered = -1;
        draw();
    }

    private void hover(int bar) {
        if (bar != hovered) {
            hovered = bar;
            draw();
        }
    }

    private void choose(int released) {
        if (shown != null && pressed >= 0 && !isBlank(shown.histogram())) {
            TimeWindow window = timeOf(shown.histogram(), Math.min(pressed, released), Math.max(pressed, released));
            pressed = -1;
            onChosen.accept(window);
        }
    }

    private static boolean isBlank(Histogram histogram) {
        return histogram.bars().stream().allMatch(Map::isEmpty);
    }

    private static TimeWindow timeOf(Histogram histogram, int first, int last) {
        return new TimeWindow(histogram.start(first), histogram.start(last + 1));
    }

    private int barAt(double x) {
        return Math.min((shown == null ? 0 : shown.size()) - 1, Math.max(0, (int) ((x - MARGIN) / barWidth())));
    }

    private double barWidth() {
        return (getWidth() - 2 * MARGIN) / Math.max(1, shown == null ? 1 : shown.size());
    }

    private void draw() {
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.clearRect(0, 0, getWidth(), getHeight());
        if (shown == null || getWidth() <= 2 * MARGIN) {
            return;
        }
        Histogram histogram = shown.histogram();
        Theme theme = session.desk().theme().get();
        pen.setFont(Font.font(11));
        pen.setTextAlign(TextAlignment.LEFT);
        if (isBlank(histogram)) {
            pen.setFill(theme.colour(Theme.Role.MUTED));
            pen.fillText(histogram.metric().label() + ": nothing to draw", MARGIN, getHeight() / 2);
            return;
        }
        double floor = getHeight() - AXIS;
        int first = pressed < 0 ? hovered : Math.min(pressed, hovered);
        int last = Math.max(pressed, hovered);
        if (hovered >= 0) {
            pen.setFill(theme.colour(Theme.Role.ACCENT).deriveColor(0, 1, 1, 0.18));
            pen.fillRect(
                    MARGIN + first * barWidth(), legendHeight, (last - first + 1) * barWidth(), floor - legendHeight);
        }
        drawBars(pen, theme, shown, floor);
        drawAxis(pen, theme, histogram, floor);
        shown.legend()
                .draw(
                        pen,
                        theme,
                        hovered < 0 ? histogram.bars() : histogram.bars().subList(first, last + 1),
                        hovered < 0
                                ? "up to " + histogram.format(furthest(histogram, 1)) + " per "
                                        + Formats.span(histogram.step())
                                : Formats.window(timeOf(histogram, first, last), session.zone()),
                        new Rectangle2D(MARGIN, 2, getWidth() - 2 * MARGIN, legendHeight - 2));
    }

    /** Negative amounts, such as credits, hang below the line of zero. */
    private void drawBars(GraphicsContext pen, Theme theme, Shown chart, double floor) {
        Histogram histogram = chart.histogram();
        double below = furthest(histogram, -1);
        double tallest = furthest(histogram, 1);
        // A budget far above the spend would flatten the bars, so it is then named at the top instead.
        double above = Math.max(tallest, Math.min(chart.limit().orElse(0), 3 * tallest));
        double scale = (floor - legendHeight - 4) / Math.max(Double.MIN_NORMAL, above + below);
        double zero = floor - below * scale;
        for (int bar = 0; bar < chart.size(); bar++) {
            double top = zero;
            double bottom = zero;
            for (String name : chart.legend().series()) {
                double amount = histogram.bars().get(bar).getOrDefault(name, 0.0);
                // One failure among thousands must still show. Money is drawn true to scale.
                double least = amount == 0 || histogram.metric().type() == Field.Type.MONEY ? 0 : 1.5;
                double height = Math.max(least, Math.abs(amount) * scale);
                top -= amount > 0 ? height : 0;
                pen.setFill(chart.legend().colour(theme, name));
                pen.fillRect(MARGIN + bar * barWidth(), amount > 0 ? top : bottom, Math.max(1, barWidth() - 1), height);
                bottom += amount < 0 ? height : 0;
            }
        }
        chart.limit().ifPresent(limit -> {
            String text = "budget: " + histogram.format(limit) + " per " + Formats.span(histogram.step());
            double y = zero - Math.min(limit, above) * scale;
            pen.setFill(theme.colour(Theme.Role.DANGER));
            for (double x = MARGIN; limit <= above && x < getWidth() - MARGIN - 5; x += 9) {
                pen.fillRect(x, y, 5, 1);
            }
            double baseLine = y - 14 < legendHeight ? y + 13 : y - 4;
            pen.setFill(theme.colour(Theme.Role.BACKGROUND).deriveColor(0, 1, 1, 0.85));
            String label = limit <= above ? text : text + ", far above";
            pen.fillRect(MARGIN, baseLine - 10, ChartLegend.widthOf(pen, label) + 4, 13);
            pen.setFill(theme.colour(Theme.Role.DANGER));
            pen.fillText(label, MARGIN + 2, baseLine);
        });
    }

    /** How far any bar reaches from zero, upwards for 1 and downwards for -1. */
    private static double furthest(Histogram histogram, int direction) {
        return histogram.bars().stream()
                .mapToDouble(bar -> bar.values().stream()
                        .mapToDouble(amount -> Math.max(0, amount * direction))
                        .sum())
                .max()
                .orElse(0);
    }

    private void drawAxis(GraphicsContext pen, Theme theme, Histogram histogram, double base) {
        pen.setFill(theme.colour(Theme.Role.BORDER));
        pen.fillRect(MARGIN, base, getWidth() - 2 * MARGIN, 1);
        Duration step = histogram.step();
        Duration span = step.multipliedBy(histogram.bars().size());
        String pattern = step.toMinutes() < 1
                ? "HH:mm:ss"
                : step.toDays() > 0 ? "uuuu-MM-dd" : span.toHours() <= 25 ? "HH:mm" : "MMM d HH:mm";
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(session.zone());
        int every = IntStream.of(1, 2, 4, 6, 12, 24, 48, 120)
                .filter(bars -> bars * barWidth() >= 96)
                .findFirst()
                .orElse(240);
        long offset = session.zone().getRules().getOffset(histogram.start(0)).getTotalSeconds();
        long firstBar = (histogram.start(0).getEpochSecond() + offset) / step.toSeconds();
        pen.setFill(theme.colour(Theme.Role.MUTED));
        for (int bar = 0; MARGIN + bar * barWidth() < getWidth() - 7 * pattern.length() - MARGIN; bar++) {
            if ((firstBar + bar) % every == 0) {
                pen.fillRect(MARGIN + bar * barWidth(), base, 1, 5);
                pen.fillText(format.format(histogram.start(bar)), MARGIN + bar * barWidth() + 3, getHeight() - 3);
            }
        }
    }
}
