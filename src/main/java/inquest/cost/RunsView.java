package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.ArrayList;
import java.util.List;

/** Databricks' job runs, each whole and once, however often it was repaired. */
public final class RunsView {
    public static final String NAME_OF_VIEW = "runs";

    private static final Field FAILURES =
            Field.of("failures", "Failures", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'failed')");

    private static final Sql TOUCHED = Sql.of("run_id IN (FROM touched)");

    private RunsView() {}

    static View of(Book book) {
        Field currency = book.currencyField();
        return View.named(NAME_OF_VIEW, "run", Topic.RUNS, Topic.USAGE)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/runs.sql"),
                                Sql.of("?", window.from()),
                                Sql.of("?", window.to()),
                                RunPieces.ofRuns(TOUCHED),
                                RunPieces.ofTasks(TOUCHED),
                                book.usage(),
                                RunPieces.failedTasks(Sql.of("FROM task_pieces")),
                                RunPieces.usualOfRuns(Sql.of("run_id IN (FROM kin)"))),
                        "time")
                .key("time", "run_id", "project", "job_id")
                .sortedBy("-start_time", "-cost")
                .searching(
                        word -> Conditions.contains(
                                "concat_ws(chr(10), job, run_id, \"user\", compute, termination_code, failed_tasks, error)",
                                word),
                        "false")
                .measures(FAILURES, CostView.UNPRICED, currency)
                .metrics(
                        CostView.COST.summed(), Field.of("count", "Runs", COUNT).computedAs("count(*)"), FAILURES)
                .caveats((db, question) -> caveats(db))
                .build(
                        Field.of("job", "Job", NAME, SHOWN, DIMENSION).within("job_key"),
                        Field.of("job_id", "Job id", NAME),
                        Field.of("run_id", "Run", NAME, SHOWN),
                        CostView.COST,
                        Field.of("start_time", "Started", TIME, SHOWN),
                        Field.of("status", "Status", STATUS, SHOWN, DIMENSION)
                                .oneOf("succeeded", "failed", "canceled", "running", "queued"),
                        Field.of("duration_ms", "Working time", DURATION, SHOWN, SUMMED),
                        Field.of("usual_ms", "Usual", DURATION),
                        Field.of("times_usual", "× usual", AMOUNT, SHOWN),
                        Field.of("usual_runs", "Runs behind the usual", COUNT),
                        Field.of("error", "Error", Field.Type.TEXT),
                        currency,
                        Field.of("user", "User", NAME, SHOWN, DIMENSION),
                        Field.of("why_unpriced", "Why unpriced", NAME, SHOWN).computedAs("gap"),
                        Field.ofTicks("own_cost", "Estimated, own usage", "own_ticks"),
                        Field.of("dbus", "DBUs", AMOUNT).computedAs("from_billionths(dbus)"),
                        Field.of("compute", "Compute", NAME, DIMENSION),
                        Field.of("end_time", "Ended", TIME),
                        Field.of("attempts", "Attempts", COUNT),
                        Field.of("result", "Result state", NAME),
                        Field.of("termination_code", "Termination code", NAME, DIMENSION),
                        Field.of("failed_tasks", "Failed tasks", NAME),
                        Field.of("trigger_type", "Trigger", NAME, DIMENSION),
                        Field.of("run_type", "Type", NAME),
                        Field.of("owner", "Job's creator", NAME),
                        Field.of("workspace", "Workspace", NAME, DIMENSION),
                        Field.of("project", "Workspace id", NAME),
                        Field.of("job_key", "Workspace and job id", NAME),
                        Field.of("time", "First seen", TIME));
    }

    private static List<String> caveats(Db db) {
        List<String> sentences = new ArrayList<>(List.of(
                Basis.DATABRICKS,
                "A run counts whole, beyond the window too. A running one is as last delivered, and may have ended."));
        if (db.number(Sql.of("SELECT count(*) FROM (FROM task_slices LIMIT 1)")) == 0) {
            sentences.add("No task runs are stored, so a run that partly used an all-purpose cluster may show too low a"
                    + " cost. Fetch or import system.lakeflow.job_task_run_timeline.");
        }
        return sentences;
    }
}
