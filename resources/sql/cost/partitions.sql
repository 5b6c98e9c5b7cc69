-- Each partitioned table. Takes the listed rows of partitions, and their option partition_expiration_days.
SELECT name, fold_table(name) AS folded, dataset, project, location, time AS as_of, state.*,
    try_cast(value AS DOUBLE) AS expiry_days,
    CASE WHEN NOT is_known THEN NULL WHEN expiry_days IS NULL THEN 'never'
        ELSE format('{:g} day', expiry_days) || if(expiry_days = 1, '', 's') END AS expiry
FROM {} JOIN ({}) USING (name) WHERE state.is_partitioned
