package inquest.runs;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.cost.Basis;
import inquest.cost.Book;
import inquest.cost.CostView;
import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;

/** Pipeline updates, each whole and once. */
public final class UpdatesView {
    public static final String NAME_OF_VIEW = "updates";

    static final Field STATE = Field.of("status", "Status", STATUS, SHOWN, DIMENSION)
            .oneOf("succeeded", "failed", "canceled", "running", "queued");

    private static final Field FAILURES =
            Field.of("failures", "Failures", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'failed')");

    private UpdatesView() {}

    public static View of(Book book) {
        Field currency = book.currencyField();
        return View.named(NAME_OF_VIEW, "update", Topic.UPDATES, Topic.USAGE)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/runs/updates.sql"),
                                Sql.of("?", window.from()),
                                Sql.of("?", window.to()),
                                UpdateDetail.ERRORS,
                                book.usage()),
                        "time")
                .key("pipeline_id", "update_id")
                .sortedBy("-start_time", "-count")
                .searching(
                        word -> Conditions.contains(
                                "concat_ws(chr(10), pipeline, pipeline_id, update_id, \"user\", cause)", word),
                        "false")
                .measures(FAILURES, CostView.UNPRICED, currency)
                .metrics(Field.of("count", "Updates", COUNT).computedAs("count(*)"), FAILURES, CostView.COST.summed())
                .caveats(
                        Basis.DATABRICKS,
                        "An update counts whole, beyond the window too. Causes and rows come from event logs, which"
                                + " are fetched on request.")
                .build(
                        Field.of("pipeline", "Pipeline", NAME, SHOWN, DIMENSION).within("pipeline_id"),
                        STATE,
                        Field.of("start_time", "Started", TIME, SHOWN),
                        Field.of("duration_ms", "Duration", DURATION, SHOWN, SUMMED),
                        Field.of("usual_ms", "Usual", DURATION),
                        Field.of("times_usual", "× usual", AMOUNT, SHOWN),
                        Field.of("usual_runs", "Updates behind the usual", COUNT),
                        CostView.COST,
                        currency,
                        Field.of("dropped", "Rows dropped", COUNT, SHOWN, SUMMED),
                        Field.of("cause", "Cause", TEXT, SHOWN),
                        Field.of("rows_out", "Rows out", COUNT, SUMMED),
                        Field.of("why_unpriced", "Why unpriced", NAME).computedAs("gap"),
                        Field.of("dbus", "DBUs", AMOUNT).computedAs("from_billionths(dbus)"),
                        Field.of("end_time", "Ended", TIME),
                        Field.of("result", "Result state", NAME),
                        Field.of("update_type", "Type", NAME, DIMENSION),
                        Field.of("trigger_type", "Trigger", NAME, DIMENSION),
                        Field.of("user", "Run as", NAME, DIMENSION),
                        Field.of("pipeline_id", "Pipeline id", NAME),
                        Field.of("update_id", "Update", NAME),
                        Field.of("request_id", "Request", NAME),
                        Field.of("cluster_id", "Cluster id", NAME),
                        Field.of("job_id", "Job id", NAME),
                        Field.of("task_run_id", "Task run", NAME),
                        Field.of("project", "Workspace id", NAME),
                        Field.of("time", "First seen", TIME),
                        Field.of("last_seen", "Last seen", TIME));
    }
}
