-- The time that runs or task runs worked, from slices and from the Jobs API, with nothing counted twice. Slices win: a
-- row of the API counts only for the time that lies beyond them, and otherwise stays for its words alone.
-- Takes the rows of a table, the column that names one run in it, and its columns resumed and idle_ms.
WITH stored AS NOT MATERIALIZED (%1$s),
reported AS (SELECT *%3$s FROM stored WHERE origin IS NOT NULL),

sliced AS (
    SELECT project AS sliced_in, job_id, %2$s, min(time) AS first, max(end_time) AS last,
        arg_max_null(state, (time, end_time)) IS NOT NULL AS is_final
    FROM stored WHERE origin IS NULL AND %2$s IN (SELECT %2$s FROM reported) GROUP BY ALL),

-- A saved reply may not name its workspace.
homes AS (
    SELECT job_id, min(project) AS home
    FROM (SELECT job_id, project FROM run_slices UNION ALL SELECT job_id, project FROM usage)
    WHERE job_id IN (SELECT job_id FROM reported WHERE project IS NULL) GROUP BY ALL HAVING min(project) = max(project)),

matched AS (
    SELECT reported.* REPLACE (if(first IS NULL, coalesce(project, home), sliced_in) AS project), first, last, is_final,
        outcome IN ('running', 'queued') AS is_active,
        if(bool_or(origin = 'history') OVER (PARTITION BY project, reported.%2$s)
            OR (is_final AND resumed > last + INTERVAL 2 SECOND), coalesce(resumed, time), time) AS began
    FROM reported
        LEFT JOIN sliced ON sliced.%2$s = reported.%2$s AND (sliced.job_id <> reported.job_id) IS NOT TRUE
            AND (sliced_in <> project) IS NOT TRUE
        LEFT JOIN homes ON homes.job_id = reported.job_id),

-- The two may differ by a moment on when one attempt began or ended.
fitted AS (
    SELECT *, CASE
        WHEN first IS NULL OR began > last + INTERVAL 2 SECOND THEN began
        WHEN origin = 'history' AND end_time + INTERVAL 2 SECOND < first THEN began
        WHEN NOT is_final AND end_time + INTERVAL 2 SECOND >= last THEN last
    END AS counted_from
    FROM matched)

SELECT *, true AS is_counted, epoch_ms(end_time) - epoch_ms(time) AS work_ms FROM stored WHERE origin IS NULL
UNION ALL BY NAME
SELECT * EXCLUDE (first, last, is_final, is_active, began, counted_from) REPLACE (
        coalesce(counted_from, time) AS time, greatest(end_time, counted_from) AS end_time,
        if(is_active, NULL, state) AS state, nullif(outcome, '') AS outcome,
        if(is_active, NULL, nullif(termination_code, '')) AS termination_code, nullif(message, '') AS message),
    counted_from IS NOT NULL AS is_counted,
    -- A saved reply does not say when it was read, and so not how long a run had been going.
    if(outcome = 'queued' OR (is_active AND end_time = time), NULL, greatest(0,
        epoch_ms(end_time) - epoch_ms(counted_from) - if(counted_from < resumed, coalesce(idle_ms, 0), 0))) AS work_ms
FROM fitted
