(SELECT * EXCLUDE (each, is_remainder) REPLACE (
        CASE WHEN NOT is_remainder THEN billed_bytes WHEN NOT starts_with(rate, 'slots.') THEN quantity END AS billed_bytes,
        CASE WHEN NOT is_remainder THEN work_ms WHEN starts_with(rate, 'slots.') THEN quantity END AS work_ms,
        CASE WHEN NOT is_remainder THEN duration_ms END AS duration_ms),
    %s AS ticks, %s AS gap
FROM (SELECT *, quantity > 0 AND quantity IS DISTINCT FROM billed_bytes AND quantity IS DISTINCT FROM work_ms AS is_remainder
    FROM statements WHERE rate <> 'repeated')
LEFT JOIN %s USING (rate))
