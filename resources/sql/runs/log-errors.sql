-- The newest record of each different error. Parts: the condition, the limit.
SELECT *, count(*) OVER (PARTITION BY gist) AS repeats
FROM (SELECT *, coalesce(root_cause, split_part(message, chr(10), 1)) AS gist
      FROM log_records WHERE {} AND level IN ('ERROR', 'FATAL'))
QUALIFY row_number() OVER (PARTITION BY gist ORDER BY time DESC NULLS LAST, origin, file, line DESC) = 1
ORDER BY root_cause IS NULL, near_time DESC NULLS LAST, file, line DESC LIMIT {}
