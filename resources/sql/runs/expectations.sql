-- Each expectation of each flow and update, summed over its events of a window. Takes the condition for that window.
SELECT pipeline_id, update_id, flow, test.name AS expectation, test.dataset AS dataset,
    coalesce(max(pipeline_name), pipeline_id) AS pipeline, max(time) AS time,
    sum(test.passed)::BIGINT AS passed, sum(test.failed)::BIGINT AS failed, max(test.failed) AS most_failed,
    sum(test.failed) / nullif(sum(test.passed) + sum(test.failed), 0) AS failed_share,
    sum(dropped)::BIGINT AS flow_dropped, count(*) AS counted_events
FROM (SELECT pipeline_id, pipeline_name, update_id, flow, time, dropped, unnest(expectations) AS test
    FROM pipeline_events WHERE expectations IS NOT NULL AND {})
GROUP BY pipeline_id, update_id, flow, test.name, test.dataset
