package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.databricks.TableLineage;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What each statement read and wrote, as {@code system.access.table_lineage} holds it. */
record TableLineageRows(Workspace workspace) implements FeedWriter {
    @Override
    public Feed feed() {
        return TableLineage.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        if (!execution.touchedData()) {
            return;
        }
        Draft draft = execution.draft();
        List<String> sources = Stream.concat(draft.inputs().stream(), draft.stored().stream())
                .distinct()
                .toList();
        for (int i = 0; i < sources.size(); i++) {
            rows.accept(edge(execution, sources.get(i), i));
        }
        if (sources.isEmpty() && draft.changesRows()) {
            rows.accept(row(execution, 0));
        }
    }

    /** The row for one source. Those of column lineage start from it. */
    ObjectNode edge(Execution execution, String source, int number) {
        Draft draft = execution.draft();
        ObjectNode row =
                row(execution, number).put("direct_access", draft.inputs().contains(source));
        return end(row, "source", source, !draft.stored().contains(source));
    }

    private ObjectNode row(Execution execution, int number) {
        Run run = execution.run();
        boolean namesStatement = run.tool() != Workload.Tool.NOTEBOOK && run.tool() != Workload.Tool.PIPELINE;
        ObjectNode row = object().put("record_id", execution.id() + "-" + number)
                .put("event_id", execution.id())
                .put("statement_id", namesStatement ? execution.id() : null)
                .put("workspace_id", Workspace.ID)
                .put("created_by", run.user())
                .put("event_time", Records.time(execution.end()));
        String entity = switch (run.tool()) {
            case JOB, DBT -> "JOB";
            case PIPELINE -> "PIPELINE";
            case NOTEBOOK -> "NOTEBOOK";
            case DASHBOARD -> "DASHBOARD_V3";
            default -> null;
        };
        if (entity != null) {
            extend(row, "entity_type", entity, "entity_id", run.workload().name(), "entity_run_id", run.number());
        }
        Draft draft = execution.draft();
        return draft.feedsTarget() ? end(row, "target", draft.target(), !draft.changesRows()) : row;
    }

    private ObjectNode end(ObjectNode row, String side, String name, boolean isView) {
        return Company.isPath(name)
                ? row.put(side + "_type", "PATH").put(side + "_path", workspace.fullName(name))
                : row.put(side + "_type", isView ? "VIEW" : "TABLE")
                        .put(side + "_table_full_name", workspace.fullName(name));
    }
}
