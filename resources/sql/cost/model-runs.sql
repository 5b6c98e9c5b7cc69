-- The jobs that call a model of Vertex AI, with the tokens of their time. Takes the calls and the token points.
WITH runs AS MATERIALIZED (
    SELECT *, row_number() OVER () AS run, start_time + to_milliseconds(coalesce(queued_ms, 0)) AS began,
        greatest(began + INTERVAL 1 MILLISECOND, least(began + INTERVAL 1 DAY,
            coalesce(end_time, began + if(status = 'running', INTERVAL 6 HOUR, INTERVAL 1 MINUTE)))) AS ended
    FROM ({}) WHERE (embeds OR generates) AND status IS DISTINCT FROM 'queued'),
points AS MATERIALIZED ({}),
-- A point goes to the runs that it overlaps, by their time in it, or else to those that ended in the minute before.
pairs AS MATERIALIZED (
    SELECT run, point, model, time, seconds, tokens, ticks, points.project, changed_rows, verdict,
        millis AS overlap, greatest(millis, 1) AS weight
    FROM (SELECT *, unnest(hours_of(began, ended + INTERVAL 1 MINUTE)) AS hour FROM runs) AS runs
    JOIN (SELECT *, unnest(hours_of(time, end_time)) AS hour FROM points) AS points USING (hour),
        LATERAL (SELECT date_diff('millisecond', greatest(began, time), least(ended, points.end_time)) AS millis)
    WHERE time < ended + INTERVAL 1 MINUTE AND began < points.end_time AND hour = date_trunc('hour', greatest(began, time))
        AND (points.project IN (runs.project, model_project) OR points.project IS NULL OR runs.project IS NULL)
        AND CASE WHEN model IS NULL THEN true
            WHEN len(endpoints) > 0 THEN list_contains([base_model(named) FOR named IN endpoints], base_model(model))
            ELSE if(contains(model, 'embed'), embeds, generates) END
    QUALIFY overlap > 0 OR max(overlap) OVER (PARTITION BY point) <= 0),
sharers AS MATERIALIZED (
    SELECT point, count(*) AS sharers, sum(weight) AS weights, count(*) FILTER (verdict = 'risky') AS risky,
        if(count(changed_rows) = count(*), sum(changed_rows), NULL) AS all_rows
    FROM pairs GROUP BY point),
-- What a model took while no run called it, in tokens a second.
others AS (
    SELECT project, model, date_trunc('hour', time) AS hour,
        sum(tokens) FILTER (sharers IS NULL)
            / greatest(3600 - coalesce(sum(seconds) FILTER (sharers IS NOT NULL), 0), sum(seconds) FILTER (sharers IS NULL))
            AS pace
    FROM points LEFT JOIN sharers USING (point) GROUP BY ALL),
matched AS (
    SELECT run, string_agg(DISTINCT pairs.model, ', ' ORDER BY pairs.model) AS model,
        sum(tokens * weight // weights)::BIGINT AS tokens,
        if(count(ticks) = count(*), sum(ticks // weights * weight + ticks % weights * weight // weights), NULL) AS ticks,
        sum(tokens)::BIGINT AS pooled_tokens,
        if(count(all_rows) = count(*), sum(all_rows - changed_rows), NULL)::BIGINT AS others_rows,
        max(sharers) > 1 AS is_shared, bool_or(risky > (verdict = 'risky')::INT) AS is_beside_risky,
        coalesce(sum(pace * seconds), 0)::BIGINT AS background, max(seconds) AS grain
    FROM pairs JOIN sharers USING (point)
    LEFT JOIN others ON others.hour = date_trunc('hour', time) AND others.model IS NOT DISTINCT FROM pairs.model
        AND others.project IS NOT DISTINCT FROM pairs.project
    GROUP BY run),
charges AS MATERIALIZED (
    SELECT json_extract_string(tags, '$.bigquery_job_id_prefix') AS label, sum(gross) AS billed, min(currency) AS billed_currency
    FROM billed WHERE contains(tags, 'bigquery_job_id_prefix') GROUP BY label),
-- An idle period has no point. A file shows that only between its points, and for the kind of model that it holds.
quiet AS (
    SELECT DISTINCT run FROM runs JOIN coverage ON topic = 'TOKENS' AND from_time <= ended AND ended < to_time
    WHERE (state = 'COMPLETE' AND (project IS NULL OR split_part(scope, ' ', 1) = project))
        OR (state = 'IMPORTED' AND embeds IN (SELECT contains(model, 'embed') FROM tokens)))
SELECT runs.*, model, pooled_tokens, changed_rows + others_rows AS pooled_rows, is_beside_risky, background, grain,
    coalesce(own.billed, script.billed) AS billed, coalesce(own.billed_currency, script.billed_currency) AS billed_currency,
    coalesce(tokens, if(quiet.run IS NULL, NULL, 0)) AS tokens,
    if(tokens IS NULL AND quiet.run IS NOT NULL, 0, ticks) AS ticks,
    CASE WHEN tokens IS NULL THEN if(quiet.run IS NULL, NULL, 'no tokens')
        WHEN coalesce(own.billed_currency, script.billed_currency) = 'USD'
            AND coalesce(own.billed, script.billed)::DOUBLE < money(ticks)::DOUBLE / 2 THEN 'billed less'
        WHEN coalesce(own.billed, script.billed) > 0 THEN 'billed'
        WHEN is_shared THEN 'overlapping runs'
        WHEN background > 0 THEN 'amid other use'
        ELSE 'by time'
    END AS "match"
FROM runs LEFT JOIN matched USING (run) LEFT JOIN quiet USING (run)
LEFT JOIN charges AS own ON own.label = left(lower(id), 63)
LEFT JOIN charges AS script ON script.label = left(lower(parent_id), 63)
