-- A script repeats the figures of its statements. It is charged only for what the stored ones do not account for,
-- and in the way that they ran, since a script names no reservation.
UPDATE statements SET rate = judged.rate, quantity = judged.quantity
FROM (
    WITH arrived AS (SELECT id, parent_id, start_time FROM batch WHERE platform = 'bigquery'),
    -- A script runs for a day at most.
    reach AS (SELECT min(start_time) - INTERVAL 1 DAY AS since, max(start_time) + INTERVAL 1 DAY AS until FROM arrived),
    touched AS (
        SELECT unnest([id, parent_id]) AS id FROM arrived
        UNION ALL SELECT id FROM statements
        WHERE type = 'SCRIPT' AND start_time BETWEEN (SELECT since FROM reach) AND (SELECT until FROM reach)),
    parts AS MATERIALIZED (
        SELECT parent_id, project, min(location) AS location, bool_or(runs_on_slots(compute, edition)) AS on_slots,
            max(edition) FILTER (runs_on_slots(compute, edition)) AS edition,
            sum(billed_bytes) AS billed_bytes, sum(work_ms) AS work_ms
        FROM statements WHERE parent_id <> id AND parent_id IN (FROM touched) GROUP BY ALL),
    scripts AS MATERIALIZED (
        SELECT rowid AS position, id, project, location, "user", start_time, end_time, status, type, cache_hit, compute,
            edition, billed_bytes, read_bytes, work_ms
        FROM statements
        WHERE platform = 'bigquery' AND id IN (FROM touched) AND (type = 'SCRIPT' OR id IN (SELECT parent_id FROM parts))),
    linked AS (
        SELECT position, min(parts.location) AS location, bool_or(on_slots) AS on_slots, max(parts.edition) AS edition,
            coalesce(sum(parts.billed_bytes), 0) AS billed_bytes, coalesce(sum(parts.work_ms), 0) AS work_ms
        FROM scripts JOIN parts ON parent_id = id AND (scripts.project <> parts.project) IS NOT TRUE GROUP BY position),
    -- The old audit layout and some files name no parent. Only its id then tells a script's statement, and only the
    -- sender and the time tell which script it may be of. Such a script gets no quantity.
    unlinked AS (
        SELECT position
        FROM (SELECT position, project, "user", start_time, end_time FROM scripts WHERE start_time IS NOT NULL
            UNION ALL SELECT NULL, project, "user", start_time, NULL FROM statements
            WHERE parent_id IS NULL AND starts_with(id, 'script_job_') AND type IS DISTINCT FROM 'SCRIPT'
                AND start_time >= (SELECT min(start_time) FROM scripts))
        QUALIFY position IS NOT NULL AND coalesce(end_time, start_time + INTERVAL 1 DAY)
            >= min(CASE WHEN position IS NULL THEN start_time END)
                OVER (PARTITION BY project, "user" ORDER BY start_time DESC))
    SELECT position,
        CASE WHEN unlinked.position IS NOT NULL THEN NULL
            WHEN linked.position IS NULL THEN job_quantity(compute, script.edition, script.billed_bytes, script.work_ms)
            ELSE greatest(0, if(on_slots, script.work_ms - linked.work_ms, script.billed_bytes - linked.billed_bytes))
        END AS quantity,
        CASE WHEN unlinked.position IS NOT NULL THEN 'repeated'
            WHEN linked.position IS NULL THEN job_rate(status, type, cache_hit, compute, script.edition, script.location,
                script.billed_bytes, read_bytes, script.work_ms, NULL)
            -- Where bytes are reported, they tell exactly whether every statement is stored.
            WHEN status IN ('running', 'queued') OR quantity = 0 OR script.billed_bytes BETWEEN 1 AND linked.billed_bytes
                THEN 'repeated'
            WHEN on_slots THEN slot_rate(linked.edition)
            ELSE 'on-demand.' || lower(coalesce(script.location, linked.location, 'US'))
        END AS rate
    FROM scripts AS script LEFT JOIN linked USING (position) LEFT JOIN unlinked USING (position)) AS judged
WHERE statements.rowid = judged.position
    AND (statements.rate <> judged.rate OR statements.quantity IS DISTINCT FROM judged.quantity)
