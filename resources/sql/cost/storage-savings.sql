-- What a switch of billing model would save. Takes storage-sums.sql.
-- A switch moves the whole dataset, so the tables that lose count too, and one of unknown size leaves it unknown.
SELECT *, CASE WHEN logical_ticks > physical_ticks THEN 'physical' WHEN logical_ticks < physical_ticks THEN 'logical'
        WHEN logical_ticks = physical_ticks THEN 'neither' END AS cheaper,
    if(bool_or(lacks_bytes) OVER whole, NULL, sum(saved_ticks) OVER whole) AS dataset_saved_ticks
FROM (SELECT * REPLACE (if(lacks_bytes, NULL, logical_ticks) AS logical_ticks,
    if(lacks_bytes, NULL, physical_ticks) AS physical_ticks, if(lacks_bytes, NULL, saved_ticks) AS saved_ticks) FROM ({}))
WINDOW whole AS (PARTITION BY dataset)
