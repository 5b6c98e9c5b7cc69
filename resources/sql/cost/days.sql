-- The estimate for each local day, beside earlier days and the bill. Takes the day of a time, the records and the
-- time to read; the day, the kind of a billed row and that time again; the topics; the start and end of a day; and the condition of the window.
WITH spent AS MATERIALIZED (
    SELECT {} AS day, sum(ticks) AS ticks, count(*) AS records, count(*) - count(ticks) AS unpriced,
        count(*) FILTER (status IN ('failed', 'canceled')) AS failures,
        count(*) FILTER (status IN ('succeeded', 'failed', 'canceled')) AS finished,
        sum(if(status IN ('failed', 'canceled'), ticks, 0)) AS failed_ticks
    FROM ({}) WHERE {} AND time IS NOT NULL GROUP BY 1),
-- Amounts in different currencies are never added.
bills AS (
    SELECT day, billed_currency, CASE WHEN currencies = 1 THEN COLUMNS('^billed_(compute|storage|other)$') END
    FROM (SELECT {} AS day, count(DISTINCT paid_in) AS currencies,
            string_agg(DISTINCT paid_in, ', ' ORDER BY paid_in) AS billed_currency,
            sum(net) FILTER (kind = 'compute') AS billed_compute, sum(net) FILTER (kind = 'storage') AS billed_storage,
            sum(net) FILTER (kind NOT IN ('compute', 'storage')) AS billed_other
        FROM (SELECT *, {} AS kind, coalesce(currency, 'USD') AS paid_in FROM billed)
        WHERE {} AND time IS NOT NULL GROUP BY 1)),
-- Files span only their first to their last row, so they count as one span. A row of the bill stands for an hour.
spans AS MATERIALIZED (
    SELECT topic, scope, topic = 'BILLED' AS is_bill, min(from_time) AS from_time,
        max(if(topic = 'BILLED' AND state = 'IMPORTED', to_time + INTERVAL 1 HOUR, to_time)) AS to_time
    FROM coverage WHERE topic IN ('BILLED', {}) AND state IN ('COMPLETE', 'IMPORTED')
    GROUP BY topic, scope, if(state = 'IMPORTED', NULL, rowid)),
calendar AS (
    SELECT day, {} AS start_time, {} AS end_time
    FROM (SELECT unnest(generate_series(min(day), max(day), INTERVAL 1 DAY)) AS day
        FROM (SELECT day FROM spent UNION ALL SELECT day FROM bills))),
-- A day is whole if, in every scope, a span holds its start and another goes on from each end of one within it.
gaps AS MATERIALIZED (
    SELECT day, is_bill
    FROM (SELECT day, topic, scope, is_bill, start_time AS point FROM calendar, (SELECT DISTINCT topic, scope, is_bill FROM spans)
        UNION ALL SELECT day, topic, scope, is_bill, to_time FROM calendar, spans
        WHERE to_time > start_time AND to_time < end_time) AS ends
    WHERE NOT EXISTS (FROM spans
        WHERE spans.topic = ends.topic AND spans.scope = ends.scope AND from_time <= point AND to_time > point)),
days AS (
    SELECT * REPLACE (CASE WHEN records IS NOT NULL THEN ticks WHEN is_spanned AND is_live THEN 0 END AS ticks),
        is_spanned AND (is_live OR records IS NOT NULL) AS whole,
        CASE WHEN billed_currency IS NOT NULL THEN is_bill_spanned END AS billed_whole
    FROM (SELECT *,
            day NOT IN (SELECT day FROM gaps WHERE NOT is_bill) AND EXISTS (FROM spans WHERE NOT is_bill) AS is_spanned,
            day NOT IN (SELECT day FROM gaps WHERE is_bill) AND EXISTS (FROM spans WHERE is_bill) AS is_bill_spanned,
            EXISTS (FROM spans WHERE scope <> '' AND NOT is_bill) AS is_live FROM calendar)
    LEFT JOIN spent USING (day) LEFT JOIN bills USING (day))
SELECT * FROM (
    SELECT *,
        sum(ticks) FILTER (whole) OVER week // nullif(count(ticks) FILTER (whole) OVER week, 0) AS mean_7,
        sum(ticks) FILTER (whole) OVER month // nullif(count(ticks) FILTER (whole) OVER month, 0) AS mean_30,
        lag(CASE WHEN whole THEN ticks END, 7) OVER (ORDER BY day) AS week_before,
        sum(failures) OVER last_days / nullif(sum(finished) OVER last_days, 0) AS failure_rate_7
    FROM days
    WINDOW week AS (ORDER BY day ROWS BETWEEN 7 PRECEDING AND 1 PRECEDING),
        month AS (ORDER BY day ROWS BETWEEN 30 PRECEDING AND 1 PRECEDING),
        last_days AS (ORDER BY day ROWS 6 PRECEDING))
WHERE {}
