-- Google's advice, numbered by priority and then by saving. Takes the listed rows, and the rates of jobs.
SELECT *, row_number() OVER (ORDER BY state <> 'active', priority NULLS LAST, saved_bytes DESC NULLS LAST,
    saved_slot_ms DESC NULLS LAST, id) AS place
FROM (SELECT listed.*, saved_bytes * each AS saved_ticks
    FROM {} AS listed LEFT JOIN {} ON rate = 'on-demand.' || lower(coalesce(location, 'US')))
