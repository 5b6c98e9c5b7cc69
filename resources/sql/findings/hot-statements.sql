-- Of each fingerprint, the run with the largest figure. Parts: the figure, what is asked, the window, a condition.
-- A script would repeat its statements.
SELECT *, count(*) OVER same AS runs, max(coalesce(end_time, start_time)) OVER same AS last_time
FROM (SELECT id, fingerprint, preview, model, "user", start_time, end_time, duration_ms, read_bytes, {} AS figure
      FROM statements, {} WHERE {} AND {} AND type IS DISTINCT FROM 'SCRIPT')
WHERE figure IS NOT NULL
WINDOW same AS (PARTITION BY coalesce(fingerprint, id))
QUALIFY row_number() OVER (PARTITION BY coalesce(fingerprint, id) ORDER BY figure DESC, start_time DESC, id) = 1
ORDER BY figure DESC, id LIMIT 25
