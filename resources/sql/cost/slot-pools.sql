-- Each minute of each project's jobs in each reservation. Idle minutes are there too, or a mean would leave them out.
-- Takes slot-rows.sql and slot-coverage.sql.
WITH moments AS (
    SELECT minute, project, location, pool, sum(slot_ms) AS slot_ms, sum(queued_seconds) AS queued_seconds,
        if(is_minute, max(peak_slot_ms), sum(slot_ms)) AS peak_slot_ms,
        if(is_minute, max(peak_queued), sum(queued_seconds)) AS peak_queued
    FROM ({}) GROUP BY time, minute, is_minute, project, location, pool
), busy AS MATERIALIZED (
    SELECT minute AS time, project, location, pool, sum(slot_ms)::BIGINT AS slot_ms,
        sum(queued_seconds)::BIGINT * 1000 AS queued_ms, max(peak_slot_ms) / 1000 AS peak_slots,
        max(peak_queued)::BIGINT AS peak_queued
    FROM moments GROUP BY ALL
)
FROM busy
UNION ALL
SELECT time, project, location, pool, 0, none_queued, 0, none_queued
FROM ({}) AS known
CROSS JOIN (SELECT project, location, pool, 0 * max(queued_ms) AS none_queued FROM busy GROUP BY ALL) AS pools
WHERE NOT EXISTS (FROM busy WHERE busy.time = known.time AND busy.pool = pools.pool
    AND busy.project IS NOT DISTINCT FROM pools.project AND busy.location IS NOT DISTINCT FROM pools.location)
