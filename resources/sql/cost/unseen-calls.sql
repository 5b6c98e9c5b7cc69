-- What could hide a remote call in DML. Takes the remote names, and twice a condition on start_time.
WITH known AS ({}),
unknown AS (
    SELECT DISTINCT name_in(coalesce(nullif(part[3], ''), part[2]), project) AS name
    FROM (SELECT project, unnest(call_lines(calls)) AS part
        FROM (SELECT DISTINCT project, calls FROM statements WHERE calls IS NOT NULL AND {}))
    -- No listing tells of the model that ML.PREDICT is given, and most are not remote.
    WHERE part[1] = 'if_remote' AND part[3] = '' AND part[5] <> '' AND part[7] <> '')
SELECT min(name) AS routine, count(*) AS routines,
    (SELECT count(*) FROM statements
        WHERE platform = 'bigquery' AND {} AND status IS DISTINCT FROM 'failed'
            AND (type IN ('INSERT', 'MERGE', 'UPDATE', 'DELETE') OR (type = 'SCRIPT' AND rate <> 'repeated'))
            AND (text_state IS DISTINCT FROM 'full' OR ends_with(calls, '?'))) AS texts
FROM unknown ANTI JOIN known USING (name)
