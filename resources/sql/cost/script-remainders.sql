-- A script repeats the figures of its statements. It is charged only for what the stored ones do not account for,
-- and in the way that they ran, since a script names no reservation.
UPDATE statements AS script SET
    rate = CASE
        WHEN script.status IN ('running', 'queued') OR coalesce(script.billed_bytes, 0) <= parts.billed_bytes
            THEN 'repeated'
        ELSE coalesce(parts.slots, 'on-demand.' || lower(coalesce(script.location, parts.location, 'US')))
    END,
    quantity = greatest(0,
        if(parts.slots IS NULL, script.billed_bytes - parts.billed_bytes, script.work_ms - parts.work_ms))
FROM (SELECT parent_id, project, min(location) AS location, max(rate) FILTER (rate LIKE 'slots.%') AS slots,
        coalesce(sum(billed_bytes), 0) AS billed_bytes, coalesce(sum(work_ms), 0) AS work_ms
    FROM statements
    WHERE parent_id IN (SELECT coalesce(parent_id, id) FROM batch WHERE platform = 'bigquery')
    GROUP BY ALL) AS parts
WHERE script.id = parts.parent_id AND script.project IS NOT DISTINCT FROM parts.project
