package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import java.util.List;

/** The timelines of job and task runs. A row is a slice of one attempt, and only the attempt's last has a state. */
public final class RunTables {
    private static final String SLICE = """
            workspace_id ID, job_id ID, run_id ID, period_start_time TIME, period_end_time TIME, result_state TEXT,
            termination_code TEXT, compute_ids JSON, compute JSON""";

    /** An attempt that never started has no length, and its repair may begin at the same time. */
    private static final String SLICE_FACTS = """
            concat_ws('/', workspace_id, job_id, native.run_id, period_start_time, period_start_time = period_end_time) AS id,
                workspace_id AS project, job_id, period_start_time AS time, period_end_time AS end_time,
                upper(result_state) AS state, run_status(state) AS outcome,
                upper(termination_code) AS termination_code,
                distinct_ids(list_concat(compute_ids ->> '$[*]', compute ->> '$[*].cluster_id',
                    compute ->> '$[*].warehouse_id')) AS compute_ids,
                distinct_ids(compute ->> '$[*].warehouse_id') AS warehouse_ids,
                version_rank(if(result_state IS NULL, 'running', 'succeeded'), 'table', period_end_time) AS rank""";

    public static final Feed JOBS = of("job", "system.lakeflow.job_run_timeline")
            .columns("run_type TEXT, run_name TEXT, trigger_type TEXT")
            .marks("period_start_time")
            .foreign("task_key", "job_run_id", "parent_run_id", "update_id", "pipeline_id")
            .map(Topic.RUNS, """
                    SELECT %s, run_id, upper(run_type) AS run_type, run_name, upper(trigger_type) AS trigger_type
                    FROM native
                    """.formatted(SLICE_FACTS))
            .build("run_id", "period_start_time");

    public static final Feed TASKS = of("task", "system.lakeflow.job_task_run_timeline")
            .columns("job_run_id ID, task_key TEXT, setup_duration_seconds LONG")
            .marks("job_run_id")
            .foreign("usage_quantity", "statement_id")
            .map(Topic.TASKS, """
                    SELECT %s, native.run_id AS task_run_id, job_run_id AS run_id, task_key AS task,
                        setup_duration_seconds * 1000 AS setup_ms,
                        list_bool_and([type ILIKE '%%serverless%%' FOR type IN compute ->> '$[*].type'])
                            AND warehouse_ids IS NULL AS is_serverless
                    FROM native
                    """.formatted(SLICE_FACTS))
            .build("run_id", "period_start_time");

    public static final List<Feed> ALL = List.of(JOBS, TASKS);

    private RunTables() {}

    /** A slice is written when it ends, up to an hour after its start. */
    private static Feed.Builder of(String kind, String table) {
        return Feed.named("databricks." + kind + "-runs", table)
                .columns(SLICE)
                .lag(SystemTables.LAG.plusHours(1))
                .grant(SystemTables.grant(table));
    }
}
