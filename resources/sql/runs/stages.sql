-- Each attempt of a Spark stage that ran. Any part of an event log may be the one that names its application.
SELECT stage.* EXCLUDE (time, application, application_name, cluster_id, rank, borrowed),
    figures.* EXCLUDE (stage, first_launch, tasks), coalesce(tasks, 0) AS tasks,
    if(status IS NULL, first_launch, stage.time) AS time,
    coalesce(known.application, context) AS application, known.application_name, known.cluster_id,
    (epoch_us(end_time) - epoch_us(stage.time)) // 1000 AS duration_ms,
    round(max_ms / nullif(median_ms, 0), 2) AS skew,
    coalesce(status, 'succeeded') = 'succeeded' AND (coalesce(succeeded_tasks, 0) >= planned_tasks) IS NOT TRUE AS is_partial
FROM spark_stages AS stage
LEFT JOIN spark_stage_figures AS figures ON figures.stage = stage.id
JOIN (SELECT context, max(application) AS application, max(application_name) AS application_name,
          max(cluster_id) AS cluster_id
      FROM spark_stages GROUP BY context) AS known USING (context)
-- A stage whose output was there already completes without ever being submitted.
WHERE stage_id IS NOT NULL AND (stage.time IS NOT NULL OR status = 'running')
