package inquest.source.databricks.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.store.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The Jobs API of the fake workspace. Its pages of runs and of tasks are short, and its listing has no repairs. */
public final class FakeJobs {
    private static final int PAGE = 2;

    /** By run id, whole as {@code runs/get} gives them with their history. */
    public final Map<String, ObjectNode> runs = new ConcurrentSkipListMap<>();

    /** By task run id. */
    public final Map<String, ObjectNode> outputs = new ConcurrentHashMap<>();

    /** The ids of the runs that the user may not view. */
    public final Set<String> hidden = ConcurrentHashMap.newKeySet();

    public void put(ObjectNode run) {
        runs.put(run.path("run_id").asText(), run);
    }

    void answer(Call call) throws IOException {
        String id = call.query().getOrDefault("run_id", "");
        int from = Integer.parseInt(call.query().getOrDefault("page_token", "0"));
        Optional<ObjectNode> parent = runs.values().stream()
                .filter(run -> run.path("tasks")
                        .valueStream()
                        .anyMatch(task -> task.path("run_id").asText().equals(id)))
                .findFirst();
        if (call.path().endsWith("/list")) {
            list(call, from);
        } else if (hidden.contains(id)) {
            call.fail(403, "PERMISSION_DENIED", "User does not have View permissions on the job");
        } else if (call.path().endsWith("/get-output") && parent.isPresent()) {
            ObjectNode output =
                    outputs.getOrDefault(id, Json.MAPPER.createObjectNode()).deepCopy();
            output.putObject("metadata").put("run_id", Long.parseLong(id));
            call.reply(output);
        } else if (call.path().endsWith("/get") && runs.containsKey(id)) {
            ObjectNode run = runs.get(id).deepCopy();
            if (from > 0 || !call.query().containsKey("include_history")) {
                run.remove("repair_history");
            }
            call.reply(withPage(run, "tasks", run.path("tasks").valueStream().toList(), from));
        } else if (call.path().endsWith("/get") && parent.isPresent()) {
            call.reply(Map.of(
                    "run_id", Long.parseLong(id), "job_run_id", parent.get().path("run_id")));
        } else {
            call.fail(400, "INVALID_PARAMETER_VALUE", "Run " + id + " does not exist.");
        }
    }

    private void list(Call call, int from) throws IOException {
        Map<String, String> query = call.query();
        if (Integer.parseInt(query.getOrDefault("limit", "20")) > 25) {
            call.fail(400, "INVALID_PARAMETER_VALUE", "The limit is too high");
            return;
        }
        long first = Long.parseLong(query.getOrDefault("start_time_from", "0"));
        long last = Long.parseLong(query.getOrDefault("start_time_to", "" + Long.MAX_VALUE));
        List<JsonNode> found = runs.values().stream()
                .filter(run -> !hidden.contains(run.path("run_id").asText()))
                .filter(run -> run.path("start_time").asLong() >= first
                        && run.path("start_time").asLong() <= last)
                .filter(run -> !query.containsKey("active_only")
                        || run.path("end_time").asLong() == 0)
                .map(run -> listed(run, query.containsKey("expand_tasks")))
                .toList();
        call.reply(withPage(Json.MAPPER.createObjectNode(), "runs", found, from));
    }

    private static JsonNode listed(ObjectNode whole, boolean hasTasks) {
        ObjectNode run = whole.deepCopy();
        withPage(run, "tasks", hasTasks ? run.path("tasks").valueStream().toList() : List.of(), 0);
        return run.put("has_more", run.has("next_page_token")).remove(List.of("next_page_token", "repair_history"));
    }

    private static ObjectNode withPage(ObjectNode reply, String list, List<JsonNode> all, int from) {
        reply.remove(list);
        all.stream()
                .skip(from)
                .limit(PAGE)
                .forEach(entry -> reply.withArrayProperty(list).add(entry));
        return from + PAGE < all.size() ? reply.put("next_page_token", "" + (from + PAGE)) : reply;
    }
}
