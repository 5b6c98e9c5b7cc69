-- Each project's jobs in a window, beside a month of its storage. Takes the priced jobs, the window and storage.sql.
SELECT coalesce(computed.project, stored.project) AS project, COLUMNS(* EXCLUDE (project))
FROM (SELECT project, count(*) AS jobs, sum(ticks) AS compute_ticks, count(*) - count(ticks) AS unpriced_jobs
    FROM {} WHERE {} GROUP BY project) AS computed
FULL JOIN (
    SELECT project, count(DISTINCT folded) AS tables, sum(logical_bytes)::BIGINT AS logical_bytes,
        sum(ticks) AS storage_ticks, count(DISTINCT folded) FILTER (ticks IS NULL) AS unpriced_tables,
        sum(logical_ticks) AS logical_ticks, sum(physical_ticks) AS physical_ticks
    FROM ({}) GROUP BY project) AS stored ON computed.project IS NOT DISTINCT FROM stored.project
