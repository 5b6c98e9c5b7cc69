package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import inquest.text.Resources;
import java.util.List;

/** Pipelines: the timeline of their updates, the API's list of the latest ones, and their event logs. */
public final class PipelineFeeds {
    private static final String TIMELINE = "system.lakeflow.pipeline_update_timeline";

    public static final Feed UPDATES = Feed.named("databricks.pipeline-updates", TIMELINE)
            .columns("""
                    workspace_id ID, pipeline_id ID, update_id ID, period_start_time TIME, period_end_time TIME,
                    result_state TEXT, update_type TEXT, trigger_type TEXT, request_id ID, run_as_user_name TEXT,
                    compute.cluster_id ID, job_id ID trigger_details.job_task.job_id,
                    task_run_id ID trigger_details.job_task.job_task_run_id
                    """)
            .marks("update_id")
            .lag(SystemTables.LAG.plusHours(1))
            .grant(SystemTables.grant(TIMELINE))
            .map(Topic.UPDATES, """
                    SELECT concat_ws('/', pipeline_id, update_id, period_start_time, period_start_time = period_end_time) AS id,
                        workspace_id AS project, pipeline_id, update_id, period_start_time AS time,
                        period_end_time AS end_time, upper(result_state) AS state, upper(update_type) AS update_type,
                        upper(trigger_type) AS trigger_type, request_id, run_as_user_name AS "user",
                        compute_cluster_id AS cluster_id, job_id, task_run_id, false AS is_listed,
                        version_rank(if(result_state IS NULL, 'running', 'succeeded'), 'table', period_end_time) AS rank
                    FROM native
                    """)
            .build("period_start_time", "period_start_time");

    /** Each of the API's {@code latest_updates}, with its pipeline. */
    public static final Feed LATEST = Feed.named("databricks.pipeline-list", "Pipelines API")
            .columns("""
                    workspace_id ID, pipeline_id ID, name TEXT, update_id ID, state TEXT, creation_time TIME,
                    run_as_user_name TEXT, read_time TIME
                    """)
            .grant("CAN VIEW on a pipeline")
            .map(Topic.UPDATES, """
                    SELECT concat_ws('/', pipeline_id, update_id) AS id, workspace_id AS project, pipeline_id, update_id,
                        creation_time AS time, upper(state) AS state, run_as_user_name AS "user", true AS is_listed,
                        version_rank('succeeded', 'api', read_time) AS rank
                    FROM native
                    """)
            .map(Topic.NAMES, """
                    SELECT DISTINCT 'pipeline' AS kind, name_key(kind, workspace_id, pipeline_id) AS id, read_time AS time,
                        name, version_rank('succeeded', 'api', read_time) AS rank
                    FROM native
                    """)
            .build("update_id", "creation_time");

    /** The function, a published table and the API all give this shape. A flat export names the origin's parts. */
    public static final Feed EVENTS = Feed.named("databricks.pipeline-events", "Pipeline event log")
            .columns("""
                    id ID id pipeline_event_id, timestamp TIME timestamp event_time, level TEXT, event_type TEXT,
                    message TEXT, org_id ID origin.org_id workspace_id, pipeline_id ID origin.pipeline_id pipeline_id,
                    pipeline_name TEXT origin.pipeline_name pipeline_name, update_id ID origin.update_id update_id,
                    flow_name TEXT origin.flow_name flow_name, cluster_id ID origin.cluster_id,
                    thrown_list JSON error.exceptions, details JSON,
                    state TEXT details.flow_progress.status details.update_progress.state,
                    rows_out LONG details.flow_progress.metrics.num_output_rows,
                    upserted LONG details.flow_progress.metrics.num_upserted_rows,
                    deleted LONG details.flow_progress.metrics.num_deleted_rows,
                    dropped LONG details.flow_progress.data_quality.dropped_records,
                    tests JSON details.flow_progress.data_quality.expectations
                    """)
            .marks("origin", "maturity_level", "flow_name")
            .grant("CAN VIEW on the pipeline, or SELECT on the table that its event log is published to")
            .map(Topic.PIPELINE_EVENTS, Resources.text("sql/runs/map-pipeline-events.sql"))
            .build("id", "timestamp");

    public static final List<Feed> IMPORTABLE = List.of(UPDATES, EVENTS);

    private PipelineFeeds() {}
}
