-- The values that rose and that fell furthest, by at least 1% of the total's change.
-- Takes the sums of the window and of the baseline (see Shifts), what scales the baseline to the window, and how many
-- values to keep of each dimension.
WITH sums AS MATERIALIZED (SELECT true AS is_after, * FROM ({}) UNION ALL SELECT false, * FROM ({})),
-- Each key of the tags is a dimension of its own.
tagged AS (
    SELECT is_after, tag.key AS tag, [tag.value] AS vals, amount, size
    FROM (SELECT *, unnest(map_entries(try(json_transform(vals[1], '"MAP(VARCHAR, VARCHAR)"')))) AS tag
        FROM sums WHERE dimension = -2)),
compared AS MATERIALIZED (
    SELECT dimension, tag, vals,
        coalesce(sum(amount) FILTER (is_after), 0) AS after, coalesce(sum(amount) FILTER (NOT is_after), 0) AS before,
        coalesce(sum(size) FILTER (is_after), 0) AS rows_after, coalesce(sum(size) FILTER (NOT is_after), 0) AS rows_before,
        after::DOUBLE - before::DOUBLE * {} AS change
    FROM (FROM sums WHERE dimension <> -2 UNION ALL BY NAME SELECT -2 AS dimension, * FROM tagged)
    GROUP BY dimension, tag, vals),
directed AS (SELECT *, change * (SELECT sign(change) FROM compared WHERE dimension = -1) AS along FROM compared),
offsets AS (SELECT dimension, tag, -sum(least(along, 0)) AS against FROM directed GROUP BY ALL)
SELECT directed.*, against
FROM directed JOIN offsets ON directed.dimension = offsets.dimension AND directed.tag IS NOT DISTINCT FROM offsets.tag
WHERE directed.dimension = -1
    OR (abs(change) > 0.01 * (SELECT along FROM directed WHERE dimension = -1) AND vals[1] IS NOT NULL)
QUALIFY row_number() OVER (PARTITION BY directed.dimension, directed.tag, change > 0 ORDER BY abs(change) DESC, vals) <= {}
ORDER BY directed.dimension = -2, directed.dimension, directed.tag, abs(change) DESC, vals
