-- Macros that the Databricks mappings share.

CREATE MACRO databricks_status(state) AS CASE upper(state)
    WHEN 'FINISHED' THEN 'succeeded'
    WHEN 'FAILED' THEN 'failed'
    WHEN 'CANCELED' THEN 'canceled'
    WHEN 'CANCELLED' THEN 'canceled'
    WHEN 'QUEUED' THEN 'queued'
    WHEN 'RUNNING' THEN 'running'
    WHEN 'STARTED' THEN 'running'
    WHEN 'COMPILING' THEN 'running'
    WHEN 'COMPILED' THEN 'running'
    ELSE lower(state)
END;

CREATE MACRO error_class(message) AS nullif(regexp_extract(message, '\[([A-Z][A-Z0-9_.]{3,})\]', 1), '');

-- Several source ids can be set at once; the one that says most about who to call comes first.
CREATE MACRO databricks_source_sender(ids) AS CASE
    WHEN ids[1] IS NOT NULL THEN sent_by('pipeline', ids[1])
    WHEN ids[2] IS NOT NULL THEN sent_by('job', ids[2])
    WHEN coalesce(ids[3], ids[4]) IS NOT NULL THEN sent_by('dashboard', coalesce(ids[3], ids[4]))
    WHEN ids[5] IS NOT NULL THEN sent_by('alert', ids[5])
    WHEN ids[6] IS NOT NULL THEN sent_by('Genie', ids[6])
    WHEN ids[7] IS NOT NULL THEN sent_by('notebook', ids[7])
    WHEN ids[8] IS NOT NULL THEN sent_by('query', ids[8])
END;

CREATE MACRO databricks_sender(text, client, source) AS CASE
    WHEN is_dbt(text) OR contains(lower(client), 'dbt') THEN sent_by('dbt', dbt_node(text))
    WHEN contains(lower(client), 'airflow') THEN sent_by('Airflow', NULL)
    WHEN contains(lower(client), 'looker') OR contains(text, '-- Looker Query Context') THEN sent_by('Looker', NULL)
    WHEN contains(lower(client), 'tableau') THEN sent_by('Tableau', NULL)
    WHEN contains(replace(lower(client), ' ', ''), 'powerbi') THEN sent_by('Power BI', NULL)
    WHEN source IS NOT NULL THEN list_transform([json_extract_string(source, ['$.pipeline_info.pipeline_id',
        '$.job_info.job_id', '$.dashboard_id', '$.legacy_dashboard_id', '$.alert_id', '$.genie_space_id',
        '$.notebook_id', '$.sql_query_id'])], lambda ids: databricks_source_sender(ids))[1]
END;

-- One end of a lineage row. Table names match in any case and paths do not.
CREATE MACRO lineage_name(type, full_name, catalog_name, schema_name, name, path) AS CASE
    WHEN upper(type) = 'PATH' THEN path
    ELSE coalesce(lower(coalesce(full_name, catalog_name || '.' || schema_name || '.' || name)), path)
END;

CREATE MACRO lineage_kind(type, name, path) AS CASE
    WHEN name IS NULL THEN NULL
    WHEN name = path THEN 'path'
    WHEN type ILIKE '%view' THEN 'view'
    ELSE 'table'
END;

CREATE MACRO distinct_ids(ids) AS nullif(list_sort(list_distinct(ids)), []);

-- A state that is not known here gives no status.
CREATE MACRO run_status(state) AS CASE
    WHEN state = 'SUCCEEDED' THEN 'succeeded'
    WHEN state IN ('FAILED', 'TIMED_OUT', 'ERROR') THEN 'failed'
    WHEN state IN ('CANCELLED', 'CANCELED', 'SKIPPED', 'BLOCKED', 'UPSTREAM_FAILED', 'UPSTREAM_CANCELED', 'EXCLUDED',
        'DISABLED', 'MAXIMUM_CONCURRENT_RUNS_REACHED') THEN 'canceled'
END;

-- The state of a run, task or repair of the Jobs API, as the timelines spell it. Replies have an old and a new field.
CREATE MACRO timeline_state(life, result, code) AS CASE
    WHEN life IN ('QUEUED', 'BLOCKED', 'WAITING') THEN 'QUEUED'
    WHEN life IN ('PENDING', 'RUNNING', 'TERMINATING', 'WAITING_FOR_RETRY') THEN 'RUNNING'
    WHEN coalesce(result, code) IN ('SUCCESS', 'SUCCESS_WITH_FAILURES') THEN 'SUCCEEDED'
    WHEN coalesce(result, code) IN ('CANCELED', 'USER_CANCELED') THEN 'CANCELLED'
    WHEN result = 'TIMEDOUT' THEN 'TIMED_OUT'
    WHEN result IS NOT NULL THEN result
    WHEN life = 'SKIPPED' OR code IN ('SKIPPED', 'DISABLED', 'MAX_CONCURRENT_RUNS_EXCEEDED') THEN 'SKIPPED'
    WHEN life = 'INTERNAL_ERROR' THEN 'ERROR'
    WHEN code IS NOT NULL THEN 'FAILED'
    ELSE life
END;

-- A repair makes a finished run run again, so what no longer holds is empty text, which can replace a value.
CREATE MACRO reported_end(entry) AS list_transform(
    [timeline_state(coalesce(entry ->> '$.state.life_cycle_state', entry ->> '$.status.state'),
        entry ->> '$.state.result_state', entry ->> '$.status.termination_details.code')],
    lambda spelled: {
        state: spelled,
        outcome: if(spelled IN ('QUEUED', 'RUNNING'), lower(spelled), coalesce(run_status(spelled), '')),
        termination_code: coalesce(entry ->> '$.status.termination_details.code', ''),
        message: coalesce(nullif(entry ->> '$.status.termination_details.message', ''),
            entry ->> '$.status.queue_details.message', entry ->> '$.state.state_message', '')})[1];

-- The API gives 0 for a time that has not come.
CREATE MACRO reported_time(millis) AS inner_time(nullif(millis, '0'));
CREATE MACRO workspace_in(url) AS nullif(regexp_extract(url, '[?&]o=(\d+)', 1), '');
CREATE MACRO without_colours(text) AS nullif(regexp_replace(text, '\x1b\[[0-9;]*[A-Za-z]', '', 'g'), '');
