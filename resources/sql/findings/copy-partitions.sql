SELECT target, count(*) AS bursts, sum(lost_ms)::BIGINT AS all_lost_ms, min(time) AS first_time,
    unnest(arg_max({time: time, end_time: end_time, copies: copies, duration_ms: duration_ms, build_ms: build_ms, model: model,
        are_partitions: are_partitions OR build_ms IS NOT NULL}, time))
FROM {}, {}
WHERE time >= since AND time < until AND in_turn >= least_copies AND median_ms <= 1000 * most_seconds
GROUP BY target ORDER BY all_lost_ms DESC, target LIMIT 50
