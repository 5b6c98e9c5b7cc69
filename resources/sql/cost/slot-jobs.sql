-- Each job of the timeline, from all of its seconds and not only its last. Takes slot-rows.sql.
SELECT coalesce(min(created), min(time)) AS time, job_id, project, location, max("user") AS "user", max(type) AS type,
    coalesce(max(reservation), 'no reservation') AS pool, sum(slot_ms)::BIGINT AS slot_ms,
    coalesce(datediff('millisecond', min(created), min(started)), sum(queued_seconds)::BIGINT * 1000) AS queued_ms,
    nullif(sum(seconds - coalesce(queued_seconds, 0))::BIGINT * 1000, 0) AS seen_ms,
    coalesce(datediff('millisecond', min(started), max(ended)), seen_ms) AS duration_ms
FROM ({}) GROUP BY job_id, project, location
