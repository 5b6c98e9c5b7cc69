-- For each target, its newest DML that is risky, or else that could not be checked, and the safe runs since.
WITH calls AS MATERIALIZED (
    FROM {} WHERE {} AND target IS NOT NULL AND type IN ('INSERT', 'MERGE', 'UPDATE')),
worst AS (
    SELECT *, count(*) OVER (PARTITION BY target, verdict) AS runs FROM calls WHERE verdict IN ('risky', 'unknown')
    QUALIFY row_number() OVER (PARTITION BY target ORDER BY verdict, start_time DESC, id) = 1)
SELECT worst.target, worst.id, worst.start_time, worst.type, worst.verdict, worst.reason, worst.functions, worst.written,
    worst.runs, count(later.id) AS safe_since
FROM worst LEFT JOIN calls AS later ON later.target = worst.target AND later.verdict = 'safe'
    AND later.start_time > worst.start_time AND later.functions = worst.functions
GROUP BY ALL ORDER BY worst.verdict, worst.runs DESC, worst.target LIMIT 50
