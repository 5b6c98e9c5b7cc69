package inquest.cost;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Trait.UNIT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;

/** The cost of SQL warehouses, allocated to statements: one row for each statement and hour. */
final class SharesView {
    static final String NAME_OF_VIEW = "shares";

    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration LONGEST_STATEMENT = Duration.ofDays(7);

    private static final Field SHARE = Field.ofTicks("cost", "Estimated share", "ticks", SHOWN, SUMMED);

    private SharesView() {}

    static View of(Book book) {
        Field currency = Field.of(Field.CURRENCY, "Currency", NAME).computedAs(Sql.literal(book.currency()));
        return View.named(NAME_OF_VIEW, "share", Topic.USAGE, Topic.QUERIES)
                .from((window, zone) -> shares(book, window), "time")
                .key("time", "warehouse_id", "statement_id", "kind", "project")
                .sortedBy("-cost", "-cost")
                .searching(
                        word -> Conditions.contains("searched", word),
                        "kind = 'statement' AND text_state IS DISTINCT FROM 'full'")
                .measures(
                        currency,
                        Field.of("example", "Dearest SQL", TEXT, SHOWN).computedAs("arg_max(preview, ticks)"))
                .metrics(SHARE.computedAs(SHARE.total()))
                .caveats(
                        "An allocation, not a bill: each hour of a warehouse is split among its statements by task time,"
                                + " and its idle minutes with it. Shares are part of the warehouse's cost, never an"
                                + " addition to it.",
                        Basis.DATABRICKS)
                .build(
                        Field.of("time", "Hour", TIME, SHOWN),
                        SHARE,
                        currency,
                        // In every grouping, so that idle and unknown hours never hide among statements with no value.
                        Field.of("kind", "Charged to", NAME, SHOWN, UNIT, DIMENSION)
                                .oneOf(
                                        "statement",
                                        "idle",
                                        "statements not stored",
                                        "statements partly fetched",
                                        "statements partly visible",
                                        "not billed by the hour",
                                        "unpriced"),
                        Field.of("user", "User", NAME, SHOWN, DIMENSION),
                        Field.of("model", "dbt model", NAME, DIMENSION),
                        Field.of("fingerprint", "Fingerprint", NAME, DIMENSION),
                        Field.of("warehouse", "Warehouse", NAME, SHOWN, DIMENSION),
                        Field.of("sender", "Sender", NAME, DIMENSION),
                        Field.of("sender_name", "Sender's name", NAME, DIMENSION),
                        Field.of("status", "Status", STATUS, SHOWN, DIMENSION)
                                .oneOf("succeeded", "failed", "canceled", "running"),
                        Field.of("type", "Type", NAME, DIMENSION),
                        Field.of("workspace", "Workspace", NAME, DIMENSION),
                        Field.of("task_ms", "Task time", DURATION, SHOWN, SUMMED),
                        Field.of("elapsed_ms", "Elapsed time", DURATION, SUMMED),
                        Field.of("split_by", "Split by", NAME).oneOf("task time", "elapsed time"),
                        Field.of("preview", "SQL", TEXT, SHOWN),
                        Field.of("statement_id", "Statement", NAME),
                        Field.of("start_time", "Started", TIME),
                        Field.of("warehouse_id", "Warehouse id", NAME),
                        Field.of("project", "Workspace id", NAME),
                        Field.of("job_id", "Job id", NAME),
                        Field.of("run_id", "Job run", NAME),
                        Field.of("tags", "Query tags", TEXT, BULKY));
    }

    private static Sql shares(Book book, TimeWindow window) {
        Sql reaching = Sql.of(
                "start_time >= ? AND start_time < ?",
                window.from().minus(LONGEST_STATEMENT).minus(HOUR),
                window.to().plus(HOUR));
        return Sql.compose(Resources.text("sql/cost/shares.sql"), book.usage(), Sql.within("time", window), reaching);
    }
}
