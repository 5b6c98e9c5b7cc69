-- Macros for BigQuery table names, which questions use as well as mappings.

-- Without a partition decorator (t$20260325, t@1700000000), and with date shards folded to t_*.
CREATE MACRO fold_table(name) AS CASE
    WHEN contains(name, '://') THEN name
    ELSE regexp_replace(regexp_replace(name, '[$@][^.]*$', ''),
        '([^.\d])(?:(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d|\d*\*)$', '\1*')
END;

-- Anonymous results and the temp tables of scripts and sessions. Their datasets are an underscore and a long hash.
CREATE MACRO is_temp_table(name) AS contains(name, '._') AND regexp_matches(name, '\._(?:script)?[0-9a-f]{20,}[^.]*\.');

-- What a person would call a repeated statement.
CREATE MACRO statement_title(sender_name, destination, preview) AS
    coalesce(sender_name, CASE WHEN NOT is_temp_table(destination) THEN fold_table(destination) END,
        if(length(preview) > 60, left(preview, 59) || '…', preview), 'a statement with no SQL');
