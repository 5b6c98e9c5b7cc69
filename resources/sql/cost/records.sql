-- The records of the estimate. Takes the priced jobs, whether there are any, and the same for usage.
SELECT 'bigquery' AS platform, id, parent_id, start_time AS time, ticks, gap,
    if(starts_with(rate, 'slots.'), 'slot allocation', 'list price') AS basis,
    coalesce(sku, 'Unpriced: ' || gap) AS sku, "user", project, location, compute AS reservation,
    model, sender, fingerprint, charged_table, tables, type, status,
    error_code, cache_hit, billed_bytes, work_ms AS slot_ms, duration_ms, preview, text AS searched, tags
FROM {} WHERE {}
UNION ALL BY NAME
SELECT 'databricks' AS platform, id, time, ticks,
    CASE WHEN quantity IS NULL THEN 'no quantity' WHEN price IS NULL THEN 'no list price for ' || coalesce(sku, 'its SKU')
        END AS gap,
    'list price' AS basis, sku, "user", project, workspace, job, job_key, job_id, run_id AS run, warehouse, warehouse_id,
    cluster, cluster_id, pipeline, pipeline_id, update_id, product, record_type, unit, quantity,
    CASE WHEN unit = 'DBU' THEN quantity END AS dbus,
    concat_ws(chr(10), job, warehouse, cluster, pipeline, sku, "user", tags) AS searched, tags
FROM {} WHERE {}
