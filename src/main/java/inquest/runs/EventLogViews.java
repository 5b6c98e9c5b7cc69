package inquest.runs;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;

/** The events of pipelines, and what they add up to for each flow and expectation. */
public final class EventLogViews {
    public static final String EVENTS = "pipeline-events";
    public static final String FLOWS = "flows";
    public static final String EXPECTATIONS = "expectations";

    private static final String SUMS = "Counts are sums over the window's stored events. Those read from the API may"
            + " lack the METRICS events of streaming flows.";

    private static final Field TIME_SEEN = Field.of("time", "Time", TIME, SHOWN);
    private static final Field PIPELINE =
            Field.of("pipeline", "Pipeline", NAME, SHOWN, DIMENSION).within("pipeline_id");
    private static final Field FLOW = Field.of("flow", "Flow", NAME, SHOWN, DIMENSION);
    private static final Field PIPELINE_ID = Field.of("pipeline_id", "Pipeline id", NAME);
    private static final Field UPDATE_ID = Field.of("update_id", "Update", NAME);
    private static final Field ROWS_OUT = Field.of("rows_out", "Rows out", COUNT, SHOWN, SUMMED);
    private static final Field DROPPED = Field.of("dropped", "Rows dropped", COUNT, SHOWN, SUMMED);
    private static final Field UPSERTED = Field.of("upserted", "Rows upserted", COUNT);
    private static final Field DELETED = Field.of("deleted", "Rows deleted", COUNT);
    private static final Field FAILED = Field.of("failed", "Failed", COUNT, SHOWN, SUMMED);
    private static final Field COUNTED = Field.of("counted_events", "Events with counts", COUNT);
    private static final Field CAUSE = Field.of("cause", "Cause", TEXT);

    public static final View EVENT_VIEW = View.named(EVENTS, "event", Topic.PIPELINE_EVENTS)
            .from((window, zone) -> Sql.of("FROM pipeline_events"), "time")
            .key("time", "id")
            .searching(
                    word -> Conditions.contains(
                            "concat_ws(chr(10), pipeline_name, update_id, flow, message, trace)", word),
                    "false")
            .metrics(Field.of("count", "Events", COUNT).computedAs("count(*)"), ROWS_OUT.summed(), DROPPED.summed())
            .build(
                    TIME_SEEN,
                    Field.of("level", "Level", NAME, SHOWN, DIMENSION),
                    PIPELINE.computedAs("coalesce(pipeline_name, pipeline_id)"),
                    FLOW,
                    Field.of("what", "What happened", TEXT, SHOWN).computedAs("coalesce(cause, message)"),
                    Field.of("message", "Message", TEXT),
                    CAUSE,
                    Field.of("error_class", "Error class", NAME, DIMENSION),
                    Field.of("type", "Type", NAME, DIMENSION),
                    Field.of("state", "State", NAME),
                    Field.of("rows_out", "Rows out", COUNT, SUMMED),
                    Field.of("dropped", "Rows dropped", COUNT, SUMMED),
                    UPSERTED,
                    DELETED,
                    Field.of("expectations", "Expectations", TEXT).computedAs("""
                            array_to_string([concat(test.name, ': ', coalesce(test.passed::VARCHAR, 'unknown'), ' passed, ',
                                coalesce(test.failed::VARCHAR, 'unknown'), ' failed') FOR test IN expectations], '; ')"""),
                    PIPELINE_ID,
                    UPDATE_ID,
                    Field.of("cluster_id", "Cluster id", NAME),
                    Field.of("id", "Event id", NAME),
                    Field.of("trace", "Stack trace", TEXT, BULKY),
                    Field.of("details", "Details", TEXT, BULKY));

    public static final View FLOW_VIEW = summing(FLOWS, "flow update")
            .key("time", "pipeline_id", "update_id", "flow")
            .metrics(DROPPED.summed(), ROWS_OUT.summed())
            .caveats(SUMS)
            .build(
                    TIME_SEEN,
                    FLOW,
                    PIPELINE,
                    UpdatesView.STATE,
                    ROWS_OUT,
                    DROPPED,
                    Field.of("dropped_share", "Share dropped", RATIO, SHOWN),
                    Field.of("most_dropped", "Most dropped in one event", COUNT),
                    UPSERTED,
                    DELETED,
                    COUNTED,
                    CAUSE,
                    Field.of("state", "State", NAME),
                    Field.of("start_time", "First event", TIME),
                    PIPELINE_ID,
                    UPDATE_ID);

    public static final View EXPECTATION_VIEW = summing(EXPECTATIONS, "expectation")
            .key("time", "pipeline_id", "update_id", "flow", "expectation", "dataset")
            .metrics(FAILED.summed())
            .caveats("Failed rows include those that were only warned about, and kept.", SUMS)
            .build(
                    TIME_SEEN,
                    Field.of("expectation", "Expectation", NAME, SHOWN, DIMENSION),
                    FLOW,
                    Field.of("pipeline", "Pipeline", NAME, DIMENSION).within("pipeline_id"),
                    Field.of("passed", "Passed", COUNT, SHOWN, SUMMED),
                    FAILED,
                    Field.of("failed_share", "Share failed", RATIO, SHOWN),
                    Field.of("flow_dropped", "Its flow dropped", COUNT, SHOWN),
                    Field.of("most_failed", "Most failed in one event", COUNT),
                    COUNTED,
                    Field.of("dataset", "Dataset", NAME),
                    PIPELINE_ID,
                    UPDATE_ID);

    private EventLogViews() {}

    private static View.Builder summing(String name, String noun) {
        return View.named(name, noun, Topic.PIPELINE_EVENTS)
                .from(
                        (window, zone) ->
                                Sql.compose(Resources.text("sql/runs/" + name + ".sql"), Sql.within("time", window)),
                        "time");
    }
}
