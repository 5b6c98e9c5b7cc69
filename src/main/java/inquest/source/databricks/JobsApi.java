package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import inquest.text.Resources;
import java.time.Duration;
import java.util.List;

/** The Jobs API's runs, which have no lag, and the output of their tasks. It keeps both for 60 days. */
public final class JobsApi {
    static final Duration KEPT = Duration.ofDays(60);

    /** What a fetch adds to a run, which may not have ended: when it was read. */
    static final String READ_TIME = "read_time";

    /** The API gives up to 5 MB for each task, and what went wrong is at the end. */
    private static final int LONGEST_OUTPUT = 200_000;

    private static final String GRANT = "CAN VIEW on the job";

    /** A reply of {@code runs/get}, or an entry of {@code runs/list}. */
    public static final Feed RUNS = Feed.named("databricks.jobs-api", "Jobs API")
            .columns("""
                    run_id ID, job_id ID, job_run_id ID, workspace_id ID, run_page_url TEXT, run_name TEXT, run_type TEXT,
                    trigger TEXT, schedule JSON, creator_user_name TEXT, start_time TIME, end_time LONG, run_duration LONG,
                    state JSON, status JSON, tasks JSON, repair_history JSON, cluster_instance JSON, read_time TIME""")
            .marks("run_page_url", "number_in_job", "repair_history", "run_duration", "run_name", "creator_user_name")
            .foreign("period_start_time", "change_time", "usage_quantity", "statement_id")
            .lag(Duration.ofMinutes(5))
            .grant(GRANT)
            .map(Topic.RUNS, Resources.text("sql/runs/map-runs.sql"))
            .map(Topic.TASKS, Resources.text("sql/runs/map-tasks.sql"))
            .build("run_id", "start_time");

    /** A reply of {@code runs/get-output}, which is about one task run. */
    public static final Feed OUTPUT = Feed.named("databricks.run-output", "Jobs API, output of tasks")
            .columns("""
                    run_id ID metadata.run_id, start_time LONG metadata.start_time, metadata.end_time LONG,
                    metadata.run_page_url TEXT, workspace_id ID metadata.workspace_id, error TEXT, error_trace TEXT,
                    logs TEXT, logs_truncated BOOL, notebook_output.result TEXT, notebook_output.truncated BOOL""")
            .marks("error", "error_trace", "logs", "logs_truncated", "notebook_output", "sql_output", "dbt_output")
            .grant(GRANT)
            .map(Topic.RUN_REPORTS, """
                    SELECT run_id AS id, coalesce(workspace_id, workspace_in(metadata_run_page_url)) AS project,
                        reported_time(start_time::VARCHAR) AS time, without_colours(error) AS error,
                        without_colours(error_trace) AS trace,
                        without_colours(right(concat_ws(chr(10), logs, notebook_output_result), %1$s)) AS output,
                        (logs_truncated OR notebook_output_truncated
                            OR length(concat_ws(chr(10), logs, notebook_output_result)) > %1$s) IS TRUE AS is_cut,
                        version_rank(if(metadata_end_time = 0, 'running', 'succeeded'), 'api', NULL::TIMESTAMP)
                            + coalesce(strlen(logs), 0) AS rank
                    FROM native WHERE run_id IS NOT NULL
                    """.formatted(LONGEST_OUTPUT))
            .build("run_id", "start_time");

    public static final List<Feed> ALL = List.of(RUNS, OUTPUT);

    private JobsApi() {}
}
