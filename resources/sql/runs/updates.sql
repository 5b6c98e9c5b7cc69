-- Each pipeline update that was at work in a window, whole: from its slices, else from its events, else from the API's list.
-- Takes the window's start and end, the errors of updates, and the priced usage.
WITH asked AS (SELECT {}::TIMESTAMP AS since, {}::TIMESTAMP AS until),

-- The outcome is that of the latest slice, even where it has none.
sliced AS (
    SELECT pipeline_id, update_id, max(project) AS project,
        min(time) FILTER (NOT is_listed) AS slices_began, max(end_time) AS slices_ended,
        sum(epoch_ms(end_time) - epoch_ms(time))::BIGINT AS slices_ms,
        arg_max_null(state, (time, end_time)) FILTER (NOT is_listed) AS slice_state,
        min(time) FILTER (is_listed) AS created, max(state) FILTER (is_listed) AS listed_state,
        max(update_type) AS update_type, max(trigger_type) AS trigger_type, max(request_id) AS request_id,
        max("user") AS "user", arg_max(cluster_id, time) AS slice_cluster, max(job_id) AS job_id,
        max(task_run_id) AS task_run_id
    FROM update_slices WHERE update_id IS NOT NULL GROUP BY ALL),

-- Other updates only serve as the baseline, for which their progress is enough.
touched AS (
    SELECT update_id FROM (
        SELECT update_id, time, if(is_listed, NULL, end_time) AS end_time FROM update_slices
        UNION ALL SELECT update_id, time, time FROM pipeline_events WHERE type = 'update_progress'
        UNION ALL SELECT update_id, time, time FROM pipeline_events, asked
        WHERE time >= since - INTERVAL 4 HOUR AND time < until), asked
    GROUP BY update_id HAVING bool_or(time < until) AND bool_or(end_time IS NULL OR end_time + INTERVAL 4 HOUR >= since)),

logged AS (
    SELECT pipeline_id, update_id, max(project) AS event_project, arg_max(pipeline_name, time) AS pipeline_name,
        min(time) AS first_event, max(time) AS last_event, arg_max(cluster_id, time) AS event_cluster,
        min(time) FILTER (type = 'create_update'
            OR (type = 'update_progress' AND state IN ('CREATED', 'QUEUED', 'WAITING_FOR_RESOURCES'))) AS logged_start,
        max(time) FILTER (type = 'update_progress' AND state IN ('COMPLETED', 'FAILED', 'CANCELED')) AS logged_end,
        arg_max(state, (state IN ('COMPLETED', 'FAILED', 'CANCELED'), time, state))
            FILTER (type = 'update_progress') AS logged_state,
        sum(rows_out)::BIGINT AS rows_out, sum(dropped)::BIGINT AS dropped
    FROM pipeline_events
    WHERE update_id IS NOT NULL AND (type IN ('create_update', 'update_progress') OR update_id IN (FROM touched))
    GROUP BY ALL),

causes AS (
    SELECT pipeline_id, update_id, arg_max(cause, (weight, time, id)) AS cause FROM ({}) WHERE NOT is_overcome GROUP BY ALL),

joined AS (
    SELECT *, coalesce(slices_began, created, logged_start) AS began,
        coalesce(slice_state, [state FOR state IN [logged_state, listed_state] IF state IN ('COMPLETED', 'FAILED', 'CANCELED')][1])
            AS result,
        if(slice_state IS NULL, logged_end, slices_ended) AS ended,
        greatest(slices_ended, last_event, created) AS last_seen,
        CASE WHEN slice_state IS NOT NULL THEN slices_ms
            WHEN ended IS NOT NULL THEN epoch_ms(ended) - epoch_ms(began)
            WHEN result IS NULL THEN slices_ms END AS duration_ms
    FROM (SELECT pipeline_id, update_id, any_value(COLUMNS(* EXCLUDE (pipeline_id, update_id)))
        FROM (FROM sliced UNION ALL BY NAME FROM logged UNION ALL BY NAME FROM causes) GROUP BY ALL)),

-- A full refresh is held only against other full refreshes.
compared AS (
    SELECT *, CASE WHEN began IS NOT NULL AND count(good_ms) OVER earlier >= 3
        THEN (median(good_ms) OVER earlier)::BIGINT END AS usual_ms, count(good_ms) OVER earlier AS usual_runs
    FROM (SELECT *, if(result = 'COMPLETED', duration_ms, NULL) AS good_ms FROM joined, asked
        WHERE coalesce(began, first_event) < until AND last_seen + INTERVAL 31 DAY >= since)
    WINDOW earlier AS (PARTITION BY pipeline_id, update_type ORDER BY began
        RANGE BETWEEN INTERVAL 30 DAY PRECEDING AND INTERVAL 1 MICROSECOND PRECEDING)),

billed AS (
    SELECT pipeline_id, update_id, min(time) AS first_billed, max(end_time) AS last_billed, sum(ticks) AS own_ticks,
        count(*) > count(ticks) AS has_unpriced, sum(quantity) FILTER (unit = 'DBU') AS dbus
    FROM {} WHERE update_id IS NOT NULL GROUP BY ALL),

unnamed AS (
    SELECT DISTINCT pipeline_id, date_trunc('hour', time) AS hour FROM usage
    WHERE pipeline_id IS NOT NULL AND update_id IS NULL),

-- Where no usage is lacking: what fetches have settled, or the span of what was imported.
settled AS (
    SELECT list((from_time, to_time + if(state = 'IMPORTED', INTERVAL 1 HOUR, INTERVAL 0 HOUR))) AS spans FROM coverage
    WHERE topic = 'USAGE' AND state IN ('COMPLETE', 'IMPORTED') AND limited = ''),

judged AS (
    SELECT compared.*, own_ticks, dbus,
        list_bool_or([began BETWEEN span[1] AND span[2] FOR span IN spans]) IS TRUE AS is_start_settled,
        list_bool_or([ended BETWEEN span[1] AND span[2] FOR span IN spans]) IS TRUE AS is_end_settled,
        CASE
            WHEN result = 'COMPLETED' THEN 'succeeded'
            WHEN result IS NOT NULL THEN if(result IN ('FAILED', 'CANCELED'), lower(result), NULL)
            -- Fetches have moved on, and left out the rest of it.
            WHEN last_seen + INTERVAL 1 DAY < (SELECT max(to_time) FROM coverage
                WHERE topic = 'UPDATES' AND state IN ('COMPLETE', 'SETTLING')) THEN NULL
            WHEN coalesce(logged_state, listed_state) IN ('CREATED', 'QUEUED', 'WAITING_FOR_RESOURCES') THEN 'queued'
            WHEN slices_began IS NOT NULL OR coalesce(logged_state, listed_state) IS NOT NULL THEN 'running'
        END AS status,
        CASE
            WHEN has_unpriced THEN 'has usage with no price'
            WHEN hour IS NOT NULL AND (own_ticks IS NULL OR first_billed > began) THEN 'its usage names no update'
            WHEN own_ticks IS NULL AND is_start_settled AND is_end_settled THEN 'no usage names it'
            WHEN own_ticks IS NULL THEN 'not billed yet, or not fetched'
            WHEN (first_billed > began AND NOT is_start_settled) OR (last_billed < ended AND NOT is_end_settled)
                THEN 'partly billed or fetched'
        END AS gap
    FROM compared
        LEFT JOIN billed USING (pipeline_id, update_id)
        LEFT JOIN unnamed ON unnamed.pipeline_id = compared.pipeline_id AND hour = date_trunc('hour', began), settled
    -- The slice under way is written up to an hour after the last one, and takes up to three more to arrive.
    WHERE last_seen + INTERVAL 4 HOUR >= since OR (result IS NULL AND listed_state IS NOT NULL)),

pipelines AS (
    SELECT split_part(id, '/', 3) AS id, arg_max(name, (time, name)) AS name FROM names WHERE kind = 'pipeline' GROUP BY ALL)

SELECT greatest(coalesce(began, first_event), since) AS time, pipeline_id, update_id,
    coalesce(pipelines.name, pipeline_name, pipeline_id) AS pipeline, coalesce(project, event_project) AS project,
    began AS start_time, ended AS end_time, last_seen, status, result, duration_ms, usual_ms, usual_runs,
    round(duration_ms / nullif(usual_ms, 0), 2) AS times_usual,
    CASE WHEN status IS DISTINCT FROM 'succeeded' THEN cause END AS cause, rows_out, dropped,
    update_type, trigger_type, request_id, "user", coalesce(slice_cluster, event_cluster) AS cluster_id, job_id, task_run_id,
    CASE WHEN gap IS NULL THEN own_ticks END AS ticks, gap, dbus
FROM judged LEFT JOIN pipelines ON pipelines.id = pipeline_id
WHERE last_seen > since OR coalesce(began, first_event) >= since OR status IN ('running', 'queued')
