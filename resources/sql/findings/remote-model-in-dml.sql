-- For each target, its newest DML that is risky, or else that could not be checked, and the safe runs since.
WITH calls AS MATERIALIZED (
    FROM {} WHERE {} AND target IS NOT NULL AND type IN ('INSERT', 'MERGE', 'UPDATE', 'DELETE')),
worst AS (
    SELECT *, count(*) OVER (PARTITION BY target, verdict) AS runs FROM calls WHERE verdict IN ('risky', 'unknown')
    QUALIFY row_number() OVER (PARTITION BY target ORDER BY verdict, start_time DESC, id) = 1),
streaks AS (
    SELECT target, functions, streak, count(*) FILTER (verdict = 'safe' AND status = 'succeeded') AS safe_runs
    FROM (SELECT *, count(*) FILTER (verdict = 'risky') OVER (PARTITION BY target, functions ORDER BY start_time, id) AS streak
        FROM calls)
    WHERE streak > 0 GROUP BY ALL),
-- Safe runs that also came between the risky ones are those of another statement, and no fix.
fixes AS (
    SELECT target, functions, safe_runs FROM streaks
    WINDOW earlier AS (PARTITION BY target, functions ORDER BY streak ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    QUALIFY streak = max(streak) OVER (PARTITION BY target, functions) AND safe_runs > coalesce(max(safe_runs) OVER earlier, 0))
SELECT target, id, start_time, type, verdict, reason, functions, written, runs, coalesce(safe_runs, 0) AS safe_since
FROM worst LEFT JOIN fixes USING (target, functions)
ORDER BY verdict, runs DESC, target LIMIT 50
