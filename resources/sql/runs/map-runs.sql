-- Runs of the Jobs API: a row for each, and one for each attempt that a repair has followed.
-- A version ranks by the last thing that happened in it, since a repair makes a finished run run again.
WITH runs AS (
    SELECT coalesce(workspace_id, workspace_in(run_page_url)) AS project, job_id, run_id, start_time, read_time,
        reported_time(end_time::VARCHAR) AS ended, run_duration, run_name, upper(run_type) AS run_type, creator_user_name,
        CASE upper(trigger) WHEN 'ONE_TIME' THEN 'ONETIME' WHEN 'RETRY' THEN 'ONETIME_RETRY' WHEN 'PERIODIC'
            THEN if(schedule IS NULL, 'PERIODIC', 'CRON') ELSE upper(trigger) END AS trigger_type,
        reported_end(json_object('state', state::JSON, 'status', status::JSON)) AS ending,
        list_sort([(reported_time(entry ->> 'start_time'), entry) FOR entry IN json_extract(repair_history, '$[*]')])
            AS attempts,
        [{number: inner_long(entry ->> 'attempt_number'), began: reported_time(entry ->> 'start_time'),
            ended: reported_time(entry ->> 'end_time')} FOR entry IN json_extract(tasks, '$[*]')] AS tried
    FROM native WHERE coalesce(job_run_id, run_id) = run_id),

timed AS (
    SELECT *, ending.outcome IN ('running', 'queued') AS is_active,
        list_max([task.number FOR task IN tried]) AS last_number,
        coalesce(attempts[-1][1],
            list_min([task.began FOR task IN tried IF task.number = last_number AND last_number > 0])) AS resumed,
        greatest(start_time, ended, resumed, list_max([greatest(task.began, task.ended) FOR task IN tried])) AS changed
    FROM runs)

SELECT 'api/' || run_id AS id, 'api' AS origin, project, job_id, run_id, start_time AS time,
    if(is_active, greatest(changed, read_time), coalesce(ended, changed)) AS end_time, unnest(ending), resumed,
    if(resumed > start_time AND run_duration > 0 AND NOT is_active,
        greatest(0, epoch_ms(ended) - epoch_ms(start_time) - run_duration), 0) AS idle_ms,
    run_type, run_name, trigger_type, creator_user_name AS started_by,
    version_rank('succeeded', 'api', changed) + if(is_active, 0, 2) + (attempts IS NOT NULL)::BIGINT AS rank
FROM timed
UNION ALL BY NAME
SELECT concat_ws('/', 'api', run_id, attempt[1]) AS id, 'history' AS origin, project, job_id, run_id, attempt[1] AS time,
    coalesce(reported_time(attempt[2] ->> 'end_time'), attempt[1]) AS end_time, unnest(reported_end(attempt[2])),
    run_type, run_name, trigger_type, version_rank('succeeded', 'api', changed) AS rank
FROM (SELECT *, unnest(attempts[:-2]) AS attempt FROM timed) WHERE attempt[1] IS NOT NULL
