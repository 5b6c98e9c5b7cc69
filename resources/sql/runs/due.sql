-- The runs of a window that a fetch should ask the Jobs API about: each job's latest failure, and every run that was
-- last seen at work. One that was asked about since is left out. Takes the window, the present and the workspace's id.
WITH asked AS (SELECT ?::TIMESTAMP AS since, ?::TIMESTAMP AS until, ?::TIMESTAMP AS now, ?::VARCHAR AS workspace),

runs AS (
    SELECT job_id, run_id, max(end_time) AS ended,
        coalesce(arg_max_null(outcome, (end_time, state IS NOT NULL)), 'running') AS outcome
    FROM run_slices, asked
    WHERE end_time >= greatest(since - INTERVAL 1 HOUR, now - INTERVAL 60 DAY) AND regexp_full_match(run_id, '\d{1,19}')
        AND (project = workspace OR project IS NULL OR workspace = '')
    GROUP BY ALL HAVING min(time) < min(until)),

wanted AS (
    FROM runs, asked WHERE outcome = 'failed' OR (outcome IN ('running', 'queued') AND ended < now)
    QUALIFY outcome <> 'failed' OR row_number() OVER (PARTITION BY job_id, outcome ORDER BY ended DESC, run_id) = 1)

SELECT run_id FROM wanted
WHERE NOT EXISTS (FROM lookups WHERE kind = 'run' AND subject = run_id AND time > ended)
ORDER BY outcome <> 'failed', ended DESC, run_id
