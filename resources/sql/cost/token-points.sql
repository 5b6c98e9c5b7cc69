-- Tokens by project, model and period, each counted once. Takes a condition on time, and the prices.
WITH grouped AS (
    SELECT project, model, time, end_time, sum(tokens) AS tokens,
        sum(if(direction = 'input', tokens, 0)) AS input, sum(if(direction = 'output', tokens, 0)) AS output
    FROM tokens WHERE {} GROUP BY project, model, time, end_time, labels),
-- Of the groupings of one period, the fullest counts. A lower rank is a finer alignment, or one that names its model.
points AS MATERIALIZED (
    SELECT project, model, time, end_time, unnest(max({tokens: tokens, input: input, output: output})),
        date_diff('second', time, end_time) AS seconds,
        (model IS NULL)::BIGINT * 1e15::BIGINT + seconds * 1e7::BIGINT + epoch(time)::BIGINT % seconds AS rank,
        row_number() OVER () AS point
    FROM grouped GROUP BY project, model, time, end_time),
-- Where alignments overlap, a point keeps only what the better points that it touches do not account for.
repeated AS (
    SELECT worse.point, sum(better.tokens) AS repeats
    FROM (SELECT *, unnest(hours_of(time, end_time)) AS hour FROM points WHERE rank > (SELECT min(rank) FROM points)) AS worse
    JOIN (SELECT *, unnest(hours_of(time, end_time)) AS hour FROM points WHERE rank < (SELECT max(rank) FROM points)) AS better
        ON worse.hour = better.hour AND worse.project IS NOT DISTINCT FROM better.project
    WHERE better.rank < worse.rank AND (worse.model IS NULL OR worse.model = better.model)
        AND better.time < worse.end_time AND worse.time < better.end_time
        AND worse.hour = date_trunc('hour', greatest(worse.time, better.time))
    GROUP BY worse.point),
counted AS (
    SELECT point, project, model, time, end_time, seconds, (tokens - coalesce(repeats, 0))::BIGINT AS kept,
        -- An embedding model has only input.
        if(contains(model, 'embed') AND output = 0, kept, (input * kept // tokens)::BIGINT) AS kept_input,
        if(input + output = tokens, kept - kept_input, (output * kept // tokens)::BIGINT) AS kept_output
    FROM points LEFT JOIN repeated USING (point) WHERE tokens > coalesce(repeats, 0))
SELECT point, project, model, time, end_time, seconds, kept AS tokens, kept_input AS input, kept_output AS output,
    CASE WHEN kept_input + kept_output = kept
        THEN if(kept_input = 0, 0, kept_input * input_each) + if(kept_output = 0, 0, kept_output * output_each)
    END AS ticks
FROM counted LEFT JOIN {} USING (model)
