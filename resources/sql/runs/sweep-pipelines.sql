-- The pipelines that had an update between two times: those that failed first, and then the newest.
WITH asked AS (SELECT ?::TIMESTAMP AS since, ?::TIMESTAMP AS until)
SELECT pipeline_id AS id FROM update_slices, asked
WHERE pipeline_id IS NOT NULL AND time < until
    AND (coalesce(end_time, time) >= since OR (is_listed AND state NOT IN ('COMPLETED', 'FAILED', 'CANCELED')))
GROUP BY pipeline_id ORDER BY bool_or(state = 'FAILED') IS TRUE DESC, max(time) DESC, id
