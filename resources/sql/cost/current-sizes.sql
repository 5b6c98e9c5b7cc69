-- Marks the rows of table_sizes that still count, and gives rows from files the location of their dataset.
UPDATE table_sizes SET region = judged.region, is_current = judged.is_current
FROM (
    WITH placed AS (
        SELECT id, name, project, time, state.is_deleted, state.deleted,
            coalesce(location, arg_max(location, (time, location)) OVER (PARTITION BY dataset)) AS region,
            max(time) OVER (PARTITION BY project) AS newest,
            -- Replacing a table starts a new life, and ends those before it.
            row_number() OVER (PARTITION BY name ORDER BY state.is_deleted, time DESC NULLS LAST, created DESC NULLS LAST) = 1
                AND (time < arg_max(time, created) OVER (PARTITION BY name)) IS NOT TRUE AS is_last_life
        FROM table_sizes WHERE name IS NOT NULL)
    SELECT id, region, (fetched IS NULL OR (time >= fetched) IS TRUE)
        -- Time travel and fail-safe last a week each.
        AND if(is_deleted, (deleted + INTERVAL 15 DAY < newest) IS NOT TRUE, is_last_life) AS is_current
    FROM placed LEFT JOIN (SELECT project, location AS region, time AS fetched FROM table_sizes WHERE name IS NULL)
        USING (project, region)) AS judged
WHERE table_sizes.id = judged.id
    AND (table_sizes.region IS DISTINCT FROM judged.region OR table_sizes.is_current <> judged.is_current)
