-- Each Databricks job run that was at work or billed in a window, with all of its slices and usage, whenever they fall.
-- Takes the window's start and end, and the pieces of its runs and of their tasks, the priced usage, the failed tasks,
-- and what is usual for the runs in `kin`.
WITH asked AS (SELECT {}::TIMESTAMP AS since, {}::TIMESTAMP AS until),

-- The slice under way is written up to an hour after the last one, and takes up to three more to arrive.
touched AS (
    SELECT run_id FROM run_slices
    WHERE time < (SELECT until FROM asked) AND coalesce(end_time, time) + INTERVAL 4 HOUR >= (SELECT since FROM asked)
    UNION SELECT run_id FROM usage
    WHERE run_id IS NOT NULL AND time >= (SELECT since FROM asked) AND time < (SELECT until FROM asked)),

run_pieces AS ({}),
task_pieces AS ({}),

-- Compute whose usage names no run.
shared AS (
    SELECT project, id, min(kind) AS kind, min(name) AS name FROM (
        SELECT nullif(split_part(id, '/', 2), '') AS project, split_part(id, '/', 3) AS id, kind, name FROM names
        WHERE kind = 'warehouse' OR origin IN ('UI', 'API')
        UNION ALL SELECT DISTINCT project, warehouse_id, 'warehouse', warehouse FROM usage WHERE warehouse_id IS NOT NULL
        UNION ALL SELECT DISTINCT project, cluster_id, 'cluster', cluster FROM usage WHERE product = 'ALL_PURPOSE')
    GROUP BY ALL),

slices AS (
    SELECT project, job_id, run_id, compute_ids, warehouse_ids FROM run_pieces
    UNION ALL SELECT project, job_id, run_id, compute_ids, warehouse_ids FROM task_pieces),

used AS (
    SELECT project, job_id, run_id, unnest(compute_ids) AS id, warehouse_ids FROM slices
    UNION SELECT project, job_id, run_id, compute, NULL FROM statements
    WHERE run_id IS NOT NULL AND compute IS NOT NULL AND run_id IN (FROM touched)),

on_shared AS (
    SELECT used.project, job_id, run_id,
        string_agg(DISTINCT coalesce(name, used.id), ', ' ORDER BY coalesce(name, used.id)) AS shared_compute,
        bool_or(kind = 'cluster') AS on_cluster
    FROM used LEFT JOIN shared ON shared.id = used.id AND shared.project IS NOT DISTINCT FROM used.project
    WHERE kind IS NOT NULL OR list_contains(warehouse_ids, used.id)
    GROUP BY ALL),

-- The outcome is that of the latest slice, even where it has none.
timed AS (
    SELECT project, job_id, run_id, min(time) AS began, max(end_time) AS ended, count(state) AS finished_attempts,
        sum(work_ms)::BIGINT AS duration_ms,
        arg_max_null(state, (time, end_time)) AS result, arg_max_null(outcome, (time, end_time)) AS outcome,
        arg_max_null(termination_code, (time, end_time)) AS termination_code,
        arg_min(trigger_type, time) AS trigger_type, max(run_type) AS run_type, max(run_name) AS run_name,
        min(greatest(time, since)) FILTER (time < until AND (end_time > since OR time >= since)) AS worked_in_window
    FROM run_pieces, asked WHERE is_counted GROUP BY ALL),

said AS (
    SELECT project, job_id, run_id, max(message) AS message, max(end_time) AS said_at, max(started_by) AS started_by,
        max(run_name) AS reported_name
    FROM run_pieces WHERE origin = 'api' GROUP BY ALL),

billed AS (
    SELECT project, job_id, run_id, min(time) AS first_billed, max(end_time) AS last_billed,
        sum(ticks) AS own_ticks, count(*) > count(ticks) AS has_unpriced, sum(quantity) FILTER (unit = 'DBU') AS dbus,
        max("user") AS "user", arg_max(job_name, (time, job_name)) AS job_name, max(cluster) AS own_cluster,
        min(time) FILTER (time >= since AND time < until) AS billed_in_window
    FROM {}, asked WHERE run_id IN (FROM touched) GROUP BY ALL),

failing AS (SELECT * EXCLUDE (task_trace) FROM ({})),

kin AS (
    SELECT run_id FROM run_slices WHERE job_id IN (SELECT job_id FROM timed)
        AND time >= (SELECT min(began) - INTERVAL 30 DAY FROM timed) AND time <= (SELECT max(ended) FROM timed)),

usual AS (FROM ({}) WHERE run_id IN (FROM touched)),

-- Where no usage is lacking: what fetches have settled, or the span of what was imported.
settled AS (
    SELECT list((from_time, to_time)) AS spans FROM (
        SELECT from_time, to_time FROM coverage WHERE topic = 'USAGE' AND state = 'COMPLETE' AND limited = ''
        UNION ALL SELECT from_time, to_time + INTERVAL 1 HOUR FROM coverage WHERE topic = 'USAGE' AND state = 'IMPORTED')),

gathered AS (
    SELECT project, job_id, run_id, any_value(COLUMNS(* EXCLUDE (project, job_id, run_id)))
    FROM (FROM timed UNION ALL BY NAME FROM billed UNION ALL BY NAME FROM on_shared UNION ALL BY NAME FROM failing
        UNION ALL BY NAME FROM said UNION ALL BY NAME FROM usual)
    GROUP BY ALL),

judged AS (
    SELECT gathered.*, since, until,
        list_bool_or([began BETWEEN span[1] AND span[2] FOR span IN spans]) IS TRUE AS is_start_settled,
        list_bool_or([ended BETWEEN span[1] AND span[2] FOR span IN spans]) IS TRUE AS is_end_settled,
        CASE
            WHEN result IS NOT NULL THEN outcome
            -- Fetches have moved on, and left out the rest of it.
            WHEN ended + INTERVAL 1 DAY < (SELECT max(to_time) FROM coverage
                WHERE topic = 'RUNS' AND state IN ('COMPLETE', 'SETTLING')) THEN NULL
            WHEN began IS NOT NULL THEN coalesce(outcome, 'running')
        END AS status,
        CASE
            WHEN on_cluster THEN 'ran on an all-purpose cluster'
            WHEN shared_compute IS NOT NULL THEN 'ran on a SQL warehouse'
            WHEN has_unpriced THEN 'has usage with no price'
            WHEN own_ticks IS NULL AND run_type = 'WORKFLOW_RUN' THEN 'billed to its parent run'
            WHEN own_ticks IS NULL AND result IS NOT NULL AND duration_ms = 0 THEN 'never started'
            WHEN own_ticks IS NULL AND is_start_settled AND is_end_settled THEN 'no usage names it'
            WHEN own_ticks IS NULL THEN 'not billed yet, or not fetched'
            WHEN (first_billed > began AND NOT is_start_settled)
                OR (result IS NOT NULL AND last_billed < ended AND NOT is_end_settled)
                THEN 'partly billed or fetched'
        END AS gap
    FROM gathered, settled, asked)

SELECT coalesce(worked_in_window, billed_in_window, since) AS time,
    coalesce(project || '/', '') || job_id AS job_key, job_id, run_id, project,
    coalesce(jobs.name, job_name, run_name, reported_name, job_id) AS job, coalesce(workspaces.name, project) AS workspace,
    coalesce("user", started_by) AS "user", jobs.owner, began AS start_time, CASE WHEN result IS NOT NULL THEN ended END AS end_time,
    status, result, termination_code, duration_ms, failed_tasks, trigger_type, run_type,
    usual_ms, usual_runs, round(duration_ms / usual_ms, 2) AS times_usual,
    -- What the API said before a later attempt is not about that attempt.
    if(status <> 'succeeded', coalesce(task_error, if(said_at + INTERVAL 1 MINUTE >= ended, message, NULL)), NULL) AS error,
    finished_attempts + (result IS NULL)::BIGINT AS attempts,
    CASE WHEN gap IS NULL THEN own_ticks END AS ticks, own_ticks, gap, dbus,
    nullif(concat_ws(', ', own_cluster, shared_compute), '') AS compute
FROM judged
    LEFT JOIN names AS jobs ON jobs.id = name_key('job', project, job_id)
    LEFT JOIN names AS workspaces ON workspaces.id = name_key('workspace', project, project)
WHERE coalesce(worked_in_window, billed_in_window) IS NOT NULL
    OR (status IN ('running', 'queued') AND began < until AND ended + INTERVAL 4 HOUR > since)
