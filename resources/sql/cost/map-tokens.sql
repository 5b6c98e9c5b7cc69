-- A series that was aligned to a rate or a mean holds no counts. An unaligned point starts a millisecond after the last.
SELECT left(md5(series), 20) || '-' || epoch(time)::BIGINT || '-' || epoch(end_time)::BIGINT AS id,
    time, end_time, project, model, direction, labels, tokens,
    -- A point only grows, as late samples arrive.
    version_rank('succeeded', 'api', end_time) + tokens AS rank
FROM (
    SELECT * EXCLUDE (point),
        date_trunc('second', inner_time(either(point, '$.interval.start_time', '$.interval.startTime'))) AS time,
        date_trunc('second', inner_time(either(point, '$.interval.end_time', '$.interval.endTime'))) AS end_time,
        inner_long(either(point, '$.value.int64_value', '$.value.int64Value')) AS tokens
    FROM (
        SELECT list_sort(map_entries(given))::VARCHAR AS series, array_to_string(list_sort(map_keys(given)), ',') AS labels,
            given['project_id'] AS project, lower(nullif(given['model_user_id'], '')) AS model,
            lower(given['type']) AS direction, unnest(json_extract(points, '$[*]')) AS point
        FROM (SELECT points, json_merge_patch(coalesce(resource_labels, '{}'), coalesce(metric_labels, '{}'))
                ::MAP(VARCHAR, VARCHAR) AS given
            FROM native WHERE metric_type = '%s' AND coalesce(kind, 'DELTA') IN ('DELTA', '2'))))
WHERE time < end_time AND tokens >= 0
