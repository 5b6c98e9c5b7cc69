-- For each run, the tasks whose last attempt failed. The first of them to fail is the likeliest cause.
-- Takes the pieces of tasks.
SELECT last.project, job_id, run_id, string_agg(DISTINCT task, ', ' ORDER BY task) AS failed_tasks,
    arg_min_null(coalesce(reports.error, message), (ended, task)) AS task_error,
    arg_min_null(reports.trace, (ended, task)) AS task_trace
FROM (SELECT project, job_id, run_id, task, task_run_id, max(end_time) AS ended, max(message) AS message,
            arg_max_null(outcome, (time, end_time)) FILTER (is_counted) AS last_outcome
        FROM ({}) GROUP BY project, job_id, run_id, task, task_run_id
        QUALIFY row_number() OVER (PARTITION BY project, job_id, run_id, task
            ORDER BY min(time) DESC, ended DESC, task_run_id DESC) = 1) AS last
    LEFT JOIN run_reports AS reports ON reports.id = task_run_id AND (reports.project <> last.project) IS NOT TRUE
WHERE last_outcome = 'failed' GROUP BY ALL
