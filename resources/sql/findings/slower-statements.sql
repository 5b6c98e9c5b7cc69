-- For each fingerprint, the run in the window that most exceeded the median of the 30 days before it.
-- Takes the window with times, minutes and runs, and the condition of the window.
-- Time in the queue, and waiting for compute, is not counted.
WITH
    asked AS MATERIALIZED (FROM {}),
    worked AS NOT MATERIALIZED (
        SELECT id, fingerprint, project, start_time, status, rowid AS stored_row,
            duration_ms - coalesce(queued_ms, 0) - coalesce(startup_ms, 0) AS ms
        FROM statements
        WHERE status IN ('succeeded', 'running') AND cache_hit IS NOT TRUE AND parent_id IS NULL AND fingerprint IS NOT NULL),
    -- Only the longest of each day is compared, which bounds the work.
    long AS MATERIALIZED (
        FROM worked WHERE {} AND ms >= (SELECT minutes * 60000 FROM asked)
        QUALIFY row_number() OVER (PARTITION BY fingerprint, project, start_time::DATE ORDER BY ms DESC, id) = 1),
    history AS MATERIALIZED (
        SELECT fingerprint, project, start_time, ms FROM worked
        WHERE status = 'succeeded' AND fingerprint IN (SELECT fingerprint FROM long)),
    compared AS (
        SELECT long.*, count(*) AS earlier_runs, median(earlier.ms)::BIGINT AS usual_ms,
            quantile_disc(earlier.ms, 0.9) AS slow_ms
        FROM long JOIN history AS earlier ON earlier.fingerprint = long.fingerprint
            AND earlier.project IS NOT DISTINCT FROM long.project
            AND earlier.start_time < long.start_time AND earlier.start_time >= long.start_time - INTERVAL 30 DAY
        GROUP BY ALL),
    slower AS MATERIALIZED (
        SELECT compared.* FROM compared, asked
        WHERE earlier_runs >= runs AND ms >= times * usual_ms AND ms - usual_ms >= minutes * 60000 AND ms > 1.25 * slow_ms
        QUALIFY row_number() OVER (PARTITION BY fingerprint ORDER BY ms - usual_ms DESC, id) = 1
        ORDER BY ms - usual_ms DESC LIMIT 200)
SELECT slower.*, statement_title(sender_name, destination, preview) AS title
FROM slower JOIN statements ON statements.rowid = stored_row
