-- For each target, the runs whose tokens their rows do not explain. Other use of the model counts three times over,
-- since it is not steady. Where runs overlap, all their rows count, and a safe one is not blamed for a risky one.
WITH runs AS MATERIALIZED (
    SELECT runs.*, start_time >= since AS is_asked,
        coalesce(pooled_tokens - 3 * background >= greatest(least_tokens,
                pooled_rows * if(generates, tokens_per_generated_row, tokens_per_embedded_row) + 1)
            AND pooled_rows IS NOT NULL AND "match" <> 'billed less'
            AND ("match" = 'billed' OR verdict = 'risky' OR NOT is_beside_risky), false) AS is_waste
    FROM {} AS runs, {} WHERE target IS NOT NULL AND start_time < until),
wasted AS (
    SELECT target, count(*) AS runs, min(start_time) AS first_time, max(start_time) AS last_time,
        count(*) FILTER (changed_rows = 0) AS empty_runs, sum(changed_rows)::BIGINT AS changed_rows,
        sum(tokens)::BIGINT AS tokens, if(count(ticks) = count(*), money(sum(ticks)), NULL) AS cost, min(model) AS model,
        count(*) FILTER ("match" = 'billed') AS billed, count(*) FILTER ("match" = 'overlapping runs') AS overlapping,
        count(*) FILTER ("match" = 'amid other use') AS amid, max(grain) AS grain, bool_or(verdict = 'risky') AS is_risky
    FROM runs WHERE is_waste AND is_asked GROUP BY target),
-- The pace comes from the week before too, so that a daily run has one.
paces AS (
    SELECT target, count(*) AS all_runs, date_diff('second', min(start_time), max(start_time)) AS seconds,
        count(*) FILTER (start_time >= first_time AND runs.tokens IS NOT NULL) AS measured,
        count(*) FILTER (start_time > last_time AND verdict = 'safe' AND (is_risky OR runs.tokens IS NOT NULL)) AS safe_since
    FROM runs JOIN wasted USING (target) GROUP BY target)
SELECT wasted.*, safe_since,
    CASE WHEN all_runs >= 3 AND seconds >= 7200 THEN 30 * 86400 * (all_runs - 1) / seconds * runs / measured END AS monthly_runs
FROM wasted JOIN paces USING (target) ORDER BY cost DESC NULLS LAST, tokens DESC, target LIMIT 50
