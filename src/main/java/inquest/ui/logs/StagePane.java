package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.runs.StagesView;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.text.StackTraces;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about an attempt of a Spark stage: its longest task against the median, its slowest tasks and its figures. */
public final class StagePane extends VBox {
    private static final int MOST_TASKS = 8;

    private final Session session;
    private final Row stage;

    /** Call it in the background. */
    public static Supplier<Node> read(Db db, Session session, Row stage) {
        List<Row> slowest = StagesView.slowestTasks(db, stage.text("id").orElseThrow(), MOST_TASKS);
        return () -> new StagePane(session, stage, slowest);
    }

    private StagePane(Session session, Row stage, List<Row> slowest) {
        this.session = session;
        this.stage = stage;
        Label title = Widgets.label(
                StagesView.titleOf(stage)
                        + stage.text("name").map(name -> ", " + name).orElse(""),
                Styles.TEXT_MUTED);
        getChildren()
                .addAll(Widgets.statusHeading(stage.text("status").orElse("unknown"), title), Widgets.flow(buttons()));
        stage.text("error")
                .map(error -> StackTraces.rootCause(error)
                        .map(cause -> RootCause.of(session.desk(), cause))
                        .orElseGet(() -> new ErrorBox(session.desk(), error)))
                .ifPresent(getChildren()::add);
        getChildren().add(Widgets.paragraph(verdict(), "verdict"));
        if (!slowest.isEmpty()) {
            getChildren().add(Widgets.section("The slowest tasks", tasks(slowest)));
        }
        Set<String> elsewhere = Set.of(
                "stage_id",
                "attempt",
                "status",
                "error",
                "id",
                "context",
                "tasks",
                "skew",
                "max_ms",
                "median_ms",
                "succeeded_tasks",
                "is_partial",
                "cluster_id");
        String[] rest = StagesView.VIEW.columns().stream()
                .map(Field::name)
                .filter(name -> !elsewhere.contains(name))
                .filter(name ->
                        !name.endsWith("_attempts") || stage.number(name).orElse(0L) > 0)
                .toArray(String[]::new);
        getChildren().add(new Facts().addFields(StagesView.VIEW, stage, session.zone(), rest));
    }

    static Optional<Node> clusterButton(Session session, Row row) {
        return row.text("cluster_id")
                .map(id -> Widgets.button(
                        "Its cluster",
                        Feather.ARROW_RIGHT,
                        () -> session.open(
                                Place.ofView("clusters")
                                        .with(Place.FILTER, Filter.term("cluster_id", id))
                                        .with(Place.SELECT, "first"),
                                Period.ALL)));
    }

    private List<Node> buttons() {
        Place siblings = Place.ofView(StagesView.NAME_OF_VIEW)
                .with(Place.FILTER, Filter.term("application", stage.get("application")));
        List<Node> buttons = new ArrayList<>(List.of(
                Widgets.button("Its application's stages", Feather.LIST, () -> session.open(siblings, Period.ALL))));
        stage.text("run_id")
                .map(id -> Place.ofView("tasks").with(Place.FILTER, Filter.term("task_run_id", id)))
                .ifPresent(task -> buttons.add(Widgets.button(
                        "Its job's task", Feather.ARROW_RIGHT, () -> session.openRow(task, Optional.empty()))));
        clusterButton(session, stage).ifPresent(buttons::add);
        stage.text("cluster_id")
                .flatMap(id ->
                        session.links().sparkUi(id, stage.text("context").filter(text -> text.matches("-?\\d+"))))
                .ifPresent(page -> buttons.add(Widgets.page(session, "Spark UI", page)));
        return buttons;
    }

    private String verdict() {
        long succeeded = stage.number("succeeded_tasks").orElse(0L);
        String missing = stage.isTrue("is_partial")
                ? " Some of its tasks may be in a part of the event log that is not stored."
                : "";
        if (stage.get("max_ms") == null) {
            return "No task of it is known to have succeeded." + missing;
        }
        return "Of " + Formats.count(succeeded, "task") + " that succeeded, the longest took "
                + figure(stage, "max_ms", Formats::duration) + " and the median "
                + figure(stage, "median_ms", Formats::duration)
                + (stage.get("skew") instanceof Number skew
                        ? String.format(Locale.ROOT, ": %,.1f times as long.", skew.doubleValue())
                        : ".")
                + missing;
    }

    private static GridPane tasks(List<Row> slowest) {
        GridPane grid = new GridPane(18, 3);
        addRow(grid, Styles.TEXT_MUTED, "Task", "Took", "Read", "Spilled", "Executor", "");
        for (Row task : slowest) {
            Optional<Long> read = task.number("input_bytes")
                    .map(bytes -> bytes + task.number("shuffle_read_bytes").orElse(0L));
            String status = task.text("status").orElse("");
            addRow(
                    grid,
                    Styles.TEXT,
                    task.text("task_index").orElse("–"),
                    figure(task, "duration_ms", Formats::duration),
                    read.map(Formats::bytes).orElse("–"),
                    figure(task, "spill_bytes", Formats::bytes),
                    task.text("executor").orElse("–"),
                    status.equals("succeeded") ? "" : status.equals("canceled") ? "killed" : status);
        }
        return grid;
    }

    private static void addRow(GridPane grid, String style, String... cells) {
        int row = grid.getRowCount();
        for (int column = 0; column < cells.length; column++) {
            Label cell = Widgets.label(cells[column], style, Styles.TEXT_SMALL);
            GridPane.setHalignment(cell, HPos.RIGHT);
            grid.add(cell, column, row);
        }
    }

    private static String figure(Row row, String name, Function<Long, String> format) {
        return row.number(name).map(format).orElse("–");
    }
}
