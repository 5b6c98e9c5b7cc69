-- Each job whose latest run to succeed or fail in the window failed, as things stood at the window's end.
-- Takes what is asked, the pieces of the runs in `recent`, and the failed tasks of those in `failed`.
WITH asked AS {},

recent AS (
    SELECT run_id FROM run_slices
    WHERE end_time >= (SELECT since - INTERVAL 30 DAY FROM asked) AND time < (SELECT until FROM asked)
        AND (run_type = 'SUBMIT_RUN' OR job_id IN (
            SELECT job_id FROM run_slices WHERE outcome = 'failed' AND end_time >= (SELECT since FROM asked)))),

-- A notebook that calls another fails with it, or has dealt with the failure.
runs AS (
    SELECT project, job_id, run_id, min(time) AS began, max(run_name) AS run_name, max(run_type) AS run_type,
        arg_max({outcome: outcome, ended: end_time, code: termination_code}, (time, end_time))
            FILTER (is_counted AND outcome IN ('succeeded', 'failed') AND end_time < until) AS last,
        max(time) FILTER (is_counted) AS last_began, sum(work_ms) FILTER (is_counted)::BIGINT AS work_ms,
        bool_or(is_counted AND outcome = 'canceled' AND end_time < until) AS has_canceled,
        arg_max({text: message, said_at: end_time}, end_time) FILTER (origin IS NOT NULL AND end_time < until) AS said
    FROM ({}), asked WHERE time < until GROUP BY project, job_id, run_id HAVING max(run_type) IS DISTINCT FROM 'WORKFLOW_RUN'),

-- One-off runs each have a job id of their own, so those of one name count as one job.
finished AS (
    SELECT *, if(run_type = 'SUBMIT_RUN' AND run_name IS NOT NULL, 'named ' || run_name, job_id) AS lineage FROM runs
    WHERE last IS NOT NULL),

failed AS (
    SELECT *, max(began) FILTER (last.outcome = 'succeeded') OVER so_far AS last_success
    FROM finished, asked
    WINDOW so_far AS (PARTITION BY project, lineage ORDER BY began, run_id)
    QUALIFY row_number() OVER (PARTITION BY project, lineage ORDER BY last.ended >= since DESC, began DESC, run_id DESC) = 1
        AND last.outcome = 'failed' AND last.ended >= since),

streaks AS (
    SELECT failed.project, failed.job_id, failed.run_id, count(*) AS in_a_row, sum(earlier.work_ms)::BIGINT AS lost_ms
    FROM failed JOIN finished AS earlier
        ON earlier.lineage = failed.lineage AND earlier.project IS NOT DISTINCT FROM failed.project
    WHERE earlier.last.outcome = 'failed' AND earlier.began <= failed.began AND (earlier.began <= last_success) IS NOT TRUE
    GROUP BY ALL),

tasks AS ({}),

billed AS (
    SELECT project, job_id, max(job_name) AS job_name FROM usage WHERE run_id IN (SELECT run_id FROM failed) GROUP BY ALL)

SELECT coalesce(jobs.name, job_name, run_name, failed.job_id) AS job,
    count(*) OVER (PARTITION BY job) > 1 AS has_namesake,
    coalesce(failed.project || '/', '') || failed.job_id AS job_key, failed.run_id, began, last.ended, last.code,
    last_began > last.ended AND NOT has_canceled AS is_repairing, in_a_row, lost_ms, last_success, failed_tasks, task_trace,
    coalesce(task_error, if(said.said_at + INTERVAL 1 MINUTE >= last.ended, said.text, NULL)) AS error
FROM failed
    JOIN streaks ON streaks.run_id = failed.run_id AND streaks.job_id = failed.job_id
        AND streaks.project IS NOT DISTINCT FROM failed.project
    LEFT JOIN tasks ON tasks.run_id = failed.run_id AND tasks.job_id = failed.job_id
        AND tasks.project IS NOT DISTINCT FROM failed.project
    LEFT JOIN billed ON billed.job_id = failed.job_id AND billed.project IS NOT DISTINCT FROM failed.project
    LEFT JOIN names AS jobs ON jobs.id = name_key('job', failed.project, failed.job_id)
ORDER BY in_a_row DESC, last.ended DESC, job_key LIMIT 50
