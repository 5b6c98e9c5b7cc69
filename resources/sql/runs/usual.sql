-- How long something usually works: the median of its successes in the 30 days before, if there are at least three.
-- Takes the column that names one run of it, the columns that name it, and pieces that hold those 30 days.
SELECT %2$s, %1$s, count(good_ms) OVER earlier AS usual_runs,
    if(usual_runs >= 3, round(median(good_ms) OVER earlier)::BIGINT, NULL) AS usual_ms
FROM (SELECT %2$s, %1$s, min(time) AS began,
        if(max(end_time) FILTER (outcome = 'succeeded') = max(end_time), nullif(sum(work_ms)::BIGINT, 0), NULL) AS good_ms
    FROM ({}) WHERE is_counted GROUP BY %2$s, %1$s)
WINDOW earlier AS (PARTITION BY %2$s ORDER BY began
    RANGE BETWEEN INTERVAL 30 DAY PRECEDING AND INTERVAL 1 MILLISECOND PRECEDING)
