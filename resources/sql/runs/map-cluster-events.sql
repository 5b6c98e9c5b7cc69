-- The Clusters API's events. They have no id. Older replies nest a script's place and its outcome one level deeper.
SELECT concat_ws('/', cluster_id, "timestamp", upper(type), node) AS id, "timestamp" AS time, cluster_id,
    cluster_name, upper(type) AS type, "user", upper(code) AS code, upper(fault) AS fault, message,
    workers, target_workers,
    coalesce(json_extract_string(failed, '$..destination')[1], failed ->> 'name', failed ->> 'script_id') AS script,
    upper(json_extract_string(failed, '$..status')[1]) AS script_status,
    nullif(json_extract_string(failed, '$..error_message')[1], '') AS script_error,
    nullif(json_extract_string(failed, '$..stderr')[1], '') AS stderr,
    compact_json(details) AS details, version_rank('succeeded', 'api', "timestamp") AS rank
FROM (SELECT *, [ran FOR ran IN list_concat(json_extract(global_scripts, '$[*]'), json_extract(own_scripts, '$[*]'))
        IF json_extract_string(ran, '$..status')[1] ILIKE '%FAILED%'][1] AS failed
    FROM native)
