-- TABLE_STORAGE as table_sizes. Of two files with the same time, the one that knows more is taken for the later.
SELECT if(table_name IS NULL, concat(project, ' ', location),
        concat_ws(' ', name, date_trunc('second', creation_time))) AS id,
    time, project, location, dataset, name, creation_time AS created,
    {long_term_logical: long_term_logical_bytes, active_logical: active_logical_bytes,
        logical: coalesce(total_logical_bytes, active_logical_bytes + long_term_logical_bytes),
        long_term_physical: long_term_physical_bytes, active_physical: active_physical_bytes,
        fail_safe: fail_safe_physical_bytes, time_travel: time_travel_physical_bytes, row_count: total_rows,
        modified: storage_last_modified_time, is_deleted: deleted IS TRUE, deleted: table_deletion_time,
        type: upper(if(upper(managed_table_type) = 'BIGLAKE', managed_table_type, table_type))} AS state,
    coalesce(epoch_ms(time), 0) * 16 + if(deleted, 8, 0) + list_count([long_term_logical_bytes, active_logical_bytes,
        long_term_physical_bytes, active_physical_bytes, fail_safe_physical_bytes]) AS rank
FROM (SELECT *, dataset_name(project, table_schema) AS dataset, coalesce(dataset || '.', '') || table_name AS name,
        coalesce(listed_time, max(greatest(creation_time, storage_last_modified_time, table_deletion_time)) OVER ()) AS time
    FROM $native)
