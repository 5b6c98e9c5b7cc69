package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import java.util.List;

/** The tables that name what usage and runs know only by id. They gain a row with each change, and the newest counts. */
public final class NameTables {
    /** A workspace's row changes in place, so a fetch adds when it was read. */
    static final String READ_TIME = "read_time";

    public static final Feed JOBS = of("job", "system.lakeflow.jobs", "name", "creator_user_name", "change_time")
            .marks("job_id")
            .foreign(
                    "task_key",
                    "depends_on_keys",
                    "run_id",
                    "job_run_id",
                    "usage_quantity",
                    "statement_id",
                    "user_email")
            .build("name", "change_time");

    public static final Feed PIPELINES = of(
                    "pipeline", "system.lakeflow.pipelines", "name", "created_by", "change_time")
            .marks("pipeline_id")
            .foreign("update_id", "usage_quantity", "statement_id")
            .build("name", "change_time");

    public static final Feed CLUSTERS = of(
                    "cluster", "system.compute.clusters", "cluster_name", "owned_by", "change_time")
            .marks("cluster_name")
            .foreign("instance_id", "run_id", "usage_quantity", "statement_id")
            .build("entity", "change_time");

    public static final Feed WAREHOUSES = of(
                    "warehouse", "system.compute.warehouses", "warehouse_name", "created_by", "change_time")
            .marks("warehouse_name")
            .foreign("event_type", "usage_quantity", "statement_id")
            .build("entity", "change_time");

    public static final Feed WORKSPACES = of(
                    "workspace",
                    "system.access.workspaces_latest",
                    "workspace_name",
                    "created_by",
                    READ_TIME + " create_time")
            .marks("workspace_name")
            .foreign("job_id", "sku_name", "usage_date", "usage_quantity", "statement_id", "event_id", "event_time")
            .build("entity", "change_time");

    public static final List<Feed> ALL = List.of(JOBS, PIPELINES, CLUSTERS, WAREHOUSES, WORKSPACES);

    private NameTables() {}

    private static Feed.Builder of(String kind, String table, String name, String owner, String time) {
        return Feed.named("databricks." + kind + "-names", table)
                .columns(
                        "workspace_id ID, entity ID %s_id, name TEXT %s, owner TEXT %s, change_time TIME %s, cluster_source TEXT"
                                .formatted(kind, name, owner, time))
                .grant(SystemTables.grant(table))
                .map(Topic.NAMES, """
                        SELECT '%s' AS kind, name_key(kind, workspace_id, entity) AS id, change_time AS time, name, owner,
                            upper(cluster_source) AS origin, version_rank('succeeded', 'table', change_time) AS rank
                        FROM native WHERE entity IS NOT NULL
                        """.formatted(kind));
    }
}
