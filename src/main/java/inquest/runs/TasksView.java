package inquest.runs;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.cost.RunPieces;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The tasks of job runs: a row for each attempt, be it the first, a retry or part of a repair. */
public final class TasksView {
    private static final Field FAILURES =
            Field.of("failures", "Failures", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'failed')");

    private static final Field WORK = Field.of("duration_ms", "Working time", DURATION, SHOWN, SUMMED);

    public static final View VIEW = View.named("tasks", "task run", Topic.TASKS)
            .from((window, zone) -> rows(window, Sql.TRUE), "time")
            .key("time", "task_run_id", "run_id", "project", "job_id")
            .sortedBy("-start_time", "-count")
            .searching(
                    word -> Conditions.contains(
                            "concat_ws(chr(10), job, task, run_id, task_run_id, compute, termination_code, error)",
                            word),
                    "false")
            .measures(FAILURES)
            .metrics(Field.of("count", "Task runs", COUNT).computedAs("count(*)"), FAILURES, WORK.summed())
            .caveats("Errors come from the Jobs API: open a task to ask for one that is lacking.")
            .build(
                    Field.of("job", "Job", NAME, SHOWN, DIMENSION).within("job_key"),
                    Field.of("task", "Task", NAME, SHOWN, DIMENSION),
                    Field.of("start_time", "Started", TIME, SHOWN),
                    Field.of("status", "Status", STATUS, SHOWN, DIMENSION)
                            .oneOf("succeeded", "failed", "canceled", "running", "queued"),
                    WORK,
                    Field.of("attempt", "Attempt", COUNT),
                    Field.of("is_last", "Last attempt", BOOL),
                    Field.of("next_status", "Next attempt", STATUS),
                    Field.of("error", "Error", TEXT, SHOWN),
                    Field.of("result", "Result state", NAME),
                    Field.of("termination_code", "Termination code", NAME, DIMENSION),
                    Field.of("end_time", "Ended", TIME),
                    Field.of("setup_ms", "Cluster setup", DURATION),
                    Field.of("kind", "Kind", NAME, DIMENSION),
                    Field.of("target", "Runs", NAME),
                    Field.of("compute", "Compute", NAME, DIMENSION),
                    Field.of("cluster_id", "Cluster id", NAME),
                    Field.of("warehouse_id", "Warehouse id", NAME),
                    Field.of("run_id", "Run", NAME),
                    Field.of("task_run_id", "Task run", NAME),
                    Field.of("job_id", "Job id", NAME),
                    Field.of("project", "Workspace id", NAME),
                    Field.of("job_key", "Workspace and job id", NAME),
                    Field.of("time", "First seen", TIME));

    private TasksView() {}

    /** The rows of one run, oldest first. */
    public static List<Row> of(Db db, Row run) {
        return db.rows(Sql.compose(
                "FROM ({}) WHERE job_key IS NOT DISTINCT FROM nullif({}, '') ORDER BY start_time, task, task_run_id",
                rows(TimeWindow.ALL, Sql.of("run_id = ?", run.text("run_id").orElse(""))),
                Sql.of("?", run.text("job_key").orElse(""))));
    }

    /** What the Jobs API gave as the output of a row: {@code error}, {@code trace}, {@code output} and {@code is_cut}. */
    public static Optional<Row> report(Db db, Row task) {
        return db
                .rows(Sql.of(
                        "SELECT error, trace, output, is_cut FROM run_reports WHERE id = ? AND (project <> nullif(?, '')) IS NOT TRUE",
                        task.text("task_run_id").orElse(""),
                        task.text("project").orElse("")))
                .stream()
                .findFirst();
    }

    /** How long a row's task usually works. Working it out for every row of the view would make that ten times slower. */
    public static Optional<Long> usualMillis(Db db, Row task) {
        Instant start = task.time("start_time").orElse(Instant.EPOCH);
        Sql earlier = Sql.of(
                "job_id = ? AND task = ? AND time >= ?",
                task.text("job_id").orElse(""),
                task.text("task").orElse(""),
                start.minus(Duration.ofDays(31)));
        return db
                .rows(Sql.compose(
                        "SELECT usual_ms FROM ({}) WHERE {}",
                        RunPieces.usualOfTasks(earlier),
                        Sql.of(
                                "task_run_id = ? AND coalesce(project, '') = ?",
                                task.text("task_run_id").orElse(""),
                                task.text("project").orElse(""))))
                .stream()
                .findFirst()
                .flatMap(row -> row.number("usual_ms"));
    }

    private static Sql rows(TimeWindow window, Sql which) {
        return Sql.compose(
                Resources.text("sql/runs/tasks.sql"),
                Sql.of("?", window.from()),
                Sql.of("?", window.to()),
                which,
                RunPieces.ofTasks(Sql.of("run_id IN (FROM touched)")));
    }
}
