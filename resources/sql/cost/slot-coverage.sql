-- The minutes of a window that were fetched or imported, in which no slot use means none. Takes its start and end.
SELECT DISTINCT unnest(range(
    date_trunc('minute', greatest(from_time, {}::TIMESTAMP, (SELECT date_trunc('day', min(time)) FROM slot_use))),
    least(date_trunc('minute', to_time), {}::TIMESTAMP), INTERVAL 1 MINUTE)) AS time
FROM coverage WHERE topic = 'SLOTS' AND state <> 'MISSING'
