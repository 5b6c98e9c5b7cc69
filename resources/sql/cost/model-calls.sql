-- A row for each job and target with a call that is billed outside BigQuery. Takes the remote names, and twice a
-- condition on start_time. A job that was refused, or answered from cache, called nothing.
WITH known AS MATERIALIZED ({}),
billed AS MATERIALIZED (
    SELECT project, calls, nullif(part[6], '') AS written, max(nullif(part[5], '')) AS dml,
        string_agg(DISTINCT part[2], ', ' ORDER BY part[2]) AS functions,
        min(nullif(part[7], '')) FILTER (part[7] <> '?') AS narrowing, bool_or(part[7] = '?') AS is_unread,
        bool_or(part[1] = 'embedding') AS embeds, bool_or(part[1] = 'generation') AS generates,
        -- Empty unless all are known.
        coalesce(if(bool_and(endpoint IS NOT NULL), list(DISTINCT endpoint), NULL), []) AS endpoints,
        min(string_split(model, '.')[1]) AS model_project
    FROM (SELECT line.*, coalesce(nullif(part[4], ''), known.endpoint) AS endpoint, known.is_remote
        FROM (SELECT *, name_in(nullif(part[3], ''), project) AS model
            FROM (SELECT *, unnest(call_lines(calls)) AS part
                FROM (SELECT DISTINCT project, calls FROM statements WHERE calls IS NOT NULL AND {}))) AS line
        LEFT JOIN known ON known.name = coalesce(model, name_in(part[2], project)))
    WHERE part[1] IN ('embedding', 'generation', 'service') OR (part[1] = 'if_remote' AND is_remote)
    GROUP BY project, calls, written),
callers AS MATERIALIZED (
    SELECT id, job.project, location, parent_id, start_time, end_time, queued_ms, type, status, "user", sender, rate,
        destination, default_dataset, text_state, inserted_rows, updated_rows, deleted_rows,
        billed.* EXCLUDE (project, calls)
    FROM statements AS job JOIN billed ON job.calls = billed.calls AND job.project IS NOT DISTINCT FROM billed.project
    WHERE job.calls IS NOT NULL AND {} AND cache_hit IS NOT TRUE
        AND coalesce(error_code, '') NOT IN ('invalidQuery', 'notFound', 'accessDenied'))
SELECT * EXCLUDE (type, dml, written, destination, default_dataset, rate, is_unread, text_state, narrowing),
    coalesce(dml, type) AS type, written,
    CASE WHEN type IS DISTINCT FROM 'SCRIPT' AND NOT is_temp_table(destination) THEN fold_table(destination)
        WHEN contains(written, '.') THEN fold_table(name_in(written, project))
        WHEN is_temp_table(destination) THEN '_SESSION.' || written
        ELSE fold_table(name_in(coalesce(default_dataset || '.', '') || written, project))
    END AS target,
    CASE WHEN narrowing IS NOT NULL THEN if(dml IS NULL, 'risky in DML', 'risky')
        WHEN is_unread OR text_state = 'cut' THEN 'unknown' ELSE 'safe' END AS verdict,
    CASE WHEN narrowing IS NOT NULL THEN narrowing WHEN text_state = 'cut' THEN 'its text is cut'
        WHEN is_unread THEN 'its text could not be parsed' END AS reason,
    list_sum([inserted_rows, updated_rows, deleted_rows])::BIGINT AS changed_rows
FROM callers
-- A script counts only where its statements are not stored.
WHERE rate IS DISTINCT FROM 'repeated' AND id NOT IN (SELECT parent_id FROM callers WHERE parent_id <> id)
