package inquest.queries;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.FACET;
import static inquest.question.Field.Trait.FILTER_ONLY;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.TableMatch;
import inquest.question.View;
import inquest.store.Sql;

/** Query history: Databricks statements and BigQuery jobs. */
public final class QueriesView {
    private static final String FINISHED_DURATION = "if(status IN ('running', 'queued'), NULL, duration_ms)";
    private static final Field FAILURES =
            Field.of("failures", "Failures", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'failed')");

    public static final View VIEW = View.named("queries", "statement", Topic.QUERIES)
            .key("start_time", "id", "project", "location")
            .parts("parent_id IS NOT NULL", "rate = 'repeated' AND quantity IS NULL")
            .searching(
                    word -> Sql.compose("{} OR {}", Conditions.contains("text", word), Sql.of("id = ?", word)),
                    "coalesce(text_state, 'missing') NOT IN ('full', 'none')")
            .measures(
                    FAILURES,
                    Field.of("p50_ms", "p50", DURATION, SHOWN)
                            .computedAs("quantile_disc(" + FINISHED_DURATION + ", [0.5, 0.95])[1]"),
                    Field.of("p95_ms", "p95", DURATION, SHOWN)
                            .computedAs("quantile_disc(" + FINISHED_DURATION + ", [0.5, 0.95])[2]"),
                    Field.of("last_time", "Last run", TIME).computedAs("max(start_time)"),
                    Field.of("example", "Newest SQL", TEXT, SHOWN).computedAs("arg_max(preview, start_time)"))
            .metrics(
                    Field.of("count", "Statements", COUNT).computedAs("count(*)"),
                    FAILURES,
                    // A script's time is that of its statements.
                    Field.of("duration_ms", "Run time", DURATION)
                            .computedAs("sum(duration_ms) FILTER (type IS DISTINCT FROM 'SCRIPT')::BIGINT"))
            .build(
                    Field.of("id", "Id", NAME),
                    Field.of("start_time", "Started", TIME, SHOWN),
                    Field.of("user", "User", NAME, SHOWN, FACET, DIMENSION),
                    Field.of("status", "Status", STATUS, SHOWN, FACET, DIMENSION)
                            .oneOf("succeeded", "failed", "canceled", "running", "queued"),
                    Field.of("type", "Type", NAME, SHOWN, FACET, DIMENSION),
                    Field.of("duration_ms", "Duration", DURATION, SHOWN, SUMMED),
                    Field.of("text", "SQL", TEXT, SHOWN),
                    Field.of("error", "Error", TEXT),
                    Field.of("fingerprint", "Fingerprint", NAME, DIMENSION),
                    Field.of("error_code", "Error class", NAME, FACET, DIMENSION),
                    Field.of("sender", "Sender", NAME, FACET, DIMENSION),
                    Field.of("sender_name", "Sender's name", NAME, DIMENSION),
                    Field.of("table", "Table read or written", NAME, FILTER_ONLY)
                            .matchedBy(QueriesView::touches),
                    Field.of("writes", "Table written, or meant to be", NAME, FILTER_ONLY)
                            .matchedBy(QueriesView::writes),
                    Field.of("platform", "Platform", NAME),
                    Field.of("project", "Project or workspace", NAME, DIMENSION),
                    Field.of("location", "Location", NAME),
                    Field.of("compute", "Compute", NAME, DIMENSION),
                    Field.of("edition", "Edition", NAME),
                    Field.of("priority", "Priority", NAME),
                    Field.of("client", "Client", NAME),
                    Field.of("run_as", "Run as", NAME),
                    Field.of("parent_id", "Script", NAME),
                    Field.of("session_id", "Session", NAME),
                    Field.of("job_id", "Databricks job", NAME),
                    Field.of("run_id", "Job run", NAME),
                    Field.of("end_time", "Ended", TIME),
                    Field.of("startup_ms", "Waiting for compute", DURATION),
                    Field.of("queued_ms", "Queued", DURATION, SUMMED),
                    Field.of("compile_ms", "Compile", DURATION),
                    Field.of("execute_ms", "Execute", DURATION),
                    Field.of("fetch_ms", "Fetch", DURATION),
                    Field.of("work_ms", "Task or slot time", DURATION, SUMMED),
                    Field.of("read_rows", "Rows read", COUNT),
                    Field.of("produced_rows", "Rows returned", COUNT),
                    Field.of("written_rows", "Rows written", COUNT, SUMMED),
                    Field.of("inserted_rows", "Rows inserted", COUNT),
                    Field.of("updated_rows", "Rows updated", COUNT),
                    Field.of("deleted_rows", "Rows deleted", COUNT),
                    Field.of("read_bytes", "Read", BYTES, SHOWN, SUMMED),
                    Field.of("billed_bytes", "Billed", BYTES, SUMMED),
                    Field.of("written_bytes", "Written", BYTES),
                    Field.of("spill_bytes", "Spilled", BYTES, SUMMED),
                    Field.of("shuffle_bytes", "Shuffled", BYTES),
                    Field.of("cache_hit", "From cache", BOOL),
                    Field.of("text_state", "State of the SQL", NAME).oneOf("full", "cut", "redacted", "none"),
                    Field.of("destination", "Destination", TEXT),
                    Field.of("sources", "Sources", TEXT, BULKY).computedAs("array_to_string(sources, chr(10))"),
                    Field.of("tags", "Tags", TEXT, BULKY),
                    Field.of("parameters", "Parameters", TEXT, BULKY));

    private QueriesView() {}

    /** Only its SQL names the target of a statement that did not succeed. */
    private static Sql writes(String table) {
        String ownName = table.replaceFirst("^.*\\\\\\.", "");
        return Sql.compose(
                "CASE WHEN {} THEN coalesce({}, false) OR id IN (SELECT statement_id FROM accesses WHERE {})"
                        + " OR destination IS NULL AND status <> 'succeeded' AND {} END",
                touches(table),
                Conditions.fits("fold_table(destination)", table),
                Conditions.fits("target", table),
                Conditions.fits("regexp_extract(effect_of(text), '^(?:write|fill) (?:.*\\.)?([^.]+)$', 1)", ownName));
    }

    /** On Databricks, lineage knows the tables behind redacted text and views. A union is faster here than an OR. */
    private static Sql touches(String table) {
        return Sql.compose(
                "rowid IN (SELECT rowid FROM statements WHERE {} UNION ALL SELECT rowid FROM statements"
                        + " WHERE id IN (SELECT statement_id FROM accesses WHERE {} OR {}))",
                TableMatch.of(table, "concat_ws(chr(10), destination, array_to_string(sources, chr(10)))"),
                Conditions.fits("source", table),
                Conditions.fits("target", table));
    }
}
