-- For each target, the runs whose tokens their rows do not explain. Other use of the model counts three times over,
-- since it is not steady. Where runs overlap, all their rows count, and a safe one is not blamed for a risky one.
-- One more row, with no target, counts the runs that cannot be judged.
WITH runs AS MATERIALIZED (
    SELECT runs.*, start_time >= since AS is_asked, tokens >= least_tokens AND pooled_rows IS NULL AS is_uncounted,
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
-- Safe runs that also came between the wasteful ones are those of another statement, and no fix.
streaks AS (
    SELECT target, max(safe_runs) AS safe_between
    FROM (SELECT target, count(*) FILTER (verdict = 'safe' AND NOT is_waste) AS safe_runs
        FROM (SELECT runs.*, count(*) FILTER (is_waste) OVER (PARTITION BY target ORDER BY start_time, id) AS streak
            FROM runs JOIN wasted USING (target) WHERE start_time BETWEEN first_time AND last_time)
        GROUP BY target, streak)
    GROUP BY target),
-- The pace comes from the week before too, so that a daily run has one.
paces AS (
    SELECT target, count(*) AS all_runs, date_diff('second', min(start_time), max(start_time)) AS seconds,
        count(*) FILTER (start_time >= first_time AND runs.tokens IS NOT NULL) AS measured,
        -- A run that takes as many tokens as before is no fix, even if its rows happen to explain them.
        count(*) FILTER (start_time > last_time AND verdict = 'safe' AND status = 'succeeded'
            AND coalesce(runs.tokens < wasted.tokens / wasted.runs / 2, is_risky)) AS safe_runs
    FROM runs JOIN wasted USING (target) GROUP BY target)
(SELECT wasted.*, if(safe_runs > safe_between, safe_runs, 0) AS safe_since,
    CASE WHEN all_runs >= 3 AND seconds >= 7200 THEN 30 * 86400 * (all_runs - 1) / seconds * runs / measured END AS monthly_runs
FROM wasted JOIN paces USING (target) JOIN streaks USING (target) ORDER BY cost DESC NULLS LAST, tokens DESC, target LIMIT 50)
UNION ALL BY NAME
SELECT count(*) FILTER (tokens IS NULL) AS unmeasured, count(*) FILTER (is_uncounted) AS uncounted FROM runs WHERE is_asked
