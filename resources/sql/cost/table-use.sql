-- How often each table was read and written, with its size and cost. Takes look-back.sql, the pattern for statement types
-- that move no data, and storage.sql.
WITH
    span AS MATERIALIZED ({}),
    totals AS NOT MATERIALIZED (FROM accesses WHERE platform = 'bigquery' AND time >= (SELECT since FROM span)),
    totalled AS MATERIALIZED (SELECT DISTINCT time::DATE FROM totals),
    jobs AS NOT MATERIALIZED (
        FROM statements
        WHERE platform = 'bigquery' AND (start_time < (SELECT since FROM span)) IS NOT TRUE
            AND NOT starts_with(id, 'inquest_') AND coalesce(status, 'succeeded') <> 'failed'),
    -- Alike jobs are counted first. Their derived columns are folded already, and name each table once.
    alike AS (
        SELECT if(start_time::DATE IN (FROM totalled), 'totalled', 'alone') AS layer, type, tables,
            CASE WHEN destination IS NULL OR type = 'SELECT' AND contains(destination, '._') AND contains(destination, '.anon') THEN NULL
                WHEN NOT is_temp_table(destination) THEN charged_table END AS target,
            count(*) AS uses, max(start_time) AS time
        FROM jobs WHERE tables IS NOT NULL GROUP BY ALL),
    -- A statement that changes a table lists it among those it refers to, which is no use of it.
    by_jobs AS (
        SELECT name, name IS NOT DISTINCT FROM target AS is_write, uses, time, layer
        FROM (SELECT *, unnest(string_split(tables, chr(10))) AS name FROM alike
            WHERE NOT regexp_matches(coalesce(type, ''), {} || '|^CREATE_VIEW$'))),
    logged AS NOT MATERIALIZED (
        FROM events WHERE platform = 'bigquery' AND kind IN ('read', 'write') AND object LIKE '%.%.%'
            AND coalesce(status, 'succeeded') = 'succeeded' AND (time < (SELECT since FROM span)) IS NOT TRUE
            AND starts_with(statement_id, 'inquest_') IS NOT TRUE),
    -- The audit log adds the jobs of other projects, the sources of copies, and reads that are no job.
    by_log AS (
        SELECT name, bool_or(kind = 'write') AS is_write, 1 AS uses, max(time) AS time,
            if(statement_id IS NOT NULL AND max(time)::DATE IN (FROM totalled), 'totalled', 'alone') AS layer
        FROM (SELECT kind, time, statement_id, id AS event, fold_table(object) AS name FROM logged
            ANTI JOIN (SELECT id AS statement_id FROM jobs WHERE sources IS NOT NULL) USING (statement_id))
        LEFT JOIN (SELECT id AS statement_id, tables AS counted FROM jobs WHERE sources IS NULL) USING (statement_id)
        WHERE list_contains(string_split(counted, chr(10)), name) IS NOT TRUE
        GROUP BY name, statement_id, if(statement_id IS NULL, event, NULL)),
    -- The daily totals of lineage reach further back than jobs are fetched.
    by_totals AS (
        SELECT unnest([source, target]) AS name, unnest([false, true]) AS is_write,
            coalesce(uses, 1) AS uses, time, 'total' AS layer
        FROM totals),
    -- Totals repeat the stored jobs of their days.
    used AS (
        SELECT name, regexp_replace(name, '\.[^.]*$', '') AS used_dataset, (greatest(sum(if(layer = 'totalled', reads, 0)), sum(if(layer = 'total', reads, 0)))
                + sum(if(layer = 'alone', reads, 0)))::BIGINT AS seen_reads,
            max(if(is_write, NULL, time)) AS last_read, bool_or(is_write) AS has_write, max(if(is_write, time, NULL)) AS last_write
        FROM (SELECT *, if(is_write, 0, uses) AS reads FROM (FROM by_jobs UNION ALL BY NAME FROM by_log UNION ALL BY NAME FROM by_totals))
        GROUP BY name
        HAVING name LIKE '%.%.%' AND NOT contains(name, '://') AND NOT contains(name, 'INFORMATION_SCHEMA')
            AND NOT is_temp_table(name)),
    stored AS (
        SELECT folded AS name, any_value(project) AS stored_project, any_value(dataset) AS stored_dataset, any_value(location) AS location,
            min(type) AS type, min(gap) AS stored_gap, min(created) AS created, max(modified) AS modified,
            sum(logical_bytes)::BIGINT AS logical_bytes, sum(ticks) AS ticks, sum(logical_ticks) AS logical_ticks
        FROM ({}) WHERE NOT is_deleted AND NOT is_temp_table(name) GROUP BY folded),
    -- events_* may stand for one date shard, or for a wildcard that also read events_intraday_*.
    wildcards AS (
        SELECT used_dataset AS dataset, rtrim(name, '*') AS prefix FROM used
        WHERE ends_with(name, '*') AND seen_reads > 0),
    in_doubt AS (
        SELECT name, true AS is_in_doubt FROM stored SEMI JOIN wildcards ON stored_dataset = dataset AND starts_with(name, prefix))
SELECT name, location, type, created, logical_bytes, ticks, logical_ticks, last_read,
    if(stored_dataset IS NULL, 'a view, or no size is stored', stored_gap) AS gap,
    coalesce(stored_dataset, used_dataset) AS dataset,
    coalesce(stored_project, regexp_replace(used_dataset, '\.[^.]*$', '')) AS project,
    CASE WHEN seen_reads > 0 THEN seen_reads
        WHEN days IS NOT NULL AND stored_project IS NOT NULL AND is_in_doubt IS NULL
            AND list_contains(blind_scopes, stored_project || ' (' || location || ')') IS NOT TRUE
            AND (location IS NULL OR is_anywhere OR list_contains(locations, location)) THEN 0 END AS reads,
    CASE WHEN reads > 0 THEN 'read' WHEN is_in_doubt THEN 'maybe by a wildcard'
        WHEN reads IS NULL THEN 'not checked'
        ELSE 'none seen in ' || CASE days WHEN 0 THEN 'under a day' WHEN 1 THEN '1 day' ELSE days || ' days' END END AS use,
    -- Streaming is no job, but it shows in the time of the last change.
    CASE WHEN has_write OR modified >= first THEN true WHEN reads IS NOT NULL THEN false END AS written,
    greatest(last_write, modified) AS last_written, days
FROM stored LEFT JOIN in_doubt USING (name) FULL JOIN used USING (name), span
WHERE stored_dataset IS NOT NULL OR seen_reads > 0
