-- The stored records that some ids name, or whose error is in a pasted text or holds it.
-- Takes the ids as JSON, that text or NULL, and the length below which an error would match by chance.
-- A row gives the view that shows the record, and the two fields that pick it out there.
WITH
    ids(id) AS MATERIALIZED (SELECT unnest({}::JSON::VARCHAR[])),
    pasted(text) AS MATERIALIZED (SELECT {}::VARCHAR),
    runs AS NOT MATERIALIZED (
        SELECT project, job_id, run_id, NULL AS task_run_id, time, end_time, outcome,
            if(outcome = 'failed', message, NULL) AS error, NULL AS trace
        FROM run_slices
        UNION ALL
        SELECT task.project, job_id, run_id, task_run_id, task.time, NULL, NULL, coalesce(error, if(outcome = 'failed', message, NULL)), trace
        FROM task_slices AS task LEFT JOIN run_reports ON run_reports.id = task_run_id),
    named AS (
        SELECT 'statement' AS kind, id, NULL AS within, "user" AS name, start_time AS time, status, error, error_code AS code
        FROM statements WHERE rowid IN (SELECT rowid FROM statements WHERE id IN (FROM ids))
        UNION ALL
        SELECT 'run', run_id, job_id, name_key('job', project, job_id), min(time), arg_max_null(outcome, end_time),
            arg_max(error, (task_run_id IS NOT NULL, time)), NULL
        FROM runs WHERE run_id IN (SELECT run_id FROM runs WHERE run_id IN (FROM ids) OR task_run_id IN (FROM ids))
        GROUP BY project, job_id, run_id
        UNION ALL
        SELECT 'update', update_id, any_value(pipeline_id), name_key('pipeline', any_value(project), any_value(pipeline_id)),
            min(time), lower(arg_max(state, time)),
            (SELECT arg_min(cause, time) FROM pipeline_events WHERE update_id = slices.update_id), NULL
        FROM update_slices AS slices WHERE update_id IN (FROM ids) GROUP BY update_id
        UNION ALL
        SELECT 'job', job_id, NULL, name_key('job', project, job_id), NULL, NULL, NULL, NULL
        FROM run_slices WHERE job_id IN (FROM ids) GROUP BY project, job_id
        UNION ALL
        SELECT 'pipeline', pipeline_id, NULL, name_key('pipeline', project, pipeline_id), NULL, NULL, NULL, NULL
        FROM update_slices WHERE pipeline_id IN (FROM ids) GROUP BY project, pipeline_id
        UNION ALL
        SELECT 'cluster', cluster_id, NULL, max(cluster_name), NULL, NULL, arg_max(script_error, time), arg_max(code, time)
        FROM (SELECT cluster_id, cluster_name, time, script_error, code FROM cluster_events
            UNION ALL SELECT id, name, terminated, NULL, nullif(code, '') FROM cluster_states
            UNION ALL SELECT DISTINCT cluster_id, NULL, NULL::TIMESTAMP, NULL, NULL FROM task_slices)
        WHERE cluster_id IN (FROM ids) GROUP BY cluster_id
        UNION ALL
        SELECT 'event', id, NULL, "user", time, status, error, NULL FROM events
        WHERE rowid IN (SELECT rowid FROM events WHERE id IN (FROM ids) OR request_id IN (FROM ids))),
    errors AS (
        SELECT kind, error, trace, count(*) AS alike, arg_max({id: id, within: within, name: name, time: time}, (time, id)) AS newest
        FROM (
            SELECT 'statement' AS kind, id, NULL AS within, "user" AS name, start_time AS time, error, NULL AS trace
            FROM statements WHERE status = 'failed'
            UNION ALL
            SELECT 'run', run_id, job_id, name_key('job', project, job_id), min(time), error, trace FROM runs GROUP BY ALL
            UNION ALL
            SELECT 'pipeline event', id, NULL, pipeline_name, time, coalesce(cause, message), trace
            FROM pipeline_events WHERE cause IS NOT NULL OR level = 'ERROR'
            UNION ALL
            SELECT 'cluster event', id, NULL, cluster_name, time, coalesce(script_error, message), stderr FROM cluster_events
            UNION ALL
            SELECT 'stage', id, NULL, name, time, coalesce(split_part(error, chr(10), 1), task_error), left(error, 4000)
            FROM spark_stages LEFT JOIN spark_stage_figures ON stage = id WHERE status = 'failed'
            UNION ALL
            SELECT 'log record', id, NULL, cluster_id, near_time, coalesce(root_cause, split_part(message, chr(10), 1)),
                left(message, 4000)
            FROM log_records WHERE level IN ('ERROR', 'FATAL') OR root_cause IS NOT NULL
            UNION ALL
            SELECT 'event', id, NULL, "user", time, error, NULL FROM events WHERE status IN ('denied', 'failed'))
        WHERE error IS NOT NULL AND (FROM pasted) IS NOT NULL
        GROUP BY ALL),
    -- Pasting loses and adds white space, and may cut the end off.
    quoted AS (
        SELECT kind, unnest(newest), error, alike, contains(text, bare) OR contains(bare, text) AS is_whole
        FROM (SELECT *, lower(regexp_replace(error, '\s+', '', 'g')) AS bare FROM errors), pasted
        WHERE contains(bare, text) OR length(bare) >= {} AND contains(text, left(bare, 160))
            OR contains(lower(regexp_replace(trace, '\s+', '', 'g')), text)
        QUALIFY row_number() OVER (PARTITION BY kind ORDER BY is_whole DESC, newest.time DESC, newest.id) <= 2),
    outcomes AS (
        SELECT name_key('job', project, job_id) AS job_key, run_id, max(run_name) AS run_name,
            arg_max_null(outcome, end_time) AS outcome
        FROM run_slices WHERE run_id IN (SELECT id FROM named UNION SELECT id FROM quoted) GROUP BY ALL)
SELECT found.* REPLACE (coalesce(status, outcome) AS status,
    CASE WHEN kind = 'run' THEN coalesce(names.name, run_name, 'job ' || within)
        WHEN kind IN ('job', 'update', 'pipeline') THEN names.name ELSE found.name END AS name)
FROM (FROM named UNION ALL BY NAME FROM quoted) AS found LEFT JOIN (SELECT id AS key, name FROM names) AS names ON key = found.name
LEFT JOIN outcomes ON kind = 'run' AND job_key = found.name AND run_id = found.id
QUALIFY row_number() OVER (PARTITION BY kind, id, within ORDER BY alike NULLS FIRST) = 1
ORDER BY alike IS NOT NULL, is_whole DESC,
    list_position(['statement', 'run', 'update', 'pipeline event', 'cluster event', 'stage', 'log record', 'cluster', 'job',
        'pipeline', 'event'], kind),
    time DESC, id
LIMIT 5
