-- The errors of updates. The heavier says more of why one failed: a flow's says more than that of the update, which
-- only names the flow, unless that flow completed afterwards.
SELECT told.pipeline_id, told.update_id, id, time, coalesce(cause, message) AS cause,
    (completed > time) IS TRUE AS is_overcome,
    [NOT is_overcome, level IS NOT DISTINCT FROM 'ERROR', told.cause IS NOT NULL, told.flow IS NOT NULL] AS weight
FROM pipeline_events AS told
    LEFT JOIN (SELECT update_id, flow, max(time) AS completed FROM pipeline_events WHERE state = 'COMPLETED' GROUP BY ALL)
        USING (update_id, flow)
WHERE told.update_id IS NOT NULL AND (told.cause IS NOT NULL OR level = 'ERROR')
