-- RECOMMENDATIONS as recommendations. Targets are full resource names, of which the first is kept.
SELECT if(recommender IS NULL, concat(project, ' ', location),
        coalesce(recommendation_id, md5(concat(recommender, subtype, target_resources, description)))) AS id,
    coalesce(listed_time, max(last_updated_time) OVER ()) AS time, project, location, recommender AS name,
    lower(subtype) AS subtype, description, lower(state) AS state, upper(priority) AS priority, lower(category) AS category,
    nullif(regexp_replace(resource_name(regexp_extract(target_resources, 'projects/[^",\]]+')), '^projects/', ''), '') AS target,
    last_updated_time AS updated, round(inner_decimal(overview ->> '$.bytesSavedMonthly')) AS saved_bytes,
    round(inner_decimal(overview ->> '$.slotMsSavedMonthly')) AS saved_slot_ms, compact_json(overview) AS overview,
    coalesce(epoch_ms(time), 0) AS rank
FROM $native
