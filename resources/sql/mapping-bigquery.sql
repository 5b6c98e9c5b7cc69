-- Macros that the BigQuery mappings share. The JOBS view spells nested fields in snake_case and the API in camelCase.

-- Table references as sorted project.dataset.table names; NULL for none.
CREATE MACRO table_names(j) AS CASE WHEN regexp_matches(j, '^\[\s*"') THEN text_list(j) ELSE nullif(list_sort([name FOR name IN [
    coalesce(t.project_id, t.projectId) || '.' || coalesce(t.dataset_id, t.datasetId) || '.'
        || coalesce(t.table_id, t.tableId)
    FOR t IN json_transform(j, '[{"project_id": "VARCHAR", "dataset_id": "VARCHAR", "table_id": "VARCHAR",
        "projectId": "VARCHAR", "datasetId": "VARCHAR", "tableId": "VARCHAR"}]')] IF name IS NOT NULL]), []) END;

-- projects/P/datasets/D/tables/T as P.D.T, and a dataset as P.D. Other names stay.
CREATE MACRO resource_name(name) AS regexp_replace(
    regexp_replace(name, '^projects/([^/]+)/datasets/([^/]+)/(?:tables|models|routines)/(.+)$', '\1.\2.\3'),
    '^projects/([^/]+)/datasets/([^/]+)$', '\1.\2');

CREATE MACRO dataset_name(project, dataset) AS coalesce(nullif(project, '') || '.', '') || nullif(dataset, '');

-- As JOBS spells it. The audit log calls on-demand work "unreserved", which must not pass for a reservation.
CREATE MACRO reservation_name(name) AS regexp_replace(nullif(name, 'unreserved'),
    '^projects/([^/]+)/locations/([^/]+)/reservations/([^/]+)$', '\1:\2.\3');

CREATE MACRO location_name(name) AS if(length(name) = 2, upper(name), lower(name));

-- These find their values at any depth, since saved files wrap or flatten a repeated record in several ways.
CREATE MACRO values_within(j, name) AS json_extract_string(j, '$..' || name);
CREATE MACRO sum_within(j, name) AS list_sum([inner_long(x) FOR x IN values_within(j, name)])::BIGINT;

-- Labels that a saved file has wrapped in their name, or flattened to one pair.
CREATE MACRO label_pairs(j) AS labels_json(CASE WHEN json_type(j, '$.labels') = 'ARRAY' THEN (j -> '$.labels')::VARCHAR
    WHEN json_exists(j, '$.key') AND json_exists(j, '$.value') THEN '[' || j || ']' ELSE j END);

CREATE MACRO either(j, snake, camel) AS coalesce(json_extract_string(j, snake), json_extract_string(j, camel));

CREATE MACRO bi_engine_columns(j) AS CASE WHEN j IS NOT NULL THEN {
    bi_engine: CASE coalesce(either(j, '$.bi_engine_mode', '$.biEngineMode'),
            either(j, '$.acceleration_mode', '$.accelerationMode'))
        WHEN 'FULL' THEN 'full' WHEN 'FULL_INPUT' THEN 'full' WHEN 'FULL_QUERY' THEN 'full'
        WHEN 'PARTIAL' THEN 'partial' WHEN 'PARTIAL_INPUT' THEN 'partial'
        WHEN 'DISABLED' THEN 'disabled' WHEN 'BI_ENGINE_DISABLED' THEN 'disabled'
    END,
    bi_engine_reason: nullif(array_to_string(list_sort(list_distinct(values_within(j, 'code'))), ', '), '')
} END;

-- The audit log gives a gRPC code where JOBS gives a reason.
CREATE MACRO rpc_reason(code) AS CASE code
    WHEN '0' THEN NULL
    WHEN '1' THEN 'stopped'
    WHEN '3' THEN 'invalid'
    WHEN '4' THEN 'timeout'
    WHEN '5' THEN 'notFound'
    WHEN '6' THEN 'duplicate'
    WHEN '7' THEN 'accessDenied'
    ELSE 'code ' || code
END;

CREATE MACRO old_job(data) AS coalesce(data -> '$.jobCompletedEvent.job', data -> '$.jobInsertResponse.resource',
    data -> '$.jobQueryResponse.job', data -> '$.jobGetQueryResultsResponse.job');

CREATE MACRO rows_changed(inserted, updated, deleted) AS list_sum([inserted, updated, deleted])::BIGINT;

CREATE MACRO stage_list(j) AS nullif([{
        id: s.id, name: s.name, status: s.status,
        start_ms: coalesce(s.start_ms, s.startMs), end_ms: coalesce(s.end_ms, s.endMs),
        slot_ms: coalesce(s.slot_ms, s.slotMs), wait_ms_max: coalesce(s.wait_ms_max, s.waitMsMax),
        compute_ms_avg: coalesce(s.compute_ms_avg, s.computeMsAvg),
        compute_ms_max: coalesce(s.compute_ms_max, s.computeMsMax),
        records_read: coalesce(s.records_read, s.recordsRead),
        records_written: coalesce(s.records_written, s.recordsWritten),
        shuffle_bytes: coalesce(s.shuffle_output_bytes, s.shuffleOutputBytes),
        spill_bytes: coalesce(s.shuffle_output_bytes_spilled, s.shuffleOutputBytesSpilled)
    } FOR s IN json_transform(j, '[{"id": "BIGINT", "name": "VARCHAR", "status": "VARCHAR",
        "start_ms": "BIGINT", "startMs": "BIGINT", "end_ms": "BIGINT", "endMs": "BIGINT",
        "slot_ms": "BIGINT", "slotMs": "BIGINT", "wait_ms_max": "BIGINT", "waitMsMax": "BIGINT",
        "compute_ms_avg": "BIGINT", "computeMsAvg": "BIGINT", "compute_ms_max": "BIGINT", "computeMsMax": "BIGINT",
        "records_read": "BIGINT", "recordsRead": "BIGINT", "records_written": "BIGINT", "recordsWritten": "BIGINT",
        "shuffle_output_bytes": "BIGINT", "shuffleOutputBytes": "BIGINT",
        "shuffle_output_bytes_spilled": "BIGINT", "shuffleOutputBytesSpilled": "BIGINT"}]')], []);

CREATE MACRO stage_columns(stages) AS {
    stages: to_json(stages)::VARCHAR,
    shuffle_bytes: list_sum([s.shuffle_bytes FOR s IN stages])::BIGINT,
    spill_bytes: list_sum([s.spill_bytes FOR s IN stages])::BIGINT
};

CREATE MACRO insight(applies, kind, stage, value) AS CASE WHEN applies THEN {
    kind: kind, stage: try_cast(either(stage, '$.stage_id', '$.stageId') AS BIGINT), value: value::VARCHAR
} END;

-- Performance insights as a JSON list of {kind, stage, value}.
CREATE MACRO insights_json(j, warning) AS CASE WHEN coalesce(j, warning) IS NOT NULL THEN nullif(to_json([
    found FOR found IN list_concat(
        [
            insight(warning IS NOT NULL, 'resource_warning', NULL::VARCHAR, warning),
            insight(either(j, '$.avg_previous_execution_ms', '$.avgPreviousExecutionMs') IS NOT NULL,
                'previous_average_ms', NULL::VARCHAR, either(j, '$.avg_previous_execution_ms', '$.avgPreviousExecutionMs'))
        ],
        flatten([[
            insight(either(s, '$.slot_contention', '$.slotContention') = 'true', 'slot_contention', s, NULL),
            insight(either(s, '$.insufficient_shuffle_quota', '$.insufficientShuffleQuota') = 'true',
                'shuffle_quota', s, NULL),
            insight(either(s, '$.high_cardinality_joins[0]', '$.highCardinalityJoins[0]') IS NOT NULL, 'exploding_join',
                s, either(s, '$.high_cardinality_joins[0].output_rows', '$.highCardinalityJoins[0].outputRows')),
            insight(either(s, '$.partition_skew.skew_sources[0]', '$.partitionSkew.skewSources[0]') IS NOT NULL,
                'skew', s, NULL)
        ] FOR s IN json_transform(either(j, '$.stage_performance_standalone_insights',
            '$.stagePerformanceStandaloneInsights'), '["JSON"]')]),
        [insight(true, 'input_change_percent', s, try_cast(either(s, '$.input_data_change.records_read_diff_percentage',
            '$.inputDataChange.recordsReadDiffPercentage') AS DOUBLE))
        FOR s IN json_transform(either(j, '$.stage_performance_change_insights', '$.stagePerformanceChangeInsights'),
            '["JSON"]')])
    IF found IS NOT NULL])::VARCHAR, '[]') END;

CREATE MACRO label(tags, name) AS json_extract_string(tags, '$."' || name || '"');

CREATE MACRO bigquery_sender(text, tags, id) AS CASE
    WHEN is_dbt(text) OR contains(tags, '"dbt_invocation_id"')
        THEN sent_by('dbt', coalesce(dbt_node(text), label(tags, 'node_id')))
    WHEN contains(tags, '"dataform_') THEN sent_by('Dataform', nullif(concat_ws('.',
        label(tags, 'dataform_workflow_execution_action_id_schema'),
        label(tags, 'dataform_workflow_execution_action_id_name')), ''))
    WHEN contains(tags, '"airflow-dag"')
        THEN sent_by('Airflow', concat_ws('.', label(tags, 'airflow-dag'), label(tags, 'airflow-task')))
    WHEN contains(tags, 'looker_studio') THEN sent_by('Looker Studio', label(tags, 'looker_studio_report_id'))
    WHEN contains(tags, '"looker-context-') THEN sent_by('Looker', label(tags, 'looker-context-instance_slug'))
    WHEN contains(tags, '"scheduled_query"') OR starts_with(id, 'scheduled_query_') THEN sent_by('scheduled query', NULL)
    WHEN contains(tags, '"sheets_trigger"') OR starts_with(id, 'sheets_dataconnector') THEN sent_by('Sheets', NULL)
END;

-- For the derived column tables: names, one a line, folded and without temporary ones.
CREATE MACRO folded_lines(names) AS array_to_string(list_sort(list_distinct(
    [fold_table(name) FOR name IN names IF NOT is_temp_table(name)])), chr(10));

-- Lines of names as a list, where dataset.table means the job's own project.
CREATE MACRO in_project(lines, project) AS
    [if(name LIKE '%.%.%', name, concat_ws('.', project, name)) FOR name IN string_split(nullif(lines, ''), chr(10))];
