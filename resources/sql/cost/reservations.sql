-- Each reservation's minutes at its edition's price. Takes the rates, slot-rows.sql and slot-coverage.sql.
SELECT capacity.*, (baseline_seconds + autoscaled_seconds) * 1000 AS capacity_ms,
    (if(is_standby, 0, baseline_seconds) + autoscaled_seconds) * 1000 * each AS ticks,
    coalesce(used.slot_ms, CASE WHEN known.time IS NOT NULL THEN 0 END) AS used_ms
FROM reservation_use AS capacity
LEFT JOIN {} ON rate = 'slots.' || lower(edition)
LEFT JOIN (SELECT minute, reservation, sum(slot_ms)::BIGINT AS slot_ms FROM ({}) GROUP BY ALL) AS used
    ON used.minute = capacity.time AND used.reservation = capacity.reservation
LEFT JOIN ({}) AS known ON known.time = capacity.time
