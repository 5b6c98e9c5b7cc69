-- storage.sql for each dataset, or for each table with all its shards and lives. Takes the column to sum by, and storage.sql.
SELECT {} AS name, any_value(dataset) AS dataset, any_value(project) AS project, any_value(location) AS location,
    any_value(billing_model) AS billing_model, min(type) AS type, bool_and(is_deleted) AS is_deleted,
    count(DISTINCT folded) AS tables, count(*) FILTER (NOT is_deleted) AS shards, count(gap) AS unpriced, min(gap) AS gap,
    count(*) FILTER (logical_ticks IS NULL OR physical_ticks IS NULL) AS left_out, bool_or(lacks_bytes) AS lacks_bytes,
    sum(COLUMNS('^((logical|physical|long_term|time_travel|fail_safe)_bytes|row_count)$'))::BIGINT, sum(COLUMNS('ticks$')),
    min(created) AS created, max(modified) AS modified, min(as_of) AS as_of
FROM ({}) GROUP BY 1
