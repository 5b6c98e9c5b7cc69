-- Each attempt of a task that was at work in a window, with all of its slices.
-- Takes the window's start and end, a condition on the rows of task_slices, and their pieces.
WITH asked AS (SELECT {}::TIMESTAMP AS since, {}::TIMESTAMP AS until),

-- See runs.sql for the four hours.
touched AS (
    SELECT DISTINCT run_id FROM task_slices
    WHERE time < (SELECT until FROM asked) AND coalesce(end_time, time) + INTERVAL 4 HOUR >= (SELECT since FROM asked)
        AND {}),

timed AS (
    SELECT project, job_id, run_id, task_run_id, max(task) AS task,
        min(time) FILTER (is_counted) AS began, max(end_time) FILTER (is_counted) AS ended,
        sum(work_ms) FILTER (is_counted)::BIGINT AS duration_ms,
        arg_max_null({result: state, outcome: outcome, code: termination_code}, (time, end_time)) FILTER (is_counted) AS last,
        max(message) AS message, max(kind) AS kind, max(target) AS target, max(setup_ms) AS setup_ms,
        bool_or(is_serverless) AS is_serverless, arg_max(cluster_id, time) AS cluster,
        max(coalesce(warehouse_ids[1], if(cluster_id IS NULL AND is_serverless IS NOT TRUE, compute_ids[1], NULL)))
            AS warehouse_id,
        min(greatest(time, since)) FILTER (is_counted AND time < until AND (end_time > since OR time >= since))
            AS worked_in_window
    FROM ({}), asked GROUP BY project, job_id, run_id, task_run_id),

parents AS (
    SELECT job_id, run_id, max(run_name) AS run_name,
        max(end_time) FILTER (outcome IN ('succeeded', 'failed', 'canceled')) AS run_ended
    FROM run_slices WHERE run_id IN (FROM touched) GROUP BY ALL),

judged AS (
    SELECT timed.*, run_name, CASE
        WHEN last.result IS NOT NULL THEN last.outcome
        -- Its end is not stored, though its run has ended or fetches have moved on.
        WHEN run_ended >= ended OR ended + INTERVAL 1 DAY < (SELECT max(to_time) FROM coverage
            WHERE topic = 'TASKS' AND state IN ('COMPLETE', 'SETTLING')) THEN NULL
        ELSE coalesce(last.outcome, 'running')
    END AS status
    FROM timed LEFT JOIN parents ON parents.run_id = timed.run_id AND parents.job_id IS NOT DISTINCT FROM timed.job_id),

counted AS (
    SELECT *, row_number() OVER attempts AS attempt, lead(status) OVER attempts AS next_status,
        row_number() OVER attempts = count(*) OVER (PARTITION BY project, job_id, run_id, task) AS is_last
    FROM judged WINDOW attempts AS (PARTITION BY project, job_id, run_id, task ORDER BY began, ended, task_run_id))

SELECT coalesce(worked_in_window, since) AS time, coalesce(counted.project || '/', '') || counted.job_id AS job_key,
    counted.job_id, run_id, counted.task_run_id, counted.project, counted.task,
    coalesce(jobs.name, run_name, counted.job_id) AS job, began AS start_time,
    if(last.result IS NULL, NULL, ended) AS end_time, status, last.result, last.code AS termination_code, duration_ms,
    setup_ms, attempt, is_last, next_status,
    if(status <> 'succeeded', coalesce(reports.error, message), NULL) AS error, counted.kind, target,
    if(is_serverless, NULL, cluster) AS cluster_id, warehouse_id,
    if(is_serverless AND warehouse_id IS NULL, 'serverless', coalesce(compute.name, cluster, warehouse_id)) AS compute
FROM counted CROSS JOIN asked
    LEFT JOIN run_reports AS reports
        ON reports.id = counted.task_run_id AND (reports.project <> counted.project) IS NOT TRUE
    LEFT JOIN names AS jobs ON jobs.id = name_key('job', counted.project, counted.job_id)
    LEFT JOIN names AS compute ON compute.id = name_key(
        if(cluster IS NULL, 'warehouse', 'cluster'), counted.project, coalesce(cluster, warehouse_id))
WHERE worked_in_window IS NOT NULL
    OR (status IN ('running', 'queued') AND began < until AND ended + INTERVAL 4 HOUR > since)
