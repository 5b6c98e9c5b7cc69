-- The span in which the use of tables is sought, as one row, with the locations whose jobs are stored.
-- After a fetch that is its last 90 days, and for files all that they hold. Only days on which a job told its sources count.
WITH
    fetches AS (FROM coverage WHERE topic IN ('QUERIES', 'LINEAGE') AND state IN ('COMPLETE', 'SETTLING')),
    horizon AS (SELECT coalesce(max(to_time) - INTERVAL 90 DAY, '-infinity') AS since FROM fetches),
    days AS (
        SELECT start_time::DATE AS day, project, location, min(start_time) AS first, max(start_time) AS last FROM statements
        WHERE platform = 'bigquery' AND start_time >= (FROM horizon)
            AND sources IS NOT NULL AND type IS DISTINCT FROM 'LOAD'
        GROUP BY ALL
        UNION ALL BY NAME
        SELECT time::DATE AS day, project, '' AS location, min(time) AS first, max(time) AS last FROM accesses
        WHERE platform = 'bigquery' AND time >= (FROM horizon) GROUP BY ALL)
SELECT (FROM horizon) AS since, min(first) AS first, max(last) AS last,
    CASE WHEN count(*) > 0 THEN least(count(DISTINCT day), round(epoch(max(last) - min(first)) / 86400))::BIGINT END AS days,
    array_to_string(list_sort(list_distinct(list(project))), ', ') AS projects,
    -- Where everybody's jobs could not be read, the likeliest readers are missing.
    (SELECT list(scope) FROM (SELECT scope FROM coverage WHERE topic IN ('QUERIES', 'LINEAGE')
        GROUP BY scope HAVING bool_and(state = 'MISSING' OR limited <> ''))) AS blind_scopes,
    -- A job with no location may have run in any.
    bool_or(location IS NULL) AS is_anywhere,
    list_concat(list(DISTINCT location), (SELECT list(DISTINCT regexp_extract(scope, '\((.+)\)$', 1)) FROM fetches)) AS locations
FROM days
