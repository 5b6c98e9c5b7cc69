-- The name and owner of each cluster that has one. A cluster's id is unique across workspaces.
SELECT id AS cluster_id, arg_max(name, (trust, time, name)) AS name, arg_max(owner, (trust, time, owner)) AS owner,
    max(origin) AS origin
FROM (SELECT split_part(id, '/', 3) AS id, time, name, owner, origin, 1 AS trust FROM names WHERE kind = 'cluster'
    UNION ALL SELECT id, time, name, owner, origin, 1 FROM cluster_states
    UNION ALL SELECT cluster_id, time, cluster_name, NULL, NULL, 0 FROM cluster_events WHERE cluster_name IS NOT NULL)
GROUP BY id
