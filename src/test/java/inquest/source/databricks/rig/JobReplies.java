package inquest.source.databricks.rig;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.store.Json;
import java.time.Instant;
import java.util.stream.Stream;

/** Builds the Jobs API's entries for job 7. An empty result means that it still runs. */
public final class JobReplies {
    private JobReplies() {}

    public static ObjectNode run(long id, Instant from, Instant to, String result, ObjectNode... tasks) {
        ObjectNode run = course(from, to, result)
                .put("run_id", id)
                .put("job_run_id", id)
                .put("job_id", 7)
                .put("run_name", "orders")
                .put("run_type", "JOB_RUN");
        Stream.of(tasks).forEach(task -> run.withArrayProperty("tasks").add(task));
        return run;
    }

    public static ObjectNode task(long id, String key, int attempt, Instant from, Instant to, String result) {
        return course(from, to, result).put("run_id", id).put("task_key", key).put("attempt_number", attempt);
    }

    /** Also an entry of {@code repair_history}. */
    public static ObjectNode course(Instant from, Instant to, String result) {
        ObjectNode entry = Json.MAPPER
                .createObjectNode()
                .put("start_time", from.toEpochMilli())
                .put("end_time", result.isEmpty() ? 0 : to.toEpochMilli());
        ObjectNode state =
                entry.putObject("state").put("life_cycle_state", result.isEmpty() ? "RUNNING" : "TERMINATED");
        if (!result.isEmpty()) {
            state.put("result_state", result).put("state_message", result.equals("FAILED") ? "Workload failed" : "");
        }
        return entry;
    }
}
