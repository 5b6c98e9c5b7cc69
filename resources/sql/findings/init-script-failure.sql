-- The clusters, by name, on which an init script failed. Takes the events of clusters, and what is asked.
-- A job's cluster is named after its run, so those of one job count as one: kin is a filter's pattern for them.
WITH events AS (
    SELECT told.*, regexp_replace(cluster, '^(job-\d+-run-)\d+([\w-]*)$', '\1*\2') AS kin FROM {} AS told, {}
    WHERE time >= since AND time < until),
failing AS (
    SELECT kin, arg_max(cluster, (time, id)) AS cluster, max(time) AS time, arg_max(cluster_id, (time, id)) AS cluster_id,
        count(*) FILTER (is_termination) AS failed_starts, arg_max(code, (time, id)) AS code,
        arg_max({script: script, error: coalesce(script_error, script_status), stderr: stderr}, (time, id))
            FILTER (script_status IS NOT NULL) AS last,
        arg_max(message, (time, id)) AS message
    FROM events WHERE script_status IS NOT NULL OR code LIKE '%INIT_SCRIPT_FAILURE' GROUP BY kin)
SELECT * EXCLUDE (last, message), last.script AS script, coalesce(last.error, message) AS error, last.stderr AS stderr,
    (SELECT min(time) FROM events WHERE events.kin = failing.kin AND type = 'RUNNING' AND events.time > failing.time)
        AS recovered
FROM failing ORDER BY time DESC, cluster LIMIT 50
