-- Each text that ran more than once. Takes the priced jobs and the condition of the window.
SELECT *, CASE WHEN priority IS NOT NULL THEN ticks // runs * (runs - cached) END AS saving
FROM (SELECT *, cached / runs AS cache_ratio,
        CASE WHEN type = 'SELECT' AND runs >= 10 AND money(ticks) >= 1 AND cache_ratio < 0.1 THEN 'high'
            WHEN type = 'SELECT' AND runs >= 5 AND money(ticks) >= 0.1 AND cache_ratio < 0.2 THEN 'medium' END AS priority
    FROM (SELECT count(*) AS runs, sum(ticks) AS ticks, count(*) - count(ticks) AS unpriced,
            count(DISTINCT "user") AS users, count(*) FILTER (cache_hit) AS cached, max(start_time) AS last_time,
            arg_max(id, (start_time, id)) AS statement_id, min(preview) AS preview, min(fingerprint) AS fingerprint,
            min(type) AS type
        FROM {} WHERE {} AND text_state = 'full'
        GROUP BY md5_number(text) HAVING count(*) > 1))
