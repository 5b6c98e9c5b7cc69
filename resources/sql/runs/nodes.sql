-- Each node over its minutes of a window. Takes the condition for that window, and the clusters' names.
SELECT nodes.*, coalesce(name, cluster_id) AS cluster
FROM (SELECT cluster_id, instance_id, if(bool_or(is_driver), 'driver', if(NOT bool_or(is_driver), 'worker', NULL)) AS role,
        max(node_type) AS node_type, min(time) AS start_time, max(time) + INTERVAL 1 MINUTE AS end_time, count(*) AS minutes,
        avg(cpu) AS cpu, max(cpu) AS peak_cpu, avg(cpu_wait) AS cpu_wait, avg(memory) AS memory, max(memory) AS peak_memory,
        max(swap) AS peak_swap, sum(sent_bytes)::BIGINT AS sent_bytes, sum(received_bytes)::BIGINT AS received_bytes
    FROM node_minutes WHERE {} GROUP BY cluster_id, instance_id) AS nodes
    LEFT JOIN ({}) USING (cluster_id)
