-- Sums up anew the stages whose tasks are in the batch. As in Spark's own pages, the longest and the median are of
-- the attempts that succeeded, from launch to finish, and the sums are of all attempts.
DELETE FROM spark_stage_figures WHERE stage IN (SELECT stage FROM batch);
INSERT INTO spark_stage_figures BY NAME
SELECT stage, min(time) AS first_launch, count(DISTINCT coalesce(task_index, task_id)) AS tasks,
    count(DISTINCT coalesce(task_index, task_id)) FILTER (status = 'succeeded') AS succeeded_tasks,
    count(*) FILTER (status = 'failed') AS failed_attempts, count(*) FILTER (status = 'canceled') AS killed_attempts,
    count(*) FILTER (is_speculative) AS speculative_attempts,
    max(ms) FILTER (status = 'succeeded') AS max_ms, round(median(ms) FILTER (status = 'succeeded')) AS median_ms,
    max(ms) FILTER (status <> 'succeeded') AS lost_max_ms,
    sum(COLUMNS('^(run_ms|gc_ms|.*_bytes)$')),
    arg_max(error, (end_time, task_id)) FILTER (status = 'failed') AS task_error
FROM (SELECT *, millis_between(time, end_time) AS ms FROM spark_tasks WHERE stage IN (SELECT stage FROM batch))
GROUP BY stage
