-- The task runs of the Jobs API's runs. A run of the old kind has no tasks, and is its own.
WITH tasks AS (
    SELECT coalesce(workspace_id, workspace_in(run_page_url)) AS project, job_id, coalesce(job_run_id, run_id) AS job_run,
        start_time, read_time, unnest(CASE
            WHEN tasks IS NOT NULL THEN json_extract(tasks, '$[*]')
            WHEN cluster_instance IS NOT NULL THEN [json_object('run_id', run_id, 'task_key', run_name,
                'start_time', epoch_ms(start_time), 'end_time', end_time, 'state', state::JSON, 'status', status::JSON,
                'cluster_instance', cluster_instance::JSON)]
        END) AS entry
    FROM native),

read AS (
    SELECT *, entry ->> 'run_id' AS task_run_id, reported_end(entry) AS ending,
        reported_time(entry ->> 'end_time') AS ended,
        coalesce(reported_time(entry ->> 'start_time'), reported_time(entry ->> 'end_time'), start_time) AS began,
        coalesce(entry ->> '$.sql_task.warehouse_id', entry ->> '$.dbt_task.warehouse_id',
            entry ->> '$.notebook_task.warehouse_id', entry ->> '$.dashboard_task.warehouse_id') AS warehouse
    FROM tasks)

SELECT 'api/' || task_run_id AS id, 'api' AS origin, project, job_id, job_run AS run_id, task_run_id,
    entry ->> 'task_key' AS task, began AS time,
    greatest(began, if(ending.outcome IN ('running', 'queued'), read_time, ended)) AS end_time, unnest(ending),
    distinct_ids([coalesce(entry ->> '$.cluster_instance.cluster_id', entry ->> 'existing_cluster_id'), warehouse])
        AS compute_ids,
    distinct_ids([warehouse]) AS warehouse_ids,
    CASE WHEN list_has_any(json_keys(entry), ['existing_cluster_id', 'new_cluster', 'job_cluster_key']) THEN false
        WHEN list_has_any(json_keys(entry), ['environment_key', 'effective_performance_target']) THEN true
    END AS is_serverless,
    [key[:-6] FOR key IN json_keys(entry) IF ends_with(key, '_task')][1] AS kind,
    list_any_value(entry ->> ['$.notebook_task.notebook_path', '$.pipeline_task.pipeline_id', '$.run_job_task.job_id',
        '$.spark_python_task.python_file', '$.spark_jar_task.main_class_name', '$.python_wheel_task.package_name',
        '$.sql_task.file.path']) AS target,
    inner_long(entry ->> 'setup_duration') AS setup_ms,
    version_rank(ending.outcome, 'api', greatest(began, ended)) AS rank
FROM read WHERE task_run_id IS NOT NULL
