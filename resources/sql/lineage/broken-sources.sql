-- For each of some tables, another of them that it is written straight from. Takes their names and the time to stop before.
WITH
    broken(name) AS MATERIALIZED (FROM {}),
    until(time) AS (SELECT {}::TIMESTAMP),
    edges AS (
        SELECT DISTINCT source, target FROM accesses WHERE target IN (FROM broken) AND time < (FROM until)
        UNION SELECT unnest(string_split(tables, chr(10))), charged_table FROM (
            SELECT DISTINCT tables, charged_table FROM statements
            WHERE charged_table IN (FROM broken) AND start_time < (FROM until)))
SELECT target, min(source) AS source FROM edges AS edge
WHERE source IN (FROM broken) AND target IN (FROM broken)
    -- A table does not explain itself, nor one that feeds it in turn.
    AND NOT EXISTS (FROM edges AS back WHERE back.source = edge.target AND back.target = edge.source)
GROUP BY target
