package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.View;
import inquest.runs.RunStory;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.TimeAxis;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** All about one job run: its attempts and tasks on a time axis, and why the chosen task ended as it did. */
final class RunPane extends VBox {
    private static final int MOST_LANES = 9;

    private final Session session;
    private final Row run;
    private final RunStory story;
    private final Tasks.Latest reading;
    private final VBox chosen = new VBox();

    static Supplier<Node> read(Db db, Session session, View view, Row run) {
        RunStory story = RunStory.of(db, run);
        Supplier<Node> asking = RunAsking.read(db, session, run);
        Optional<Supplier<Node>> task = story.mainTask().map(main -> TaskSection.read(db, session, main));
        return () -> new RunPane(session, view, run, story, asking.get(), task.map(Supplier::get));
    }

    private RunPane(Session session, View view, Row run, RunStory story, Node asking, Optional<Node> task) {
        this.session = session;
        this.run = run;
        this.story = story;
        reading = session.tasks().latest();
        setId("run-pane");
        getChildren()
                .addAll(
                        Widgets.statusHeading(
                                run.text("status").orElse("unknown"),
                                Widgets.paragraph(run.text("job").orElse(""), Styles.TITLE_4)),
                        Widgets.paragraph(summary(view), Styles.TEXT_MUTED),
                        RunLinks.ofRun(session, run),
                        asking);
        // A run can fail with no task to blame, as when its repository cannot be checked out.
        run.text("error")
                .filter(error -> run.get("failed_tasks") == null)
                .ifPresent(error -> getChildren().add(new ErrorBox(session.desk(), error)));
        if (story.attempts().size() > 1 || story.tasks().size() > 1) {
            getChildren().add(axis());
        }
        chosen.getChildren()
                .setAll(task.orElseGet(() -> Widgets.paragraph("No task of this run is stored.", Styles.TEXT_MUTED)));
        getChildren().addAll(chosen, Widgets.section("The run", facts(view)));
    }

    private String summary(View view) {
        ZoneId zone = session.zone();
        return Stream.of(
                        run.time("start_time").map(start -> "Started " + Formats.time(start, zone)),
                        TaskSection.workingTime(run, run.number("usual_ms")),
                        run.number("attempts")
                                .filter(attempts -> attempts > 1)
                                .map(attempts -> Formats.count(attempts - 1, "repair")),
                        run.text("cost")
                                .map(cost -> "about " + view.field("cost").formatIn(run, zone)
                                        + (run.get("end_time") == null ? " so far" : "")))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" · "));
    }

    /** A task's bar has its index as its id, and those of the attempts follow. */
    private TimeAxis axis() {
        List<Row> tasks = story.tasks();
        List<TimeAxis.Lane> lanes = new ArrayList<>();
        List<TimeAxis.Bar> attempts = IntStream.range(0, story.attempts().size())
                .mapToObj(i -> bar(
                        tasks.size() + i,
                        i == 0 ? "First attempt" : "Repair " + i,
                        story.attempts().get(i)))
                .toList();
        if (attempts.size() > 1) {
            lanes.add(new TimeAxis.Lane("Attempts", attempts));
        }
        IntStream.range(0, tasks.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> tasks.get(i).text("task").orElse("task"), LinkedHashMap::new, Collectors.toList()))
                .forEach((task, indexes) -> lanes.add(new TimeAxis.Lane(
                        task,
                        indexes.stream().map(i -> bar(i, task, tasks.get(i))).toList())));
        TimeAxis axis = new TimeAxis(session.desk(), MOST_LANES, id -> {
            if (id < tasks.size()) {
                reading.run(
                        work -> session.read(work, db -> TaskSection.read(db, session, tasks.get(id))),
                        section -> chosen.getChildren().setAll(section.get()));
            }
        });
        axis.setId("task-axis");
        axis.show(lanes, TimeWindow.ALL, "");
        story.mainTask().ifPresent(main -> axis.select(tasks.indexOf(main)));
        return axis;
    }

    private TimeAxis.Bar bar(int id, String title, Row row) {
        TimeWindow span = TaskSection.spanOf(row);
        String status = row.text("status")
                .or(() -> row.get("task_run_id") == null ? run.text("status") : Optional.empty())
                .orElse("unknown");
        return new TimeAxis.Bar(
                id,
                span.from(),
                span.to(),
                status,
                title + ": " + status + ", " + Formats.duration(span.length().toMillis()) + ", from "
                        + Formats.time(span.from(), session.zone()));
    }

    private Facts facts(View view) {
        return new Facts()
                .addFields(
                        view,
                        run,
                        session.zone(),
                        "run_id",
                        "job_id",
                        "end_time",
                        "result",
                        "termination_code",
                        "failed_tasks",
                        "trigger_type",
                        "run_type",
                        "why_unpriced",
                        "dbus")
                .addLinks(session, view, run, "user", "owner", "compute", "workspace");
    }
}
