-- SCHEMATA_OPTIONS or TABLE_OPTIONS as object_options. Takes the kind, the table's name, and the option whose value is kept.
-- Files have no time, and their rows are kept apart from fetched ones.
SELECT if(name IS NULL, concat_ws(' ', kind, project, location), concat_ws(' ', name, option, value, time IS NULL)) AS id,
    *, coalesce(epoch_ms(time), 0) AS rank
FROM (SELECT listed_time AS time, project, location, '%1$s' AS kind, dataset_name(project, dataset) AS dataset,
        nullif(concat_ws('.', dataset_name(project, dataset), %2$s), '') AS name, lower(option_name) AS option,
        CASE WHEN option = '%3$s' THEN upper(trim(option_value, '"')) END AS value
    FROM $native)
