-- A pipeline's event log, from event_log(), a published table or the API.
SELECT id, "timestamp" AS time, org_id AS project, pipeline_id, pipeline_name, update_id,
    nullif(flow_name, 'pipelines.flowTimeMetrics.missingFlowName') AS flow, cluster_id,
    upper(level) AS level, lower(event_type) AS type, message, upper(state) AS state,
    nullif(exceptions[1].message, '') AS cause,
    coalesce(exceptions[1].error_class, error_class(exceptions[1].message), exceptions[1].class_name) AS error_class,
    nullif(array_to_string([concat_ws(chr(10), concat_ws(': ', thrown.class_name, thrown.message),
            nullif(array_to_string([concat(chr(9), 'at ', frame.declaring_class, '.', frame.method_name,
                '(', concat_ws(':', frame.file_name, frame.line_number), ')') FOR frame IN thrown.stack[:30]], chr(10)), ''))
        FOR thrown IN exceptions], chr(10) || 'Caused by: '), '') AS trace,
    rows_out, upserted, deleted, dropped,
    nullif([{name: tested.name, dataset: tested.dataset, passed: inner_long(tested.passed_records),
            failed: inner_long(tested.failed_records)}
        FOR tested IN json_transform(tests,
            '[{"name": "VARCHAR", "dataset": "VARCHAR", "passed_records": "VARCHAR", "failed_records": "VARCHAR"}]')],
        []) AS expectations,
    -- The definition of a flow holds its whole plan.
    left(compact_json(details), 20000) AS details,
    version_rank('succeeded', 'table', "timestamp") AS rank
FROM (SELECT *, json_transform(thrown_list, '[{"class_name": "VARCHAR", "message": "VARCHAR", "error_class": "VARCHAR",
        "stack": [{"declaring_class": "VARCHAR", "method_name": "VARCHAR", "file_name": "VARCHAR", "line_number": "VARCHAR"}]}]')
        AS exceptions
    FROM native)
