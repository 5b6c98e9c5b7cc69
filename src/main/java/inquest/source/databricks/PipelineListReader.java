package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the latest updates of each pipeline that the user may see, which needs neither a warehouse nor a grant. */
record PipelineListReader(WorkspaceApi api) implements FeedReader {
    static final String PATH = "/api/2.0/pipelines";

    @Override
    public Feed feed() {
        return PipelineFeeds.LATEST;
    }

    @Override
    public String scope() {
        return api.scope();
    }

    @Override
    public String limit() {
        return WorkspaceApi.VISIBLE_ONLY;
    }

    @Override
    public Optional<String> standIn() {
        return Optional.of(PipelineFeeds.UPDATES.title());
    }

    @Override
    public List<String> probe(Work work) {
        return List.of();
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        String now = Instant.now().toString();
        api.list(PATH, "statuses", Map.of(), Map.of("max_results", 100), work, pipeline -> {
            for (JsonNode update : pipeline.path("latest_updates")) {
                if (update instanceof ObjectNode row) {
                    List.of("pipeline_id", "name", "run_as_user_name")
                            .forEach(name -> row.set(name, pipeline.get(name)));
                    sink.add(
                            0,
                            row.put("read_time", now)
                                    .put("workspace_id", api.workspaceId().orElse(null)));
                }
            }
        });
    }
}
