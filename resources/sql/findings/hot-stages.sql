-- The stages of the window with the largest figure. Parts: the figure, the stages, what is asked.
SELECT stage.*, input_bytes AS read_bytes, coalesce(end_time, time) AS last_time, {} AS figure
FROM ({}) AS stage, {}
WHERE time >= since AND time < until AND figure IS NOT NULL
ORDER BY figure DESC, id LIMIT 25
