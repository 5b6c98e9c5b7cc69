-- The busiest span of each subject in the window, where it is well above the subject's busiest span on a usual day.
-- Takes the window with count, minutes and times; the rows, as subject, time, who, what and ms; and all times of their topic.
WITH
    asked AS MATERIALIZED (SELECT *, since - INTERVAL 8 DAY AS look_back, to_minutes(ceil(minutes)::BIGINT) AS span FROM {}),
    happened AS MATERIALIZED (FROM ({}) WHERE time >= (SELECT look_back FROM asked) AND time < (SELECT until FROM asked)),
    stored AS (
        SELECT time::DATE AS day, min(min(time)) OVER () AS first FROM ({})
        WHERE time >= (SELECT look_back FROM asked) AND time < (SELECT until FROM asked) GROUP BY day),
    sliding AS (
        SELECT subject, minute, in_window, sum(n) OVER (PARTITION BY subject, in_window ORDER BY minute
            RANGE BETWEEN span - INTERVAL 1 SECOND PRECEDING AND CURRENT ROW)::BIGINT AS n
        FROM (SELECT subject, date_trunc('minute', time) AS minute, time >= since AS in_window, span, count(*) AS n
            FROM happened, asked GROUP BY ALL)),
    days AS MATERIALIZED (
        SELECT subject, minute::DATE AS day, max(n) AS busiest, max(n) FILTER (in_window) AS peak,
            arg_max(minute, (n, minute)) FILTER (in_window) + INTERVAL 1 MINUTE AS peak_end
        FROM sliding GROUP BY ALL),
    compared AS (
        SELECT burst.subject, burst.peak, burst.peak_end,
            quantile_disc(coalesce(earlier.busiest, 0), 0.5) FILTER (stored.day IS NOT NULL) AS usual
        FROM (FROM days WHERE peak >= (SELECT count FROM asked)) AS burst
        LEFT JOIN stored ON stored.day < burst.day AND stored.day >= burst.day - 7
            -- The first stored day says nothing of an hour that it starts after.
            AND stored.first < burst.peak_end - to_days((burst.day - stored.day)::INTEGER)
        LEFT JOIN days AS earlier ON earlier.subject = burst.subject AND earlier.day = stored.day
        GROUP BY ALL),
    worst AS (
        SELECT subject, usual, greatest(peak_end - span, since) AS peak_start, peak_end FROM compared, asked
        WHERE peak >= times * coalesce(usual, 0)
        QUALIFY row_number() OVER (PARTITION BY subject ORDER BY peak DESC, peak_end DESC) = 1)
SELECT subject, usual, count(*) FILTER (in_peak) AS peak, count(*) FILTER (NOT in_peak) AS later,
    min(time) AS first, max(time) FILTER (in_peak) AS peak_last, max(time) AS last,
    count(DISTINCT who) FILTER (in_peak) AS whos, mode(who ORDER BY who) FILTER (in_peak) AS who,
    mode(what ORDER BY what) FILTER (in_peak) AS what, sum(ms)::BIGINT AS ms, max(ms) FILTER (in_peak) AS longest_ms
FROM (SELECT *, time < peak_end AS in_peak FROM worst JOIN happened USING (subject) WHERE time >= peak_start)
GROUP BY subject, usual
