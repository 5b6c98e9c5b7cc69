package inquest.source.databricks.rig;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.store.Json;
import inquest.store.Stores;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Pipelines and Clusters APIs of the fake workspace. Records may use single quotes for double ones. */
public final class FakeEvents {
    private static final Pattern FILTER = Pattern.compile("timestamp >= '(.+)' AND timestamp <= '(.+)'");

    private final Map<String, JsonNode> pipelines = new TreeMap<>();
    private final Map<String, JsonNode> clusters = new TreeMap<>();
    private final Map<String, List<JsonNode>> events = new HashMap<>();
    private final Set<String> denied = new HashSet<>();
    private final List<List<JsonNode>> remainders = new ArrayList<>();
    private int pageSize = 2;

    public synchronized void pipeline(String record) {
        pipelines.put(Stores.json(record).get("pipeline_id").asText(), Stores.json(record));
    }

    public synchronized void cluster(String record) {
        clusters.put(Stores.json(record).get("cluster_id").asText(), Stores.json(record));
    }

    /** Adds events of a pipeline or a cluster, oldest first. */
    public synchronized void add(String id, String... records) {
        Stream.of(records).map(Stores::json).forEach(events.computeIfAbsent(id, key -> new ArrayList<>())::add);
    }

    public synchronized void deny(String id) {
        denied.add(id);
    }

    public synchronized void pageSize(int size) {
        pageSize = size;
    }

    synchronized void answer(Call call) throws IOException {
        JsonNode request =
                call.method().equals("POST") ? Json.parse(call.body()) : Json.MAPPER.valueToTree(call.query());
        boolean isCluster = call.path().contains("/clusters/");
        String id = isCluster
                ? request.path("cluster_id").asText()
                : call.path().replaceAll("^/api/2.0/pipelines/?|/events$", "");
        JsonNode described = (isCluster ? clusters : pipelines).get(id);
        if (id.isEmpty() && !isCluster) {
            call.reply(Map.of("statuses", pipelines.values()));
        } else if (denied.contains(id)) {
            call.fail(403, "PERMISSION_DENIED", "You have no permission on " + id + ".");
        } else if (described == null) {
            call.fail(isCluster ? 400 : 404, "INVALID_PARAMETER_VALUE", id + " does not exist.");
        } else if (!call.path().endsWith("/events")) {
            call.reply(described);
        } else if (isCluster != call.method().equals("POST") || (request.has("page_token") && request.has("filter"))) {
            call.fail(400, "BAD_REQUEST", "Wrong method, or a filter beside a page token.");
        } else {
            page(
                    call,
                    request.has("page_token")
                            ? remainders.get(request.get("page_token").asInt())
                            : matching(id, request));
        }
    }

    private List<JsonNode> matching(String id, JsonNode request) {
        Matcher filter = FILTER.matcher(request.path("filter").asText());
        long from = filter.matches()
                ? Instant.parse(filter.group(1)).toEpochMilli()
                : request.path("start_time").asLong();
        long to = filter.matches()
                ? Instant.parse(filter.group(2)).toEpochMilli()
                : request.path("end_time").asLong(Long.MAX_VALUE);
        List<JsonNode> found = new ArrayList<>(events.getOrDefault(id, List.of()));
        found.removeIf(event -> {
            JsonNode time = event.get("timestamp");
            long millis = time.isNumber()
                    ? time.asLong()
                    : Instant.parse(time.asText()).toEpochMilli();
            return millis < from || millis > to;
        });
        Collections.reverse(found);
        return found;
    }

    private void page(Call call, List<JsonNode> rest) throws IOException {
        if (rest.size() <= pageSize) {
            call.reply(rest.isEmpty() ? Map.of() : Map.of("events", rest));
            return;
        }
        remainders.add(rest.subList(pageSize, rest.size()));
        call.reply(
                Map.of("events", rest.subList(0, pageSize), "next_page_token", String.valueOf(remainders.size() - 1)));
    }
}
