package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.InquestException;
import inquest.model.Work;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The calls of the Jobs API. Each run that it gives is whole, and says its workspace and when it was read. */
record JobRuns(WorkspaceApi api) {
    private static final String PATH = "/api/2.2/jobs/runs/";
    private static final int LARGEST_PAGE = 25;

    /** Throws unless runs may be listed. */
    void probe(Work work) {
        try {
            api.get(PATH + "list", Map.of("limit", 1), work);
        } catch (WorkspaceApi.Refusal e) {
            throw new InquestException(
                    e.kind(),
                    "Cannot read the Jobs API. You need the entitlement Workspace access, and a token that is not"
                            + " limited to SQL. " + e.getMessage());
        }
    }

    /** A listing leaves out repairs, and all tasks but the first hundred, so such runs are asked for singly. */
    void list(Map<String, Object> filter, Work work, Consumer<JsonNode> each) {
        Map<String, Object> parameters = new HashMap<>(filter);
        parameters.putAll(Map.of("limit", LARGEST_PAGE, "expand_tasks", true));
        api.list(PATH + "list", "runs", Map.of(), parameters, work, run -> {
            try {
                each.accept(isPartial(run) ? get(run.path("run_id").asText(), work) : stamped(run));
            } catch (WorkspaceApi.Refusal deletedSince) {
                each.accept(stamped(run));
            }
        });
    }

    /** For the id of a task run, its job's run. */
    JsonNode get(String id, Work work) {
        JsonNode run = read(id, work);
        String whole = run.path("job_run_id").asText(id);
        return whole.equals(id) ? run : read(whole, work);
    }

    JsonNode output(String taskRun, Work work) {
        ObjectNode output = (ObjectNode) api.get(PATH + "get-output", Map.of("run_id", taskRun), work);
        stamped(output.withObject("/metadata").put("run_id", taskRun));
        return output;
    }

    /** Why one run was refused, with what to do about it. */
    InquestException explain(String id, WorkspaceApi.Refusal refusal) {
        return new InquestException(
                refusal.kind(),
                (refusal.kind() == InquestException.Kind.PERMISSION
                                ? "You may not see run " + id + ". Ask its job's owner for " + JobsApi.RUNS.grant()
                                        + ". "
                                : "The Jobs API does not have run " + id + ". It keeps runs for "
                                        + JobsApi.KEPT.toDays() + " days, and knows only those of its own workspace. ")
                        + refusal.getMessage());
    }

    private JsonNode read(String id, Work work) {
        Map<String, Object> parameters = new HashMap<>(Map.of("run_id", id, "include_history", true));
        ObjectNode run = (ObjectNode) api.get(PATH + "get", parameters, work);
        Set<String> tokens = new HashSet<>(Set.of(""));
        for (JsonNode page = run; tokens.add(page.path("next_page_token").asText("")); ) {
            parameters.put("page_token", page.path("next_page_token").asText());
            page = api.get(PATH + "get", parameters, work);
            for (String list : List.of("tasks", "repair_history")) {
                page.path(list).forEach(entry -> run.withArrayProperty(list).add(entry));
            }
        }
        return stamped(run);
    }

    private static boolean isPartial(JsonNode run) {
        JsonNode tasks = run.path("tasks");
        return run.path("has_more").asBoolean()
                || tasks.valueStream()
                        .anyMatch(task -> task.path("attempt_number").asInt() > 0)
                || tasks.valueStream()
                                .map(task -> task.path("task_key"))
                                .distinct()
                                .count()
                        < tasks.size();
    }

    private JsonNode stamped(JsonNode run) {
        if (run instanceof ObjectNode fields) {
            api.workspaceId().ifPresent(id -> fields.put("workspace_id", id));
            fields.put(JobsApi.READ_TIME, Instant.now().toEpochMilli());
        }
        return run;
    }
}
