-- Slot use that counts each job's minute once: imported seconds yield to the fetched minute that holds them.
-- Takes the condition on time, twice.
SELECT *, date_trunc('minute', time) AS minute, coalesce(reservation, 'no reservation') AS pool
FROM (FROM slot_use WHERE is_minute AND {}
    UNION ALL
    FROM slot_use AS imported WHERE NOT is_minute AND {} AND NOT EXISTS (
        FROM slot_use AS fetched
        WHERE fetched.is_minute AND fetched.job_id = imported.job_id
            AND fetched.time = date_trunc('minute', imported.time)
            AND fetched.project = coalesce(imported.project, fetched.project)))
