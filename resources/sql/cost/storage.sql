-- A month of each table's storage under both billing models, in ticks.
-- Takes the columns of rates, and the datasets' option storage_billing_model.
SELECT * EXCLUDE (is_priced),
    CASE billing_model WHEN 'logical' THEN logical_ticks WHEN 'physical' THEN physical_ticks END AS ticks,
    CASE billing_model WHEN 'logical' THEN logical_ticks - physical_ticks WHEN 'physical' THEN physical_ticks - logical_ticks
        END AS saved_ticks,
    is_priced AND (logical_ticks IS NULL OR physical_ticks IS NULL) AS lacks_bytes,
    CASE WHEN type IN ('CLONE', 'SNAPSHOT') THEN 'billed only for what differs from its base table'
        WHEN NOT is_priced THEN 'kept in Cloud Storage'
        WHEN logical_ticks IS NULL OR physical_ticks IS NULL THEN 'the file lacks some of its bytes'
        WHEN billing_model IS NULL THEN 'billing model not known' END AS gap
FROM (
    SELECT name, folded, dataset, project, region AS location, time AS as_of, created, state.modified, state.type,
        state.is_deleted, state.row_count, billing_model,
        if(state.is_deleted, 0, state.logical) AS logical_bytes,
        if(state.is_deleted, 0, state.long_term_logical) AS long_term_bytes,
        state.active_physical + state.long_term_physical + state.fail_safe AS physical_bytes,
        state.time_travel AS time_travel_bytes, state.fail_safe AS fail_safe_bytes,
        coalesce(state.type NOT IN ('CLONE', 'SNAPSHOT', 'EXTERNAL', 'BIGLAKE'), true) AS is_priced,
        -- Logical billing charges for neither time travel nor fail-safe, which is all that a deleted table has.
        CASE WHEN is_priced THEN if(state.is_deleted, 0,
            state.active_logical * logical_active + state.long_term_logical * logical_long_term) END AS logical_ticks,
        CASE WHEN is_priced THEN (state.active_physical + state.fail_safe) * physical_active
            + state.long_term_physical * physical_long_term END AS physical_ticks
    FROM (SELECT *, {} FROM table_sizes WHERE is_current)
    LEFT JOIN (SELECT name AS dataset, CASE WHEN is_known THEN lower(coalesce(value, 'logical')) END AS billing_model
        FROM ({})) USING (dataset))
