-- The statements that were queued for long, as bursts.sql takes them. Takes the window with seconds.
-- One that is still queued has waited at least until the newest stored statement was sent.
WITH
    waited AS (
        SELECT project, compute, platform, start_time, "user",
            if(status = 'queued', greatest(queued_ms, date_diff('millisecond', start_time, (SELECT max(start_time) FROM statements))),
                queued_ms) AS ms
        FROM statements WHERE priority IS DISTINCT FROM 'BATCH' AND type IS DISTINCT FROM 'SCRIPT'),
    long AS (FROM waited WHERE ms >= (SELECT seconds * 1000 FROM {}))
SELECT coalesce(names.name, compute, if(platform = 'bigquery', project || ' (on demand)', 'serverless compute'),
        'unknown compute') AS subject,
    start_time AS time, "user" AS who, concat(project, chr(10), compute) AS what, ms
FROM long LEFT JOIN names ON names.id = name_key('warehouse', project, compute)
