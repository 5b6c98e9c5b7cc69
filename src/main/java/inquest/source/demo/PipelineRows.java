package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.databricks.PipelineFeeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The updates of the demo's pipelines, with a flow for each statement, as their timeline and event logs hold them.
 * Lately the first flow drops many rows, and someone's full refresh has failed.
 */
final class PipelineRows {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    private static final long HOUR = 60 * MINUTE;
    private static final long DROPPING_FOR = 7 * HOUR;
    private static final String BAD_SCHEMA = "[DELTA_FAILED_TO_MERGE_FIELDS] Failed to merge fields 'customer_id' and"
            + " 'customer_id': BIGINT is not compatible with STRING. SQLSTATE: 22005";

    private record Flow(String name, long start, long end, long rows, Company.@Nullable Failure failure) {}

    private record Update(String pipeline, String id, String user, boolean isByHand, List<Flow> flows) {
        long start() {
            return flows.get(0).start();
        }

        long end() {
            return flows.get(flows.size() - 1).end();
        }

        String state() {
            return flows.stream()
                    .flatMap(flow -> Stream.ofNullable(flow.failure()))
                    .map(failure -> failure.isCancellation() ? "CANCELED" : "FAILED")
                    .findFirst()
                    .orElse("COMPLETED");
        }
    }

    private final List<Update> updates = new ArrayList<>();
    private final long now;

    PipelineRows(List<Execution> scheduled, long now) {
        this.now = now;
        scheduled.stream()
                .filter(step -> step.run().tool() == Workload.Tool.PIPELINE)
                .collect(Collectors.groupingBy(step -> step.run().id(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(steps -> updates.add(updateOf(steps)));
        if (!updates.isEmpty()) {
            Update newest = updates.get(updates.size() - 1);
            long start = newest.start() - 45 * MINUTE;
            Flow flow = new Flow(
                    newest.flows().get(0).name(), start, start + 52_000, 0, new Company.Failure("", BAD_SCHEMA, ""));
            updates.add(new Update(newest.pipeline(), new Dice(start).uuid(), newest.user(), true, List.of(flow)));
        }
    }

    List<FeedWriter> writers() {
        return List.of(
                FeedWriter.of(PipelineFeeds.UPDATES, rows -> updates.forEach(update -> slice(update, rows))),
                FeedWriter.of(PipelineFeeds.EVENTS, rows -> updates.forEach(update -> log(update, rows))));
    }

    private static Update updateOf(List<Execution> steps) {
        Run run = steps.get(0).run();
        List<Flow> flows = steps.stream()
                .map(step -> new Flow(
                        step.draft().target().replaceFirst(".*\\.", ""),
                        step.start(),
                        step.end(),
                        step.measures().outputRows(),
                        step.failure()))
                .toList();
        return new Update(run.workload().name(), run.id(), run.user(), false, flows);
    }

    /** The slice that is still under way has not been written. */
    private void slice(Update update, Consumer<JsonNode> rows) {
        for (long from = update.start(), to; from < update.end(); from = to) {
            to = Math.min(update.end(), (from / HOUR + 1) * HOUR);
            if (to < now) {
                rows.accept(object("result_state", to == update.end() ? update.state() : null)
                        .put("workspace_id", Workspace.ID)
                        .put("pipeline_id", update.pipeline())
                        .put("update_id", update.id())
                        .put("update_type", update.isByHand() ? "FULL_REFRESH" : "REFRESH")
                        .put("trigger_type", update.isByHand() ? "USER_ACTION" : "API_CALL")
                        .put("run_as_user_name", update.user())
                        .put("period_start_time", Records.time(from))
                        .put("period_end_time", Records.time(to)));
            }
        }
    }

    private void log(Update update, Consumer<JsonNode> rows) {
        Dice dice = new Dice(update.id().hashCode());
        List<ObjectNode> events = new ArrayList<>();
        events.add(progress(update, "WAITING_FOR_RESOURCES", update.start()));
        for (Flow flow : update.flows()) {
            events.add(progress(update, flow, "RUNNING", flow.start() + 1, object()));
            Company.Failure failure = flow.failure();
            if (failure == null) {
                events.add(progress(update, flow, "COMPLETED", flow.end() - 1, counts(update, flow, dice)));
            } else if (failure.isCancellation()) {
                events.add(progress(update, flow, "STOPPED", flow.end() - 1, object()));
            } else {
                events.add(progress(update, flow, "FAILED", flow.end() - 1, object())
                        .set("error", error(failure.message())));
            }
        }
        events.add(progress(update, update.state(), update.end()));
        events.stream()
                .filter(event -> event.get("timestamp").asLong() < now)
                .forEach(event -> rows.accept(event.put("id", dice.uuid())));
    }

    /** The first flow drops rows that lack a session, and only warns of those that lack a device. */
    private ObjectNode counts(Update update, Flow flow, Dice dice) {
        ObjectNode counts = object("metrics", object("num_output_rows", flow.rows()));
        if (!flow.equals(update.flows().get(0))) {
            return counts;
        }
        long dropped = dice.around(flow.rows() * (flow.start() > now - DROPPING_FOR ? 0.22 : 0.0004), 0.1);
        long read = flow.rows() + dropped;
        List<ObjectNode> expectations = List.of(
                expectation("has_session_id", flow, read, dropped),
                expectation("known_device", flow, read, dice.around(read * 0.03, 0.1)));
        return extend(counts, "data_quality", object("dropped_records", dropped, "expectations", expectations));
    }

    private static ObjectNode expectation(String name, Flow flow, long read, long failed) {
        return object("name", name, "dataset", flow.name(), "passed_records", read - failed, "failed_records", failed);
    }

    private static ObjectNode error(String message) {
        ObjectNode frame = object("line_number", 214)
                .put("declaring_class", "com.databricks.pipelines.execution.core.FlowExecution")
                .put("method_name", "execute")
                .put("file_name", "FlowExecution.scala");
        ObjectNode thrown = object(
                "class_name", "org.apache.spark.sql.AnalysisException", "message", message, "stack", List.of(frame));
        return object("fatal", true, "exceptions", List.of(thrown));
    }

    private static ObjectNode progress(Update update, String state, long time) {
        return event(update, null, "update_progress", state, time, object("state", state))
                .put("message", "Update " + update.id().substring(0, 6) + " is " + state + ".");
    }

    private static ObjectNode progress(Update update, Flow flow, String status, long time, ObjectNode counts) {
        return event(update, flow.name(), "flow_progress", status, time, counts.put("status", status))
                .put(
                        "message",
                        "Flow '" + flow.name() + (status.equals("RUNNING") ? "' is " : "' has ") + status + ".");
    }

    private static ObjectNode event(
            Update update, @Nullable String flow, String type, String state, long time, ObjectNode details) {
        ObjectNode origin = object("flow_name", flow)
                .put("org_id", Workspace.ID)
                .put("pipeline_id", update.pipeline())
                .put("pipeline_name", update.pipeline().replace('_', ' '))
                .put("update_id", update.id());
        return object("origin", origin, "timestamp", time, "event_type", type)
                .put("level", state.equals("FAILED") ? "ERROR" : "INFO")
                .put("details", object(type, details).toString());
    }
}
