package inquest.ui.cost;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.ui.control.Session;
import inquest.ui.control.Theme;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Pane;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Each run's tokens above a time axis, and the rows that it changed below it. A click opens the run. */
final class TokensChart extends Pane {
    private static final int MOST_RUNS = 2_000;
    private static final double MARGIN = 10;
    private static final double LINE = 15;

    private record Change(String column, String name, Theme.Role colour) {}

    private static final List<Change> CHANGES = List.of(
            new Change("inserted_rows", "inserted", Theme.Role.SUCCESS),
            new Change("updated_rows", "updated", Theme.Role.ACCENT),
            new Change("deleted_rows", "deleted", Theme.Role.DANGER));

    private final Session session;
    private final List<Row> runs;
    private final TimeWindow span;
    private final Canvas canvas = new Canvas();
    private Optional<Row> hovered = Optional.empty();

    /** The newest runs of a question, newest first. */
    static List<Row> read(Db db, Question question) {
        List<Field> fields = Stream.concat(Stream.of("tokens"), CHANGES.stream().map(Change::column))
                .map(question.view()::field)
                .toList();
        return Pages.read(db, question.groupedBy(List.of()).sortedBy("-time"), fields, 0, MOST_RUNS);
    }

    /** There must be a run. */
    TokensChart(Session session, List<Row> runs) {
        this.session = session;
        this.runs = runs;
        TimeWindow all = new TimeWindow(timeOf(runs.get(runs.size() - 1)), timeOf(runs.get(0)));
        Duration room = all.length().dividedBy(30).plusMinutes(1);
        span = new TimeWindow(all.from().minus(room), all.to().plus(room));
        setId("tokens-chart");
        setAccessibleText("A chart of each run's tokens against the rows it changed. The grid has the same figures.");
        setMinSize(0, 170);
        setPrefSize(0, 170);
        getChildren().add(canvas);
        canvas.setManaged(false);
        setOnMouseMoved(event -> hover(runAt(event.getX())));
        setOnMouseExited(event -> hover(Optional.empty()));
        setOnMouseClicked(event -> runAt(event.getX())
                .ifPresent(run -> session.openStatement(run.text("statement_id").orElseThrow(), run.time("time"))));
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        draw();
    }

    private void hover(Optional<Row> run) {
        if (!run.equals(hovered)) {
            hovered = run;
            draw();
        }
    }

    private Optional<Row> runAt(double x) {
        ToDoubleFunction<Row> distance = run -> Math.abs(xOf(timeOf(run)) - x);
        return runs.stream().min(Comparator.comparingDouble(distance)).filter(run -> distance.applyAsDouble(run) < 12);
    }

    private double xOf(Instant time) {
        return MARGIN
                + (getWidth() - 2 * MARGIN)
                        * Duration.between(span.from(), time).toMillis()
                        / span.length().toMillis();
    }

    private void draw() {
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.clearRect(0, 0, getWidth(), getHeight());
        Theme theme = session.desk().theme().get();
        pen.setFont(Font.font(11));
        pen.setTextAlign(TextAlignment.LEFT);
        double top = LINE + 6;
        double bottom = getHeight() - 2 * LINE - 4;
        double axis = top + (bottom - top) * 0.62;
        long mostTokens = runs.stream().mapToLong(TokensChart::tokensOf).max().orElse(0);
        long mostRows = runs.stream().mapToLong(TokensChart::rowsOf).max().orElse(0);
        double width = Math.max(2, Math.min(10, getWidth() / runs.size() / 3));
        hovered.ifPresent(run -> {
            pen.setFill(theme.colour(Theme.Role.ACCENT).deriveColor(0, 1, 1, 0.18));
            pen.fillRect(xOf(timeOf(run)) - width, top, 2 * width, bottom - top);
        });
        pen.setFill(theme.colour(Theme.Role.BORDER));
        pen.fillRect(MARGIN, axis, getWidth() - 2 * MARGIN, 1);
        for (Row run : runs) {
            double x = xOf(timeOf(run));
            boolean isKnown = run.get("tokens") != null;
            pen.setFill(theme.colour(isKnown ? Theme.Role.WARNING : Theme.Role.MUTED));
            if (tokensOf(run) > 0) {
                double height = Math.max(1.5, (axis - top) * tokensOf(run) / mostTokens);
                pen.fillRect(x - width / 2, axis - height, width, height);
            } else {
                pen.fillText(isKnown ? "0" : "?", x - 3, axis - 3);
            }
            double y = axis + 2;
            for (Change change : CHANGES) {
                long rows = run.number(change.column()).orElse(0L);
                double height = rows == 0 ? 0 : Math.max(1.5, (bottom - axis - 2) * rows / mostRows);
                pen.setFill(theme.colour(change.colour()));
                pen.fillRect(x - width / 2, y, width, height);
                y += height;
            }
            if (rowsOf(run) == 0) {
                pen.setFill(theme.colour(Theme.Role.MUTED));
                pen.fillText(run.get("inserted_rows") == null ? "?" : "0", x - 3, axis + 12);
            }
        }
        drawWords(pen, theme, mostTokens, mostRows, bottom);
    }

    private void drawWords(GraphicsContext pen, Theme theme, long mostTokens, long mostRows, double bottom) {
        double x = key(
                pen,
                theme,
                Theme.Role.WARNING,
                MARGIN,
                LINE - 2,
                hovered.map(run -> run.number("tokens")
                                .map(tokens -> Formats.count(tokens, "token"))
                                .orElse("Tokens not stored"))
                        .orElse("Tokens, up to " + Formats.count(mostTokens) + " a run"));
        pen.setFill(theme.colour(Theme.Role.MUTED));
        pen.fillText(
                hovered.map(run -> Formats.time(timeOf(run), session.zone()) + "  "
                                + run.text("table").orElse(""))
                        .orElse(runs.size() == MOST_RUNS ? "The newest " + Formats.count(MOST_RUNS, "run") : ""),
                x,
                LINE - 2);
        x = MARGIN;
        for (Change change : CHANGES) {
            String count = hovered.flatMap(run -> run.number(change.column()))
                    .map(Formats::count)
                    .orElse("Rows");
            x = key(pen, theme, change.colour(), x, getHeight() - 4, count + " " + change.name());
        }
        pen.setFill(theme.colour(Theme.Role.MUTED));
        pen.fillText("up to " + Formats.count(mostRows) + " a run; ? is not known", x, getHeight() - 4);
        int labels = (int) Math.max(1, getWidth() / 220);
        pen.setTextAlign(TextAlignment.CENTER);
        for (int label = 0; label < labels; label++) {
            Instant time =
                    span.from().plus(span.length().multipliedBy(2L * label + 1).dividedBy(2L * labels));
            pen.fillRect(xOf(time), bottom, 1, 3);
            pen.fillText(Formats.minute(time, session.zone()), xOf(time), bottom + LINE - 1);
        }
    }

    /** Returns where the next words may start. */
    private static double key(GraphicsContext pen, Theme theme, Theme.Role colour, double x, double y, String words) {
        pen.setFill(theme.colour(colour));
        pen.fillRect(x, y - 8, 8, 8);
        pen.setFill(theme.colour(Theme.Role.TEXT));
        pen.fillText(words, x + 12, y);
        Text measured = new Text(words);
        measured.setFont(pen.getFont());
        return x + 26 + measured.getLayoutBounds().getWidth();
    }

    private static Instant timeOf(Row run) {
        return run.time("time").orElseThrow();
    }

    private static long tokensOf(Row run) {
        return run.number("tokens").orElse(0L);
    }

    private static long rowsOf(Row run) {
        return CHANGES.stream()
                .mapToLong(change -> run.number(change.column()).orElse(0L))
                .sum();
    }
}
