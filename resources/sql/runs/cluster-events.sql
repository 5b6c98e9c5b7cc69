-- The events of clusters, and each termination that only a cluster's state tells of. Takes the clusters' names.
SELECT events.* EXCLUDE (cluster_name), coalesce(name, events.cluster_id) AS cluster,
    type IN ('TERMINATING', 'TERMINATED') AS is_termination,
    coalesce(script_status IS NOT NULL OR fault <> 'SUCCESS'
            OR (fault IS NULL AND code NOT IN ('INACTIVITY', 'JOB_FINISHED', 'USER_REQUEST')), false)
        OR regexp_matches(coalesce(type, ''), 'FAILED|_DOWN$|LOST|NOT_RESPONDING|UNAVAILABLE|EXCEPTION|BLACKLISTED|MISCONFIGURED|DID_NOT')
        AS is_trouble
FROM (SELECT * EXCLUDE (rank, borrowed) FROM cluster_events
    UNION ALL BY NAME
    SELECT id || '/terminated' AS id, id AS cluster_id, terminated AS time, 'TERMINATED' AS type, code,
        nullif(fault, '') AS fault, nullif(message, '') AS message
    FROM cluster_states AS states
    WHERE code <> '' AND terminated IS NOT NULL AND NOT EXISTS (FROM cluster_events AS told
        WHERE told.cluster_id = states.id AND told.code = states.code
            AND told.time BETWEEN terminated - INTERVAL 30 MINUTE AND terminated + INTERVAL 30 MINUTE)) AS events
    LEFT JOIN ({}) AS known USING (cluster_id)
