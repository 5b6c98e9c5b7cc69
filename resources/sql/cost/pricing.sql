-- Each finished query with what it would have cost the other way. Takes the priced jobs and the rates.
SELECT * EXCLUDE (each), if(on_slots, billed_bytes, work_ms) * each AS other,
    CASE WHEN other < ticks THEN if(on_slots, 'on-demand', 'slots') END AS cheaper
FROM (SELECT *, starts_with(rate, 'slots.') AS on_slots,
        if(on_slots, 'on-demand.' || lower(coalesce(location, 'US')), 'slots.enterprise') AS other_rate
    FROM {}
    WHERE ticks IS NOT NULL AND regexp_matches(rate, '^(slots|on-demand)\.') AND status IS DISTINCT FROM 'failed'
        AND billed_bytes IS NOT NULL AND work_ms IS NOT NULL AND type NOT IN ('SCRIPT', 'CREATE_MODEL')
        -- A query on slots may report that it read bytes and was billed none. On demand it would not be free.
        AND (billed_bytes = 0 AND read_bytes > 0 AND type <> 'EXTRACT') IS NOT TRUE)
JOIN (SELECT rate AS other_rate, each FROM {}) USING (other_rate)
