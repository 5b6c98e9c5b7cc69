package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.source.Feed;
import inquest.source.databricks.QueryHistoryApi;
import java.time.Instant;
import java.util.function.Consumer;

/** Running and queued statements, which only the Query History API knows. */
record LiveQueryRows(Workspace workspace, Instant now) implements FeedWriter {
    @Override
    public Feed feed() {
        return QueryHistoryApi.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        if (execution.isFinished()) {
            return;
        }
        Run run = execution.run();
        rows.accept(object().put("query_id", execution.id())
                .put("workspace_id", Workspace.ID)
                .put("session_id", run.id())
                .put("status", execution.state().name())
                .put("query_text", Workspace.text(execution))
                .put("statement_type", execution.draft().form().type())
                .put("user_name", run.user())
                .put("executed_as_user_name", run.user())
                .put("client_application", Workspace.client(run))
                .put("warehouse_id", workspace.warehouseId(run))
                .put("query_start_time_ms", execution.start())
                .put("duration", now.toEpochMilli() - execution.start())
                .set("query_source", Workspace.querySource(run)));
    }
}
