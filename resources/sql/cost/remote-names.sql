-- The newest that is known of each routine and model: whether it is remote, and the endpoint of a model.
SELECT name, unnest(arg_max({is_remote: is_remote, endpoint: endpoint}, (coalesce(time, TIMESTAMP '1970-01-01'), is_remote)))
FROM (
    SELECT id AS name, is_remote, NULL AS endpoint, time FROM routines WHERE is_remote IS NOT NULL
    UNION ALL
    SELECT name, defines_remote(definition), NULL, coalesce(changed, first_seen)
    FROM catalog_objects WHERE is_routine AND gone IS NULL AND definition IS NOT NULL
    UNION ALL
    SELECT name_in(part[2], project), part[1] = 'remote', nullif(part[4], ''), time
    FROM (SELECT project, time, unnest(call_lines(calls)) AS part
        FROM (SELECT project, calls, max(start_time) AS time FROM statements
            WHERE calls >= 'local' AND status IS DISTINCT FROM 'failed' GROUP BY ALL))
    WHERE part[1] IN ('remote', 'local'))
GROUP BY name
