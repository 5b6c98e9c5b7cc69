SELECT concat_ws('.', project, routine_schema, routine_name) AS id, coalesce(last_altered, listed_time) AS time,
    -- Python functions and Spark procedures have a connection too.
    CASE WHEN nullif(connection, '') IS NOT NULL AND nullif(external_language, '') IS NULL
            AND coalesce(upper(routine_type), 'FUNCTION') = 'FUNCTION' THEN true
        WHEN ddl IS NOT NULL THEN defines_remote(ddl)
        WHEN list_contains(given_columns(), 'connection') THEN false
    END AS is_remote,
    version_rank('succeeded', 'table', coalesce(last_altered, listed_time)) AS rank
FROM native WHERE routine_name IS NOT NULL
