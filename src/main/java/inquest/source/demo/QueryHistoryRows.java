package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.databricks.QueryHistoryTable;
import java.util.function.Consumer;

/** Finished statements, as {@code system.query.history} holds them. */
record QueryHistoryRows(Workspace workspace) implements FeedWriter {
    @Override
    public Feed feed() {
        return QueryHistoryTable.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        if (!execution.isFinished()) {
            return;
        }
        Run run = execution.run();
        Measures measures = execution.measures();
        long written = execution.draft().changesRows() ? measures.outputRows() : 0;
        String status = execution
                .error()
                .map(error -> error.isCancellation() ? "CANCELED" : "FAILED")
                .orElse("FINISHED");
        rows.accept(object().put("statement_id", execution.id())
                .put("workspace_id", Workspace.ID)
                .put("session_id", run.id())
                .put("executed_by", run.user())
                .put("executed_as", run.user())
                .put("execution_status", status)
                .put("statement_text", Workspace.text(execution))
                .put("statement_type", execution.draft().form().type())
                .put(
                        "error_message",
                        execution.error().map(Company.Failure::message).orElse(null))
                .put("client_application", Workspace.client(run))
                .put("start_time", Records.time(execution.start()))
                .put("end_time", Records.time(execution.end()))
                .put("total_duration_ms", measures.total())
                .put("waiting_for_compute_duration_ms", measures.startup())
                .put("waiting_at_capacity_duration_ms", measures.queued())
                .put("compilation_duration_ms", measures.compile())
                .put("execution_duration_ms", measures.execute())
                .put("result_fetch_duration_ms", measures.fetch())
                .put("total_task_duration_ms", measures.work())
                .put("read_rows", measures.readRows())
                .put("read_bytes", measures.readBytes())
                .put("produced_rows", measures.outputRows() - written)
                .put("written_rows", written)
                .put("written_bytes", written * Measures.BYTES_PER_ROW)
                .put("spilled_local_bytes", measures.spillBytes())
                .put("shuffle_read_bytes", measures.shuffleBytes())
                .put("from_result_cache", measures.cacheHit())
                .<ObjectNode>set("compute", workspace.computeIds(run))
                .set("query_source", Workspace.querySource(run)));
    }
}
