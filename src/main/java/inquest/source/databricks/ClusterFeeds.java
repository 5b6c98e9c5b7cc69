package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import inquest.text.Resources;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Classic clusters: their events, their state, and the load of their nodes. A cluster's id is unique everywhere. */
public final class ClusterFeeds {
    private static final String TIMELINE = "system.compute.node_timeline";
    private static final String MAY_ATTACH = "CAN ATTACH TO on the cluster, or CAN VIEW on its job";

    public static final Feed EVENTS = Feed.named("databricks.cluster-events", "Cluster events API")
            .columns("""
                    cluster_id ID, timestamp TIME, type TEXT, details JSON,
                    user TEXT details.user details.reason.parameters.username,
                    cluster_name TEXT details.attributes.cluster_name, code TEXT details.reason.code,
                    fault TEXT details.reason.type, message TEXT %s details.driver_state_message
                        details.did_not_expand_reason details.cause,
                    workers LONG details.current_num_workers, target_workers LONG details.target_num_workers,
                    node TEXT details.init_scripts.reported_for_node details.instance_id
                        details.reason.parameters.instance_id,
                    global_scripts JSON details.init_scripts.global, own_scripts JSON details.init_scripts.cluster
                    """.formatted(messagesIn("details.reason")))
            .marks("cluster_id")
            .foreign("origin", "event_type", "level", "message", "instance_id", "statement_id", "usage_quantity")
            .grant(MAY_ATTACH)
            .map(Topic.CLUSTER_EVENTS, Resources.text("sql/runs/map-cluster-events.sql"))
            .build("timestamp", "timestamp");

    /** A reply of {@code clusters/get}. A fetch adds when it was read; a saved one is as new as its last change. */
    public static final Feed STATE = Feed.named("databricks.cluster-state", "Clusters API")
            .columns("""
                    cluster_id ID, cluster_name TEXT, creator_user_name TEXT, cluster_source TEXT, state TEXT,
                    spark_version TEXT, driver_node_type_id TEXT, node_type_id TEXT, spark_context_id ID,
                    read_time TIME, start_time TIME, terminated_time LONG, last_restarted_time LONG,
                    code TEXT termination_reason.code, fault TEXT termination_reason.type,
                    message TEXT %s state_message,
                    destination TEXT cluster_log_conf.volumes.destination cluster_log_conf.dbfs.destination
                        cluster_log_conf.s3.destination,
                    cluster_log_status.last_exception TEXT, cluster_log_status.last_attempted LONG
                    """.formatted(messagesIn("termination_reason")))
            .marks("spark_version", "state_message", "termination_reason", "cluster_log_conf")
            .foreign("run_id", "job_id")
            .covers(Topic.CLUSTERS, Topic.CLUSTER_EVENTS)
            .grant(MAY_ATTACH)
            // The API gives 0 for a time that has not come.
            .map(Topic.CLUSTERS, """
                    SELECT cluster_id AS id, from_epoch(terminated_time) AS terminated,
                        coalesce(read_time, greatest(terminated, from_epoch(last_restarted_time), start_time)) AS time,
                        cluster_name AS name, creator_user_name AS owner, upper(cluster_source) AS origin,
                        upper(state) AS state, spark_version AS runtime, node_type_id AS worker_type,
                        coalesce(driver_node_type_id, node_type_id) AS driver_type, spark_context_id,
                        coalesce(upper(code), '') AS code, coalesce(upper(fault), '') AS fault,
                        coalesce(message, '') AS message, coalesce(destination, '') AS log_destination,
                        coalesce(cluster_log_status_last_exception, '') AS log_error,
                        from_epoch(cluster_log_status_last_attempted) AS log_synced,
                        version_rank('succeeded', 'api', time) AS rank
                    FROM native
                    """)
            .build("cluster_id", "cluster_id");

    public static final Feed NODES = Feed.named("databricks.nodes", TIMELINE)
            .columns("""
                    workspace_id ID, cluster_id ID, instance_id ID, start_time TIME, driver BOOL, node_type TEXT,
                    cpu_user_percent DECIMAL, cpu_system_percent DECIMAL, cpu_wait_percent DECIMAL,
                    mem_used_percent DECIMAL, mem_swap_percent DECIMAL, network_sent_bytes LONG,
                    network_received_bytes LONG
                    """)
            .marks("cpu_user_percent", "mem_used_percent")
            .lag(SystemTables.LAG)
            .grant(SystemTables.grant(TIMELINE))
            .map(Topic.NODES, """
                    SELECT concat_ws('/', cluster_id, start_time) || '/' || instance_id AS id, workspace_id AS project,
                        cluster_id, instance_id, start_time AS time, driver AS is_driver, node_type,
                        (cpu_user_percent + cpu_system_percent)::DOUBLE / 100 AS cpu,
                        cpu_wait_percent::DOUBLE / 100 AS cpu_wait, mem_used_percent::DOUBLE / 100 AS memory,
                        mem_swap_percent::DOUBLE / 100 AS swap, network_sent_bytes AS sent_bytes,
                        network_received_bytes AS received_bytes, version_rank('succeeded', 'table', start_time) AS rank
                    FROM native
                    """)
            .build("instance_id", "start_time");

    public static final List<Feed> IMPORTABLE = List.of(EVENTS, STATE, NODES);

    private ClusterFeeds() {}

    /** The paths at which a reason may explain itself. */
    private static String messagesIn(String reason) {
        return Stream.of("databricks", "aws", "azure", "gcp")
                .map(speaker -> reason + ".parameters." + speaker + "_error_message")
                .collect(Collectors.joining(" "));
    }
}
