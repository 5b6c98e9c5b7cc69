package inquest.ui.explorer;

import inquest.question.Histogram;
import inquest.text.Preview;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;

/** The order and the colours of a histogram's series, and the legend that names them. */
final class ChartLegend {
    static final double LINE = 15;

    /** From the bottom up, so that failures share a base line and can be compared. */
    private static final List<String> STATUSES =
            List.of("failed", "denied", "canceled", "running", "queued", "succeeded");

    private static final List<String> LEFTOVERS = List.of(Histogram.OTHER, Histogram.UNATTRIBUTED, Histogram.UNKNOWN);

    /** Told apart by most people who see few colours. */
    private static final List<String> PALETTE =
            List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00");

    private static final int LONGEST_NAME = 30;
    private static final int SHORTEST_NAME = 6;

    private final Histogram histogram;
    private final List<String> series;

    ChartLegend(Histogram histogram) {
        this.histogram = histogram;
        Map<String, Double> totals = sum(histogram.bars());
        series = totals.keySet().stream()
                .sorted(Comparator.<String>comparingInt(LEFTOVERS::indexOf)
                        .thenComparingInt(STATUSES::indexOf)
                        .thenComparingDouble(name -> -totals.getOrDefault(name, 0.0))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** From the bottom of a bar up. */
    List<String> series() {
        return series;
    }

    Color colour(Theme theme, String name) {
        if (name.equals("succeeded") || LEFTOVERS.contains(name)) {
            return theme.colour(Theme.Role.MUTED).deriveColor(0, 1, 1, LEFTOVERS.indexOf(name) > 0 ? 0.75 : 0.4);
        }
        return STATUSES.contains(name)
                ? theme.colour(Widgets.roleOf(name)).deriveColor(0, 1, 1, name.equals("queued") ? 0.5 : 1)
                : Color.web(PALETTE.get(series.indexOf(name) % PALETTE.size()));
    }

    /** Names each series with its amount in {@code bars}. Names are cut until all fit, and the caption if it does. */
    void draw(GraphicsContext pen, Theme theme, List<Map<String, Double>> bars, String caption, Rectangle2D space) {
        Map<String, Double> amounts = sum(bars);
        int longest = LONGEST_NAME;
        while (longest > SHORTEST_NAME
                && place(pen, amounts, longest, space, (name, box) -> {}).getY() >= space.getMaxY()) {
            longest -= 2;
        }
        int cut = longest;
        Point2D end = place(pen, amounts, cut, space, (name, corner) -> {
            if (corner.getY() < space.getMaxY()) {
                pen.setFill(colour(theme, name));
                pen.fillRect(corner.getX(), corner.getY() + 3, 8, 8);
                pen.setFill(theme.colour(Theme.Role.TEXT));
                pen.fillText(entry(name, amounts, cut), corner.getX() + 12, corner.getY() + 11);
            }
        });
        double left = space.getMaxX() - widthOf(pen, caption);
        double lastLine = space.getMaxY() - LINE;
        if (end.getY() < lastLine || (end.getY() == lastLine && end.getX() < left)) {
            pen.setFill(theme.colour(Theme.Role.MUTED));
            pen.fillText(caption, left, lastLine + 11);
        }
    }

    /** Returns where the next entry would go. */
    private Point2D place(
            GraphicsContext pen,
            Map<String, Double> amounts,
            int longest,
            Rectangle2D space,
            BiConsumer<String, Point2D> each) {
        Point2D next = new Point2D(space.getMinX(), space.getMinY());
        for (String name : series) {
            if (amounts.containsKey(name)) {
                double width = 12 + widthOf(pen, entry(name, amounts, longest));
                Point2D corner =
                        next.getX() + width > space.getMaxX() ? new Point2D(space.getMinX(), next.getY() + LINE) : next;
                each.accept(name, corner);
                next = corner.add(width + 12, 0);
            }
        }
        return next;
    }

    private String entry(String name, Map<String, Double> amounts, int longest) {
        return histogram.format(amounts.getOrDefault(name, 0.0)) + " "
                + (STATUSES.contains(name) || LEFTOVERS.contains(name) ? name : shorten(name, longest));
    }

    /** Names that would read alike when cut keep their ends. */
    private String shorten(String name, int longest) {
        String kept = name.length() > longest ? name.replaceFirst("(?<=.)@[^@ ]+$", "") : name;
        boolean hasTwin = kept.length() > longest
                && series.stream()
                        .anyMatch(other -> !other.equals(name) && other.regionMatches(0, name, 0, longest - 1));
        return hasTwin
                ? Preview.shorten(kept, longest - 2) + kept.substring(kept.offsetByCodePoints(kept.length(), -2))
                : Preview.shorten(kept, longest);
    }

    static double widthOf(GraphicsContext pen, String text) {
        Text measured = new Text(text);
        measured.setFont(pen.getFont());
        return measured.getLayoutBounds().getWidth();
    }

    private static Map<String, Double> sum(List<Map<String, Double>> bars) {
        Map<String, Double> totals = new HashMap<>();
        bars.forEach(bar -> bar.forEach((name, amount) -> totals.merge(name, amount, Double::sum)));
        return totals;
    }
}
