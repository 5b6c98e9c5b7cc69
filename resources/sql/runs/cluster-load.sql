-- One cluster's driver and workers over a window, in at most so many steps of whole minutes.
-- CPU is a mean. Memory is that of the fullest node, since one full node is enough to fail a run.
-- Takes the cluster's id, the condition for the window, and the number of steps.
WITH minutes AS (FROM node_minutes WHERE cluster_id = {} AND time IS NOT NULL AND {}),
span AS (SELECT min(time) AS origin, date_diff('minute', origin, max(time)) // {} + 1 AS step FROM minutes)
SELECT origin + to_minutes(date_diff('minute', origin, time) // step * step) AS time, step,
    avg(cpu) FILTER (is_driver) AS driver_cpu, avg(cpu) FILTER (NOT is_driver) AS worker_cpu,
    max(memory) FILTER (is_driver) AS driver_memory, max(memory) FILTER (NOT is_driver) AS worker_memory
FROM minutes, span GROUP BY 1, 2 ORDER BY 1
