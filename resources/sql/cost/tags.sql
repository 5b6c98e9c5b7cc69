-- The estimate by each value of each tag, and for each key what lacks it. Takes the records and the window's condition.
-- A key with very many values, such as an invocation id, is no chargeback.
WITH texts AS MATERIALIZED (
    SELECT mask(tags) AS tags, ticks, records, unpriced
    FROM (SELECT tags, sum(ticks) AS ticks, count(*) AS records, count(*) - count(ticks) AS unpriced
        FROM ({}) WHERE {} GROUP BY tags)),
tagged AS MATERIALIZED (
    SELECT tag.key AS key, tag.value AS value, sum(ticks) AS ticks, sum(records) AS records, sum(unpriced) AS unpriced
    FROM (SELECT *, unnest(map_entries(try(json_transform(tags, '"MAP(VARCHAR, VARCHAR)"')))) AS tag FROM texts)
    WHERE tag.value IS NOT NULL GROUP BY 1, 2),
keys AS MATERIALIZED (
    SELECT key, coalesce(sum(ticks), 0) AS ticks, sum(records) AS records, sum(unpriced) AS unpriced
    FROM tagged GROUP BY key HAVING count(*) <= 200)
SELECT key, value, ticks, records::BIGINT AS records, unpriced::BIGINT AS unpriced FROM tagged SEMI JOIN keys USING (key)
UNION ALL
SELECT key, NULL,
    CASE WHEN everything.records - keys.records > everything.unpriced - keys.unpriced THEN everything.ticks - keys.ticks END,
    (everything.records - keys.records)::BIGINT, (everything.unpriced - keys.unpriced)::BIGINT
FROM keys, (SELECT sum(ticks) AS ticks, sum(records) AS records, sum(unpriced) AS unpriced FROM texts) AS everything
WHERE everything.records > keys.records
