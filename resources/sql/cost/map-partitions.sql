-- PARTITIONS as one row for each table. Without the type of the partitioning column, ids that are dates mean time.
SELECT coalesce(name, concat(project, ' ', location)) AS id, max(as_of) AS time, project, location, dataset, name,
    {partitions: coalesce(sum(coalesce(partition_count, 1)) FILTER (is_regular), 0),
        bytes: sum(total_logical_bytes), row_count: sum(total_rows),
        largest_bytes: max(coalesce(largest_bytes, total_logical_bytes)) FILTER (is_regular),
        long_term_bytes: CASE WHEN count(storage_tier) > 0 THEN sum(if(storage_tier = 'LONG_TERM', total_logical_bytes, 0)) END,
        null_bytes: sum(if(partition_id = '__NULL__', total_logical_bytes, 0)),
        unpartitioned_bytes: sum(if(contains(partition_id, 'UNPARTITIONED'), total_logical_bytes, 0)),
        first_id: min(try_cast(partition_id AS BIGINT))::VARCHAR,
        last_id: max(try_cast(coalesce(last_partition_id, partition_id) AS BIGINT))::VARCHAR,
        grain: CASE WHEN bool_or(is_integer_range) OR NOT bool_and(is_date) FILTER (is_regular)
                OR count(DISTINCT length(partition_id)) FILTER (is_regular) > 1 THEN 'integer range'
            ELSE ['year', 'month', 'day', 'hour'][max(length(partition_id)) FILTER (is_regular) // 2 - 1] END,
        modified: max(last_modified_time), is_partitioned: count(partition_id) > 0} AS state,
    coalesce(epoch_ms(max(as_of)), 0) AS rank
FROM (SELECT *, dataset_name(project, table_schema) AS dataset, coalesce(dataset || '.', '') || table_name AS name,
        NOT starts_with(partition_id, '__') AS is_regular,
        is_integer_range IS FALSE OR regexp_full_match(partition_id,
            '(19[6-9]\d|2[01]\d\d)((0[1-9]|1[0-2])([0-3]\d([0-2]\d)?)?)?') AS is_date,
        coalesce(listed_time, max(last_modified_time) OVER ()) AS as_of
    FROM (SELECT DISTINCT * FROM $native))
GROUP BY project, location, dataset, name
