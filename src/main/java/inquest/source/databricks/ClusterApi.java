package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one cluster's state or its events from the Clusters API, which needs no warehouse. */
final class ClusterApi implements FeedReader {
    private final WorkspaceApi api;
    private final Feed feed;
    private final Subject cluster;
    private final List<String> remarks = new ArrayList<>();
    private long events;

    private ClusterApi(WorkspaceApi api, Feed feed, Subject cluster) {
        this.api = api;
        this.feed = feed;
        this.cluster = cluster;
    }

    static List<FeedReader> readers(WorkspaceApi api, Subject cluster) {
        return List.of(
                new ClusterApi(api, ClusterFeeds.STATE, cluster), new ClusterApi(api, ClusterFeeds.EVENTS, cluster));
    }

    static JsonNode get(WorkspaceApi api, String clusterId, Work work) {
        return api.get("/api/2.1/clusters/get", Map.of("cluster_id", clusterId), work);
    }

    /** Where a described cluster delivers its logs, without its own folder. */
    static Optional<String> logDestination(JsonNode cluster) {
        return cluster.path("cluster_log_conf").findValuesAsText("destination").stream()
                .findFirst();
    }

    @Override
    public Feed feed() {
        return feed;
    }

    @Override
    public String scope() {
        return cluster.title();
    }

    @Override
    public List<String> probe(Work work) {
        return List.of();
    }

    @Override
    public List<String> remarks() {
        return remarks;
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        try {
            if (feed.equals(ClusterFeeds.EVENTS)) {
                readEvents(window, sink, work);
            } else if (get(api, cluster.id(), work) instanceof ObjectNode state) {
                sink.add(0, state.put("read_time", Instant.now().toString()));
            }
        } catch (WorkspaceApi.Refusal e) {
            throw new InquestException(
                    e.kind(),
                    "Cannot read " + cluster.title() + ". "
                            + (e.kind() == InquestException.Kind.PERMISSION
                                    ? "Ask for " + feed.grant() + ". "
                                    : "It may be in another workspace, or have ended over 30 days ago. ")
                            + e.getMessage());
        }
    }

    private void readEvents(TimeWindow window, RowSink sink, Work work) {
        Map<String, Object> request =
                new HashMap<>(Map.of("cluster_id", cluster.id(), "order", "DESC", "page_size", 500));
        if (window.hasStart()) {
            request.put("start_time", window.from().toEpochMilli());
        }
        if (window.hasEnd()) {
            request.put("end_time", window.to().toEpochMilli());
        }
        boolean isAll = EventPages.read(
                token -> {
                    if (!token.isEmpty()) {
                        request.put("page_token", token);
                    }
                    return api.post("/api/2.1/clusters/events", request, work);
                },
                event -> {
                    events++;
                    sink.add(0, event.put("cluster_id", cluster.id()));
                });
        if (!isAll) {
            remarks.add(EventPages.cutShort(events, "event"));
        }
    }
}
