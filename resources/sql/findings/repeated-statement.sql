-- A statement of the window that has enough earlier runs for slower-statements.sql, if any has. Takes the window with runs.
WITH asked AS MATERIALIZED (FROM {})
SELECT fingerprint FROM statements
WHERE status IN ('succeeded', 'running') AND cache_hit IS NOT TRUE AND parent_id IS NULL AND fingerprint IS NOT NULL
    AND start_time >= (SELECT since - INTERVAL 30 DAY FROM asked) AND start_time < (SELECT until FROM asked)
GROUP BY fingerprint, project
HAVING count(*) > (SELECT runs FROM asked) AND max(start_time) >= (SELECT since FROM asked)
LIMIT 1
