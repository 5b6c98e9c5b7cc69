package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.cost.RunsView;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.question.View;
import inquest.runs.TasksView;
import inquest.source.databricks.JobsApi;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.text.Formats;
import inquest.text.SecretMask;
import inquest.text.StackTraces;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import inquest.ui.logs.LogSection;
import inquest.ui.logs.RootCause;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One attempt of a task: its error with the root cause first, why its cluster ended, its logs and its output. */
final class TaskSection extends VBox {
    private static final int TEXT_HEIGHT = 320;
    private static final int LONGEST_TEXT = 25_000;

    /** A cluster ends, and writes its last lines, a little after its task. */
    private static final Duration AFTERMATH = Duration.ofMinutes(2);

    private final Session session;
    private final Row task;

    /** Takes a row of the view of tasks. */
    static Supplier<Node> read(Db db, Session session, Row task) {
        Optional<Row> report = TasksView.report(db, task);
        Optional<Long> usual = TasksView.usualMillis(db, task);
        boolean wasAsked = LookupLog.of(db, Subject.run(task.text("run_id").orElse("")), JobsApi.OUTPUT.id())
                .filter(entry -> entry.state() == LookupLog.State.ANSWERED
                        && entry.time().isAfter(spanOf(task).to()))
                .isPresent();
        TimeWindow span = new TimeWindow(spanOf(task).from(), spanOf(task).to().plus(AFTERMATH));
        List<Supplier<Node>> ofCluster = task.text("cluster_id")
                .map(cluster -> List.of(
                        ClusterSection.read(db, session, cluster, span), LogSection.read(db, session, cluster, span)))
                .orElse(List.of());
        return () -> new TaskSection(
                session,
                task,
                usual,
                report,
                wasAsked,
                ofCluster.stream().map(Supplier::get).toList());
    }

    private TaskSection(
            Session session,
            Row task,
            Optional<Long> usual,
            Optional<Row> report,
            boolean wasAsked,
            List<Node> ofCluster) {
        super(10);
        this.session = session;
        this.task = task;
        setId("task-section");
        getChildren().add(new VBox(2, heading(), Widgets.paragraph(summary(usual), Styles.TEXT_MUTED)));
        addError(report, wasAsked);
        getChildren().addAll(ofCluster);
        if (task.get("cluster_id") == null && "failed".equals(task.get("status"))) {
            getChildren()
                    .add(Widgets.section("Cluster and logs", Widgets.paragraph(whyNoCluster(), Styles.TEXT_MUTED)));
        }
        report.ifPresent(found -> found.text("output")
                .ifPresent(output ->
                        getChildren().add(folded(found.isTrue("is_cut") ? "End of the output" : "Output", output))));
        getChildren().add(facts());
    }

    /** Of a row that has a start. One with no end lasts for its duration. */
    static TimeWindow spanOf(Row row) {
        Instant start = row.time("start_time").orElse(Instant.EPOCH);
        return new TimeWindow(
                start,
                row.time("end_time")
                        .filter(start::isBefore)
                        .orElse(start.plusMillis(
                                Math.max(0, row.number("duration_ms").orElse(0L)))));
    }

    /** Of a run or a task, against its usual. */
    static Optional<String> workingTime(Row row, Optional<Long> usualMillis) {
        return row.number("duration_ms")
                .map(millis -> "worked " + Formats.duration(millis)
                        + usualMillis
                                .map(usual -> ", usually " + Formats.duration(usual))
                                .orElse(""));
    }

    private Node heading() {
        Label state = Widgets.showStatus(new Label(), task.text("status").orElse("unknown"));
        state.setMinWidth(USE_PREF_SIZE);
        return Widgets.row(Widgets.paragraph("Task " + task.text("task").orElse(""), Styles.TEXT_BOLD), state);
    }

    private String summary(Optional<Long> usual) {
        boolean isOnly = task.isTrue("is_last") && task.number("attempt").orElse(1L) == 1;
        return Stream.of(
                        task.time("start_time").map(start -> "Started " + Formats.time(start, session.zone())),
                        workingTime(task, usual),
                        task.number("attempt").filter(attempt -> !isOnly).map(attempt -> "attempt " + attempt),
                        task.text("next_status").map(status -> "the next attempt: " + status))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" · "));
    }

    private void addError(Optional<Row> report, boolean wasAsked) {
        Optional<String> trace = report.flatMap(found -> found.text("trace"));
        Optional<String> error = task.text("error");
        Optional<String> cause = trace.flatMap(StackTraces::rootCause)
                .or(() -> error.flatMap(StackTraces::rootCause))
                .filter(root -> !error.equals(Optional.of(root)));
        cause.ifPresent(root -> getChildren().add(RootCause.of(session.desk(), root)));
        error.ifPresent(text -> getChildren()
                .add(
                        "failed".equals(task.get("status"))
                                ? Widgets.section("Error", new ErrorBox(session.desk(), text))
                                : Widgets.paragraph(text)));
        trace.ifPresent(text -> getChildren().add(folded("Stack trace", text)));
        if (report.isEmpty() && "failed".equals(task.get("status"))) {
            getChildren()
                    .add(Widgets.paragraph(
                            wasAsked
                                    ? "The Jobs API gave no output for this task."
                                    : session.source().isLive()
                                            ? "Its error and stack trace have not been fetched."
                                            : "The timelines hold no errors. Import the reply of: databricks jobs get-run-output "
                                                    + task.get("task_run_id"),
                            Styles.TEXT_MUTED));
        }
    }

    private String whyNoCluster() {
        if (task.get("warehouse_id") != null) {
            return "It ran on a SQL warehouse, which delivers no logs. Its statements hold their own errors.";
        }
        return "serverless".equals(task.get("compute"))
                ? "It ran on serverless compute, which has no cluster events and delivers no logs. The run's page in Databricks shows its output."
                : "No cluster is known for it: it ran on serverless compute, which delivers no logs, or it failed before it got one.";
    }

    private Node folded(String title, String text) {
        TitledPane pane = new TitledPane(title, null);
        pane.setAnimated(false);
        pane.setExpanded(false);
        pane.getStyleClass().add(Styles.DENSE);
        pane.expandedProperty()
                .subscribe((was, isOpen) -> pane.setContent(new VBox(
                        4,
                        SqlView.plain(session.desk(), endOf(text), TEXT_HEIGHT),
                        Widgets.button(
                                "Copy all", Feather.COPY, () -> session.desk().copy(text)))));
        return pane;
    }

    /** Masked before it is cut, so that no secret is parted from its name. */
    private static String endOf(String text) {
        String masked = SecretMask.apply(text);
        return masked.length() <= LONGEST_TEXT ? text : "…" + masked.substring(masked.length() - LONGEST_TEXT);
    }

    private Facts facts() {
        View view = TasksView.VIEW;
        Facts facts = new Facts()
                .addFields(view, task, session.zone(), "result", "termination_code", "setup_ms", "kind", "task_run_id")
                .addLinks(session, view, task, "compute");
        task.text("target").ifPresent(target -> {
            Optional<Place> place = switch (task.text("kind").orElse("")) {
                case "pipeline" ->
                    Optional.of(Place.ofView("updates").with(Place.FILTER, Filter.term("pipeline_id", target)));
                case "run_job" ->
                    Optional.of(Place.ofView(RunsView.NAME_OF_VIEW).with(Place.FILTER, Filter.term("job_id", target)));
                default -> Optional.empty();
            };
            facts.add(
                    view.field("target").label(),
                    place.<Node>map(rows -> Widgets.link(target, () -> session.open(rows)))
                            .orElseGet(() -> new Label(target)));
        });
        return facts;
    }
}
