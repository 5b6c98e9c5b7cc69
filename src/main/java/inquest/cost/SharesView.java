package inquest.cost;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The cost of SQL warehouses, allocated to statements. */
final class SharesView {
    static final String BY_HOUR = "shares";
    static final String BY_STATEMENT = "statement-shares";

    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration LONGEST_STATEMENT = Duration.ofDays(7);

    private static final String METHOD = "An allocation of warehouse cost at list price, never an addition to it: each"
            + " hour, idle minutes included, is split among its statements by task time.";

    /** Only the few statements that cross a clock hour need grouping. */
    private static final String WHOLE_STATEMENTS = """
            FROM charged WHERE is_whole UNION ALL BY NAME
            SELECT min(time) AS time, sum(ticks) AS ticks, sum(task_ms)::BIGINT AS task_ms,
                sum(elapsed_ms)::BIGINT AS elapsed_ms, any_value(COLUMNS(* EXCLUDE (time, ticks, task_ms, elapsed_ms)))
            FROM charged WHERE NOT is_whole GROUP BY position""";

    private static final Field SHARE = Field.ofTicks("cost", "Estimated share", "ticks", SHOWN, SUMMED);

    private SharesView() {}

    /** One row for each statement and hour, and for each hour that has none. They add up to the warehouses' cost. */
    static View byHour(Book book) {
        Field kind = Field.of("kind", "Kind", NAME, SHOWN, DIMENSION)
                .oneOf(
                        "statement",
                        "idle",
                        "statements not stored",
                        "statements partly fetched",
                        "statements partly visible",
                        "not billed by the hour",
                        "unpriced");
        return named(BY_HOUR, "share", book)
                .from((window, zone) -> shares(book, window, "FROM charged UNION ALL BY NAME FROM uncharged"), "time")
                .key("time", "warehouse_id", "statement_id", "kind", "project")
                .caveats((db, question) -> caveats(db, METHOD))
                .build(fields(
                        book,
                        Field.of("time", "Hour", TIME, SHOWN),
                        SHARE,
                        kind,
                        CostView.WHY_UNPRICED.computedAs("CASE WHEN ticks IS NULL THEN 'no list price' END"),
                        Field.of("start_time", "Started", TIME),
                        Field.of("split_by", "Split by", NAME).oneOf("task time", "elapsed time")));
    }

    /** One row for each statement, with its shares of the window's hours. */
    static View byStatement(Book book) {
        return named(BY_STATEMENT, "statement", book)
                .from((window, zone) -> shares(book, window, WHOLE_STATEMENTS), "time")
                .key("start_time", "statement_id", "project")
                .caveats((db, question) -> caveats(
                        db, METHOD, "Hours that are idle, or whose statements are not all known, are left out."))
                .build(fields(
                        book,
                        Field.of("start_time", "Started", TIME, SHOWN),
                        SHARE,
                        Field.of("time", "First hour in the window", TIME)));
    }

    private static View.Builder named(String name, String noun, Book book) {
        return View.named(name, noun, Topic.USAGE, Topic.QUERIES)
                .sortedBy("-cost", "-cost")
                .searching(
                        word -> Conditions.contains("searched", word),
                        "statement_id IS NOT NULL AND text_state IS DISTINCT FROM 'full'")
                .measures(
                        book.currencyField(),
                        Field.of("example", "Dearest SQL", TEXT, SHOWN).computedAs("arg_max(preview, ticks)"))
                .metrics(SHARE.summed());
    }

    private static List<Field> fields(Book book, Field... first) {
        return Stream.concat(
                        Stream.of(first),
                        Stream.of(
                                book.currencyField(),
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
                                Field.of("preview", "SQL", TEXT, SHOWN),
                                Field.of("statement_id", "Statement", NAME),
                                Field.of("warehouse_id", "Warehouse id", NAME),
                                Field.of("project", "Workspace id", NAME),
                                Field.of("job_id", "Job id", NAME),
                                Field.of("run_id", "Job run", NAME),
                                Field.of("tags", "Query tags", TEXT, BULKY)))
                .toList();
    }

    private static Sql shares(Book book, TimeWindow window, String select) {
        Sql reaching = Sql.of(
                "start_time >= ? AND start_time < ? AND (end_time IS NULL OR end_time >= ?)",
                window.from().minus(LONGEST_STATEMENT).minus(HOUR),
                window.to().plus(HOUR),
                window.from().minus(HOUR));
        return Sql.compose(
                Resources.text("sql/cost/shares.sql"), book.usage(), Sql.within("time", window), reaching, select);
    }

    private static List<String> caveats(Db db, String... always) {
        Stream<String> ofFiles = CoverageLog.all(db).stream()
                .filter(span -> span.topic() == Topic.QUERIES && span.state() == Coverage.State.IMPORTED)
                .limit(1)
                .map(
                        span ->
                                "Imported statements are taken as all those of their hours: if the files left some out, these shares are too high.");
        return Stream.concat(Stream.of(always), ofFiles).toList();
    }
}
