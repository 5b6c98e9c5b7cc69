-- Synthetic records of cost over 35 days, written straight into the common tables, since only questions are timed.
-- A few users, jobs and statements make most of them, and in the last day one of them spends far more.
-- Takes the variables jobs, usage (numbers of rows) and seed.

CREATE TEMP MACRO dice(i, salt) AS (hash(hash(i), salt, getvariable('seed')) % 1000003) / 1000003;
CREATE TEMP MACRO skewed(i, salt, choices) AS floor(pow(dice(i, salt), 4) * choices)::BIGINT;
CREATE TEMP MACRO moment(i, size) AS TIMESTAMP '2026-03-01' + to_milliseconds(i * (35 * 86400000::BIGINT) // size);

INSERT INTO statements BY NAME
SELECT 'bigquery' AS platform, 'job_' || md5(i::VARCHAR) AS id, 'project-' || kind % 6 AS project, 'US' AS location,
    start_time, if(dice(i, 1) < 0.03, 'failed', 'succeeded') AS status,
    ['SELECT', 'SELECT', 'SELECT', 'INSERT', 'MERGE'][1 + kind % 5] AS type,
    'user-' || if(is_spike, 123, skewed(i, 2, 500)) || '@example.com' AS "user",
    'f' || left(md5(kind::VARCHAR), 16) AS fingerprint, 'SELECT ' || kind || ' FROM a_table WHERE day = ?' AS preview,
    'project-0.dataset_' || kind % 40 || '.table_' || kind % 5000 AS charged_table,
    CASE WHEN kind % 5 > 2 THEN 'dbt' END AS sender, sender || '.model_' || kind % 800 AS sender_name,
    sender_name AS model,
    CASE WHEN sender = 'dbt' THEN 'admin:US.production' END AS compute,
    '{' || if(sender = 'dbt', '"dbt_invocation_id":"' || i // 5000 || '",', '') || '"team":"team-' || kind % 23 || '"}' AS tags,
    dice(i, 3) < 0.1 AS cache_hit, (if(is_spike, 200000, 10 + skewed(i, 4, 20000)) << 20) AS billed_bytes,
    skewed(i, 5, 9000000) AS work_ms, skewed(i, 6, 600000) AS duration_ms,
    job_rate(status, type, cache_hit, compute, if(sender = 'dbt', 'ENTERPRISE', NULL), location, billed_bytes,
        billed_bytes, work_ms, NULL) AS rate,
    job_quantity(compute, NULL, billed_bytes, work_ms) AS quantity, 0 AS rank
FROM (SELECT *, if(is_spike, 1000000, skewed(i, 0, 100000)) AS kind
    FROM (SELECT i, moment(i, getvariable('jobs')) AS start_time,
            start_time >= TIMESTAMP '2026-04-04' AND dice(i, 7) < 0.02 AS is_spike
        FROM range(getvariable('jobs')) AS numbers(i)));

INSERT INTO usage BY NAME
SELECT md5(i::VARCHAR) AS id, (1000 + thing % 12)::VARCHAR AS project, 'workspace-' || thing % 12 AS workspace, time,
    'ORIGINAL' AS record_type, 'SKU_' || thing % 30 AS sku, 'DBU' AS unit, (1 + thing % 30) * 50000000 AS price,
    ['JOBS', 'JOBS', 'SQL', 'ALL_PURPOSE', 'DLT'][1 + thing % 5] AS product,
    if(is_spike, 400, 1) * skewed(i, 1, 20000000000) AS quantity, 'user-' || thing % 500 || '@example.com' AS "user",
    CASE WHEN product = 'JOBS' THEN thing::VARCHAR END AS job_id, project || '/' || job_id AS job_key,
    'job ' || job_id AS job, job_id || strftime(time, '%m%d%H') AS run_id,
    CASE WHEN product = 'SQL' THEN 'w' || thing % 60 END AS warehouse_id, 'warehouse ' || warehouse_id AS warehouse,
    CASE WHEN product = 'ALL_PURPOSE' THEN 'c' || thing % 900 END AS cluster_id, 'cluster ' || cluster_id AS cluster,
    CASE WHEN product = 'DLT' THEN 'p' || thing % 400 END AS pipeline_id, 'pipeline ' || pipeline_id AS pipeline,
    '{"env":"prod","team":"team-' || thing % 23 || '"}' AS tags, 0 AS rank
FROM (SELECT *, if(is_spike, 100000, skewed(i, 0, 10000)) AS thing
    FROM (SELECT i, date_trunc('hour', moment(i, getvariable('usage'))) AS time,
            time >= TIMESTAMP '2026-04-04' AND dice(i, 7) < 0.002 AS is_spike
        FROM range(getvariable('usage')) AS numbers(i)));

INSERT INTO coverage
SELECT if(getvariable('jobs') > 0, 'QUERIES', 'USAGE'), 'synthetic', 'all', moment(0, 1), moment(1, 1), 'COMPLETE', '', '';
