-- Each flow's updates that dropped too many rows, under the flow's bare name, with its share of the 30 days before.
-- Takes what is asked, and the flows of the window.
WITH asked AS (FROM {}),
heavy AS (
    SELECT flows.* FROM {} AS flows, asked
    WHERE dropped >= greatest(least_rows, 1)
        AND (dropped_share IS NULL OR dropped_share * 100 >= least_percent OR dropped >= any_share_rows)),
summed AS (
    SELECT pipeline_id, flow, max(pipeline) AS pipeline, count(*) AS updates, sum(dropped)::BIGINT AS dropped,
        max(dropped_share) AS share, min(start_time) AS began, max(time) AS time
    FROM heavy GROUP BY ALL ORDER BY dropped DESC, flow LIMIT 50),
usual AS (
    SELECT summed.pipeline_id, summed.flow, sum(earlier.dropped) / nullif(sum(earlier.dropped) + sum(rows_out), 0) AS usual_share
    FROM summed JOIN pipeline_events AS earlier
        ON earlier.flow = summed.flow AND earlier.pipeline_id IS NOT DISTINCT FROM summed.pipeline_id
    WHERE earlier.time < began AND earlier.time >= began - INTERVAL 30 DAY GROUP BY ALL)
SELECT summed.*, usual_share, regexp_extract(replace(summed.flow, '`', ''), '[^.]*$') AS subject
FROM summed LEFT JOIN usual ON usual.flow = summed.flow AND usual.pipeline_id IS NOT DISTINCT FROM summed.pipeline_id
ORDER BY dropped DESC, summed.flow
