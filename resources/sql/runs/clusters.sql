-- Each cluster that had an event, a node or a run in a window. Takes the window's start and end, the events, and the names.
WITH asked AS (SELECT {}::TIMESTAMP AS since, {}::TIMESTAMP AS until),

told AS (
    SELECT cluster_id, min(time) AS first_seen, max(time) AS last_seen, count(*) FILTER (is_trouble) AS troubles,
        max(time) FILTER (is_termination) AS terminated,
        arg_max_null(code, (time, id)) FILTER (is_termination) AS code,
        arg_max_null(fault, (time, id)) FILTER (is_termination) AS fault,
        arg_max(script, (time, id)) AS script
    FROM ({}), asked WHERE time >= since AND time < until GROUP BY ALL),

loaded AS (
    SELECT cluster_id, min(time) AS first_seen, max(time) AS last_seen,
        avg(cpu) FILTER (is_driver) AS driver_cpu, max(memory) FILTER (is_driver) AS driver_memory,
        avg(cpu) FILTER (NOT is_driver) AS worker_cpu, max(memory) FILTER (NOT is_driver) AS worker_memory
    FROM node_minutes, asked WHERE time >= since AND time < until GROUP BY ALL),

-- A cluster's id has dashes, and a warehouse's has none.
used AS (
    SELECT cluster_id, min(time) AS first_seen, max(end_time) AS last_seen
    FROM (SELECT unnest(list_filter(compute_ids, lambda id: list_contains(warehouse_ids, id) IS NOT TRUE)) AS cluster_id,
            time, end_time FROM task_slices, asked WHERE time < until AND end_time >= since
        UNION ALL SELECT cluster_id, time, end_time FROM update_slices, asked WHERE time < until AND end_time >= since)
    WHERE contains(cluster_id, '-') GROUP BY ALL),

described AS (
    SELECT id AS cluster_id, time AS first_seen, time AS last_seen FROM cluster_states, asked
    WHERE (time >= since AND time < until AND (terminated IS NULL OR state <> 'TERMINATED'))
        OR (time IS NULL AND since = 'epoch')),

gathered AS (
    SELECT cluster_id, min(first_seen) AS first_seen, max(last_seen) AS last_seen,
        any_value(COLUMNS(* EXCLUDE (cluster_id, first_seen, last_seen)))
    FROM (FROM told UNION ALL BY NAME FROM loaded UNION ALL BY NAME FROM used UNION ALL BY NAME FROM described)
    WHERE cluster_id IS NOT NULL GROUP BY ALL)

SELECT gathered.*, coalesce(known.name, cluster_id) AS cluster, known.owner, known.origin, states.state,
    states.time AS state_time, runtime, driver_type, worker_type,
    if(log_destination = '', 'none', log_destination) AS log_destination
FROM gathered LEFT JOIN ({}) AS known USING (cluster_id) LEFT JOIN cluster_states AS states ON states.id = cluster_id
