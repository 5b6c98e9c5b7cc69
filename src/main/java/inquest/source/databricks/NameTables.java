package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import java.util.List;

/** The tables that name what usage and runs know only by id. They gain a row with each change, and the newest counts. */
public final class NameTables {
    public static final Feed JOBS = of("job", "system.lakeflow.jobs", "name", "creator_user_name", "change_time")
            .marks("change_time")
            .foreign("task_key", "pipeline_id", "cluster_id", "warehouse_id")
            .build("entity", "changed");

    public static final Feed PIPELINES = of(
                    "pipeline", "system.lakeflow.pipelines", "name", "created_by", "change_time")
            .marks("pipeline_type")
            .build("entity", "changed");

    public static final Feed CLUSTERS = of(
                    "cluster", "system.compute.clusters", "cluster_name", "owned_by", "change_time")
            .marks("cluster_name")
            .foreign("usage_quantity")
            .build("entity", "changed");

    public static final Feed WAREHOUSES = of(
                    "warehouse", "system.compute.warehouses", "warehouse_name", "created_by", "change_time")
            .marks("warehouse_name")
            .foreign("usage_quantity", "statement_id")
            .build("entity", "changed");

    public static final Feed WORKSPACES = of(
                    "workspace", "system.access.workspaces_latest", "workspace_name", "created_by", "create_time")
            .marks("workspace_url")
            .foreign("usage_quantity", "statement_id", "event_id")
            .build("entity", "changed");

    public static final List<Feed> ALL = List.of(JOBS, PIPELINES, CLUSTERS, WAREHOUSES, WORKSPACES);

    private NameTables() {}

    private static Feed.Builder of(String kind, String table, String name, String owner, String time) {
        return Feed.named("databricks." + kind + "-names", table)
                .columns(
                        "workspace_id ID, entity ID %s_id, title TEXT %s, owner TEXT %s, changed TIME %s, cluster_source TEXT"
                                .formatted(kind, name, owner, time))
                .lag(SystemTables.LAG)
                .grant(SystemTables.grant(table))
                .map(Topic.NAMES, """
                        SELECT '%s' AS kind, name_key(kind, workspace_id, entity) AS id, changed AS time, title AS name,
                            owner, upper(cluster_source) AS origin, version_rank('succeeded', 'table', changed) AS rank
                        FROM native WHERE entity IS NOT NULL
                        """.formatted(kind));
    }
}
