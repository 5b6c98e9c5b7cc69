-- The cost of each hour of each SQL warehouse, split among the statements that ran in it. The rows of charged and
-- uncharged add up to that cost exactly. Takes the priced usage, the window on it, the condition that a statement may
-- reach into that window, and a SELECT from those two.
WITH billed AS (
    SELECT project, warehouse_id, warehouse, workspace, date_trunc('hour', time) AS hour, min(time) AS time,
        sum(ticks) AS ticks,
        CASE WHEN ticks IS NULL THEN 'unpriced'
            WHEN (end_time <= date_trunc('hour', time) + INTERVAL 1 HOUR) IS NOT TRUE THEN 'not billed by the hour'
        END AS obstacle
    FROM {} WHERE warehouse_id IS NOT NULL AND {} GROUP BY ALL),

-- Billing covers every region, and query history and the list of warehouses only one.
local AS (
    SELECT DISTINCT project FROM statements
    UNION SELECT split_part(id, '/', 2) FROM names WHERE kind = 'warehouse'),

-- Splitting among only some of an hour's statements would blame them for the others.
known AS (
    SELECT hour, CASE
            WHEN bool_or(state = 'COMPLETE' AND limited = '' AND from_time <= hour AND to_time >= hour + INTERVAL 1 HOUR)
                THEN 'all'
            WHEN bool_or(state = 'IMPORTED') THEN 'imported'
            WHEN bool_or(limited = '') THEN 'statements partly fetched'
            WHEN bool_or(NOT starts_with(limited, 'before ')) THEN 'statements partly visible'
        END AS sight
    FROM (SELECT DISTINCT hour FROM billed) JOIN coverage ON from_time < hour + INTERVAL 1 HOUR AND to_time > hour
    WHERE topic = 'QUERIES' AND state <> 'MISSING' AND NOT starts_with(feed, 'bigquery.')
    GROUP BY hour),

hours AS MATERIALIZED (
    SELECT row_number() OVER () AS number, billed.*, sight, epoch_ms(hour) // 3600000 AS hour_number,
        obstacle IS NULL AND sight IN ('all', 'imported') AS is_split
    FROM billed LEFT JOIN known USING (hour)),

-- A statement is at work from the end of its waits. A week is longer than any may run.
working AS NOT MATERIALIZED (
    SELECT *, unnest(range(began // 3600000, (ended - 1) // 3600000 + 1)) AS hour_number FROM (
        SELECT *, least(greatest(last_ms, began + 1), began + 604800000) AS ended,
            began // 3600000 = (ended - 1) // 3600000 AS is_whole
        FROM (
            SELECT rowid AS position, *, epoch_ms(coalesce(end_time, start_time + to_milliseconds(duration_ms))) AS last_ms,
                epoch_ms(start_time) + coalesce(startup_ms, 0) + coalesce(queued_ms, 0) AS began
            FROM statements WHERE compute IS NOT NULL AND status IS DISTINCT FROM 'queued' AND {}))),

parts AS NOT MATERIALIZED (
    SELECT number, working.*,
        least(ended, (hour_number + 1) * 3600000) - greatest(began, hour_number * 3600000) AS elapsed_ms,
        (if(cache_hit, coalesce(work_ms, 0), abs(work_ms)) * 1000::DOUBLE * elapsed_ms / (ended - began))::BIGINT AS task_us
    FROM working JOIN (FROM hours WHERE is_split) AS hours USING (hour_number)
    WHERE compute = warehouse_id AND (working.project <> hours.project) IS NOT TRUE),

totals AS (
    SELECT number, sum(elapsed_ms) AS elapsed_total, nullif(sum(task_us), 0) AS task_total,
        coalesce(sum(elapsed_ms) FILTER (task_us IS NULL), 0) AS untimed_total,
        arg_max(position, coalesce(task_us, 0)) AS largest
    FROM parts GROUP BY number),

-- Statements with no task time pay for their share of the elapsed time, and the others split the rest. What whole
-- ticks leave over, less than 10^-13 of a dollar, goes to the largest.
rates AS MATERIALIZED (
    SELECT hours.*, ticks // elapsed_total AS per_ms, (ticks - per_ms * untimed_total) // task_total AS per_task_us,
        ticks - coalesce(per_task_us * task_total + per_ms * untimed_total, per_ms * elapsed_total) AS left_over, largest
    FROM hours LEFT JOIN totals USING (number)),

charged AS NOT MATERIALIZED (
    SELECT time, 'statement' AS kind, position, is_whole,
        rates.project, workspace, warehouse, warehouse_id, id AS statement_id, start_time, "user", fingerprint, status,
        type, sender, sender_name, model, job_id, run_id, preview,
        text AS searched, text_state, tags, elapsed_ms, (task_us + 500) // 1000 AS task_ms,
        if(task_us IS NULL OR per_task_us IS NULL, 'elapsed time', 'task time') AS split_by,
        coalesce(per_task_us * task_us, per_ms * elapsed_ms) + if(position = largest, left_over, 0) AS ticks
    FROM parts JOIN rates USING (number)),

uncharged AS (
    SELECT time, project, workspace, warehouse, warehouse_id, ticks, CASE
            WHEN obstacle IS NOT NULL THEN obstacle
            WHEN sight IS NULL OR sight = 'imported' OR (project IN (FROM local)) IS NOT TRUE THEN 'statements not stored'
            WHEN sight = 'all' THEN 'idle'
            ELSE sight
        END AS kind
    FROM rates WHERE largest IS NULL)

{}
