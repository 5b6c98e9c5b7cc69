-- COPY jobs into the partitions of one table that follow each other within half a minute. Takes twice a condition on
-- start_time. JOBS has no source, so a copy whose destination lacks a decorator may be of a partition too.
WITH copies AS (
    SELECT id, project, "user", start_time, end_time, regexp_replace(destination, '\$[^.]*$', '') AS target,
        date_diff('millisecond', start_time, end_time) AS millis,
        contains(destination, '$') OR contains(sources[1], '__dbt_tmp') AS is_partition,
        max(end_time) OVER (PARTITION BY target, "user" ORDER BY start_time, id
            ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS free_at
    FROM statements
    WHERE type = 'COPY' AND platform = 'bigquery' AND status = 'succeeded' AND end_time IS NOT NULL AND {}
        AND destination IS NOT NULL AND is_partition IS NOT FALSE),
bursts AS MATERIALIZED (
    SELECT target, "user", min(project) AS project, min(start_time) AS time, max(end_time) AS end_time,
        arg_min(id, (start_time, id)) AS first_id, count(*) AS copies, bool_or(is_partition) AS are_partitions,
        1 + count(*) FILTER (start_time BETWEEN free_at AND free_at + INTERVAL 30 SECOND) AS in_turn,
        quantile_disc(millis, 0.5) AS median_ms, date_diff('millisecond', min(start_time), max(end_time)) AS duration_ms,
        duration_ms - max(millis) AS lost_ms
    FROM (SELECT *, count(*) FILTER (free_at IS NULL OR start_time > free_at + INTERVAL 30 SECOND)
            OVER (PARTITION BY target, "user" ORDER BY start_time, id) AS burst FROM copies)
    GROUP BY target, "user", burst HAVING in_turn > 1),
-- The copies name no model. The query that filled their source does.
builds AS (
    SELECT regexp_replace(charged_table, '__dbt_tmp[^.]*$', '') AS target, start_time, end_time, model
    FROM statements WHERE contains(charged_table, '__dbt_tmp') AND type LIKE 'CREATE_TABLE%' AND {})
SELECT bursts.*, if(is_its_build, model, NULL) AS model,
    if(is_its_build, date_diff('millisecond', start_time, builds.end_time), NULL) AS build_ms
FROM bursts ASOF LEFT JOIN builds ON bursts.target = builds.target AND bursts.time >= builds.end_time,
    LATERAL (SELECT bursts.time < builds.end_time + INTERVAL 5 MINUTE AS is_its_build)
