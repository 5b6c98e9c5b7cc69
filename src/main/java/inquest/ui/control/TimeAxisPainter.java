package inquest.ui.control;

import inquest.model.TimeWindow;
import inquest.text.Formats;
import inquest.ui.control.TimeAxis.Bar;
import inquest.ui.control.TimeAxis.Lane;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Where the parts of a {@link TimeAxis} lie, and how they look. {@code lanes} are those in view. */
record TimeAxisPainter(
        GraphicsContext pen, Theme theme, ZoneId zone, List<Lane> lanes, TimeWindow window, double width) {
    static final double HEAD = 20;
    static final double LANE = 18;

    private static final double FOOT = 18;
    private static final double MARGIN = 10;
    private static final double BAR = 12;
    private static final Font FONT = Font.font(11);

    /** How far beside a bar a click still hits it. */
    private static final double REACH = 4;

    private static final List<Long> TICK_SECONDS = List.of(
            1L,
            5L,
            15L,
            30L,
            60L,
            120L,
            300L,
            600L,
            900L,
            1_800L,
            3_600L,
            7_200L,
            10_800L,
            21_600L,
            43_200L,
            86_400L,
            172_800L,
            604_800L,
            1_209_600L,
            2_592_000L,
            7_776_000L,
            31_536_000L);

    static double heightFor(int lanes) {
        return HEAD + lanes * LANE + FOOT;
    }

    /** A bar that is not a success is wide enough for its mark, however short it was. */
    Rectangle2D boundsOf(int row, Bar bar) {
        double length = Math.max(bar.status().equals("succeeded") ? 2 : BAR, xOf(bar.to()) - xOf(bar.from()));
        return new Rectangle2D(
                Math.min(xOf(bar.from()), width - length), HEAD + row * LANE + (LANE - BAR) / 2, length, BAR);
    }

    /** Of bars that overlap, the one on top. */
    Optional<Bar> barAt(double x, double y) {
        int row = (int) Math.floor((y - HEAD) / LANE);
        if (row < 0 || row >= lanes.size()) {
            return Optional.empty();
        }
        ToDoubleFunction<Bar> distance = bar -> {
            Rectangle2D box = boundsOf(row, bar);
            return Math.max(0, Math.max(box.getMinX() - x, x - box.getMaxX()));
        };
        return lanes.get(row).bars().stream()
                .filter(bar -> distance.applyAsDouble(bar) <= REACH)
                .min(Comparator.comparingDouble(distance)
                        .thenComparing(bar -> -layerOf(bar))
                        .thenComparing(Bar::from, Comparator.reverseOrder()));
    }

    TimeWindow timeBetween(double one, double other) {
        return new TimeWindow(timeAt(Math.min(one, other)), timeAt(Math.max(one, other)));
    }

    void drawLanes(int selected, boolean hasFocus) {
        pen.setFont(FONT);
        if (lanes.isEmpty() || width <= left()) {
            return;
        }
        drawTicks();
        for (int row = 0; row < lanes.size(); row++) {
            write(lanes.get(row).title(), Theme.Role.TEXT, MARGIN, HEAD + row * LANE + 13, left() - MARGIN - 6);
            List<Bar> bars = new ArrayList<>(lanes.get(row).bars());
            bars.sort(Comparator.comparingInt(bar -> bar.id() == selected ? Integer.MAX_VALUE : layerOf(bar)));
            for (Bar bar : bars) {
                Rectangle2D box = boundsOf(row, bar);
                drawBar(box, bar.status());
                if (bar.id() == selected) {
                    pen.setStroke(theme.colour(Theme.Role.TEXT));
                    pen.setLineWidth(1.5);
                    pen.strokeRect(box.getMinX() - 2, box.getMinY() - 2, box.getWidth() + 4, BAR + 4);
                }
            }
        }
        pen.setFill(theme.colour(hasFocus ? Theme.Role.ACCENT : Theme.Role.BORDER));
        pen.fillRect(left(), floor(), width - left(), hasFocus ? 2 : 1);
    }

    void drawDrag(double from, double to) {
        TimeWindow chosen = timeBetween(from, to);
        pen.setFill(theme.colour(Theme.Role.ACCENT).deriveColor(0, 1, 1, 0.18));
        pen.fillRect(xOf(chosen.from()), HEAD, xOf(chosen.to()) - xOf(chosen.from()), floor() - HEAD);
        drawCaption(Formats.window(chosen, zone));
    }

    void drawCaption(String text) {
        write(text, Theme.Role.TEXT, MARGIN, 13, width - MARGIN);
    }

    void drawLegend(Map<String, Long> counts, String note) {
        double x = MARGIN;
        for (Map.Entry<String, Long> status : counts.entrySet()) {
            drawBar(new Rectangle2D(x, 3, BAR, BAR), status.getKey());
            String text = Formats.count(status.getValue()) + " " + status.getKey();
            write(text, Theme.Role.TEXT, x + BAR + 4, 13, width - x - BAR);
            x += BAR + widthOf(text) + 16;
        }
        write(note, Theme.Role.MUTED, x, 13, width - x);
    }

    private static int layerOf(Bar bar) {
        return bar.status().equals("failed") ? 2 : bar.status().equals("succeeded") ? 0 : 1;
    }

    private void drawBar(Rectangle2D box, String status) {
        pen.setFill(theme.colour(Widgets.roleOf(status)).deriveColor(0, 1, 1, status.equals("succeeded") ? 0.7 : 1));
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), BAR);
        if (box.getWidth() < BAR) {
            return;
        }
        // Strokes of the status's mark, as x, y, x, y within the bar's first square.
        double[] strokes = switch (status) {
            case "succeeded" -> new double[] {3, 6, 5, 9, 5, 9, 9, 3};
            case "failed" -> new double[] {3, 3, 9, 9, 9, 3, 3, 9};
            case "running" -> new double[] {4, 3, 9, 6, 9, 6, 4, 9, 4, 9, 4, 3};
            case "queued" -> new double[] {6, 3, 6, 7, 6, 7, 9, 8};
            case "canceled" -> new double[] {3, 9, 9, 3};
            default -> new double[] {3, 6, 9, 6};
        };
        pen.setStroke(theme.colour(Theme.Role.BACKGROUND));
        pen.setLineWidth(1.5);
        for (int i = 0; i < strokes.length; i += 4) {
            pen.strokeLine(
                    box.getMinX() + strokes[i], box.getMinY() + strokes[i + 1],
                    box.getMinX() + strokes[i + 2], box.getMinY() + strokes[i + 3]);
        }
    }

    /** Ticks fall on the zone's clock, which may jump within the window. */
    private void drawTicks() {
        double secondsPerPixel = window.length().toMillis() / 1000.0 / (width - left());
        long step = TICK_SECONDS.stream()
                .filter(seconds -> seconds / secondsPerPixel >= 76)
                .findFirst()
                .orElse((long) (76 * secondsPerPixel));
        long first =
                Math.floorDiv(LocalDateTime.ofInstant(window.from(), zone).toEpochSecond(ZoneOffset.UTC), step) * step;
        for (long clock = first; ; clock += step) {
            ZonedDateTime tick =
                    LocalDateTime.ofEpochSecond(clock, 0, ZoneOffset.UTC).atZone(zone);
            if (tick.toInstant().isAfter(window.to())) {
                return;
            }
            if (!tick.toInstant().isBefore(window.from())) {
                double x = Math.floor(xOf(tick.toInstant()));
                pen.setFill(theme.colour(Theme.Role.BORDER).deriveColor(0, 1, 1, 0.6));
                pen.fillRect(x, HEAD, 1, floor() - HEAD + 5);
                String pattern = step >= 2_592_000
                        ? "uuuu-MM-dd"
                        : tick.toLocalTime().equals(LocalTime.MIDNIGHT) ? "MMM d" : step < 60 ? "HH:mm:ss" : "HH:mm";
                String text =
                        DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(tick);
                if (x + 3 + widthOf(text) <= width) {
                    write(text, Theme.Role.MUTED, x + 3, floor() + 14, width);
                }
            }
        }
    }

    private void write(String text, Theme.Role role, double x, double y, double room) {
        String line = text.lines().findFirst().orElse("");
        int length = Math.min(line.length(), 300);
        String shown = line.substring(0, length);
        while (length > 0 && widthOf(shown) > room) {
            length = Math.max(0, Math.min(length - 1, (int) (length * room / widthOf(shown))));
            shown = line.substring(0, length) + (length > 0 ? "…" : "");
        }
        pen.setFill(theme.colour(role));
        pen.fillText(shown, x, y);
    }

    private static double widthOf(String text) {
        Text measured = new Text(text);
        measured.setFont(FONT);
        return measured.getLayoutBounds().getWidth();
    }

    private double left() {
        return Math.max(100, Math.min(170, width / 4));
    }

    private double floor() {
        return HEAD + lanes.size() * LANE;
    }

    private double xOf(Instant time) {
        double share = (time.toEpochMilli() - window.from().toEpochMilli())
                / (double) Math.max(1, window.length().toMillis());
        return left() + Math.max(0, Math.min(1, share)) * (width - left());
    }

    private Instant timeAt(double x) {
        double share = Math.max(0, Math.min(1, (x - left()) / (width - left())));
        return window.from()
                .plusMillis((long) (share * window.length().toMillis()))
                .truncatedTo(ChronoUnit.SECONDS);
    }
}
