-- The clusters on which a task, a run or an update failed between two times, the newest first.
-- A cluster's id has dashes, and a warehouse's has none.
WITH asked AS (SELECT ?::TIMESTAMP AS since, ?::TIMESTAMP AS until),
failures AS (
    SELECT unnest(list_filter(compute_ids, lambda id: list_contains(warehouse_ids, id) IS NOT TRUE)) AS id, time, end_time
    FROM (SELECT compute_ids, warehouse_ids, time, end_time FROM task_slices WHERE outcome = 'failed'
        UNION ALL SELECT compute_ids, warehouse_ids, time, end_time FROM run_slices WHERE outcome = 'failed')
    UNION ALL SELECT cluster_id, time, end_time FROM update_slices WHERE state = 'FAILED')
SELECT id FROM failures, asked WHERE contains(id, '-') AND time < until AND coalesce(end_time, time) >= since
GROUP BY id ORDER BY max(time) DESC, id
