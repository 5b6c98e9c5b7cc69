package inquest.ui.runs;

import inquest.cost.CostView;
import inquest.cost.RunsView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.question.Filter;
import inquest.runs.TasksView;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The ways on from a run or a task. */
final class RunLinks {
    private RunLinks() {}

    static Node ofRun(Session session, Row run) {
        String job = Filter.term("job_key", run.get("job_key"));
        List<Node> links = new ArrayList<>(List.of(
                statements(session, run),
                link(
                        session,
                        "Its usage",
                        Place.cost(CostView.NAME_OF_VIEW)
                                .with(Place.FILTER, job + " " + Filter.term("run", run.get("run_id")))),
                link(session, "Its tasks", Place.ofView(TasksView.VIEW.name()).with(Place.FILTER, filterOf(run))),
                link(
                        session,
                        "All runs of this job",
                        Place.ofView(RunsView.NAME_OF_VIEW).with(Place.FILTER, job))));
        vendor(session, run, "run_id").ifPresent(links::add);
        run.text("job_id")
                .flatMap(id -> session.links().node(Platform.DATABRICKS, "job", id))
                .ifPresent(page -> links.add(Widgets.page(session, "Job in Databricks", page)));
        return Widgets.flow(links);
    }

    static Node ofTask(Session session, Row task) {
        String same = Filter.term("job_key", task.get("job_key")) + " " + Filter.term("task", task.get("task"));
        List<Node> links = new ArrayList<>(List.of(
                Widgets.button(
                        "Its run",
                        Feather.ARROW_RIGHT,
                        () -> session.openRow(
                                Place.ofView(RunsView.NAME_OF_VIEW).with(Place.FILTER, filterOf(task)),
                                task.time("time"))),
                statements(session, task),
                link(
                        session,
                        "All runs of this task",
                        Place.ofView(TasksView.VIEW.name()).with(Place.FILTER, same))));
        vendor(session, task, "task_run_id").ifPresent(links::add);
        return Widgets.flow(links);
    }

    private static String filterOf(Row row) {
        return Filter.term("job_key", row.get("job_key")) + " " + Filter.term("run_id", row.get("run_id"));
    }

    private static Node statements(Session session, Row row) {
        return link(
                session,
                row.get("task_run_id") == null ? "Its statements" : "Its run's statements",
                Place.queries(
                        Filter.term("run_id", row.get("run_id")) + " " + Filter.term("job_id", row.get("job_id"))));
    }

    private static Optional<Node> vendor(Session session, Row row, String id) {
        return row.text("job_id")
                .flatMap(job -> row.text(id).flatMap(run -> session.links().run(row.text("project"), job, run)))
                .map(page -> Widgets.page(session, "Run in Databricks", page));
    }

    /** A run may reach beyond the window. */
    private static Node link(Session session, String title, Place place) {
        return Widgets.button(title, Feather.ARROW_RIGHT, () -> session.open(place, Period.ALL));
    }
}
