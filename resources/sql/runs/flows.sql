-- Each flow of each update, summed over its events of a window. Counters arrive on events of any status and level.
-- Takes the condition for that window.
SELECT * EXCLUDE (tested) REPLACE (if(state = 'COMPLETED', NULL, cause) AS cause),
    CASE WHEN state = 'COMPLETED' THEN 'succeeded' WHEN state = 'FAILED' THEN 'failed'
        WHEN state IN ('SKIPPED', 'STOPPED', 'EXCLUDED') THEN 'canceled'
        -- Its update has ended, and no event says how the flow did.
        WHEN update_id IN (SELECT update_id FROM pipeline_events
            WHERE type = 'update_progress' AND state IN ('COMPLETED', 'FAILED', 'CANCELED')) THEN NULL
        WHEN state = 'QUEUED' THEN 'queued' WHEN state IN ('STARTING', 'PLANNING', 'RUNNING') THEN 'running' END AS status,
    -- Every expectation sees every row, which tells how many there were where the flow counts no output.
    dropped / nullif(greatest(dropped + rows_out, if(tested >= dropped, tested, NULL)), 0) AS dropped_share
FROM (
    SELECT pipeline_id, update_id, flow, coalesce(max(pipeline_name), pipeline_id) AS pipeline,
        min(time) AS start_time, max(time) AS time,
        arg_max(state, (time, state IN ('COMPLETED', 'FAILED', 'SKIPPED', 'STOPPED', 'EXCLUDED'), id)) AS state,
        sum(rows_out)::BIGINT AS rows_out, sum(dropped)::BIGINT AS dropped, max(dropped) AS most_dropped,
        sum(upserted)::BIGINT AS upserted, sum(deleted)::BIGINT AS deleted,
        sum(expectations[1].passed + expectations[1].failed) AS tested,
        count(*) FILTER (coalesce(rows_out, dropped, upserted, deleted, len(expectations)) IS NOT NULL) AS counted_events,
        arg_max(cause, (time, id)) AS cause
    FROM pipeline_events WHERE flow IS NOT NULL AND (type = 'flow_progress' OR state IS NOT NULL) AND {}
    GROUP BY pipeline_id, update_id, flow)
