-- Macros for the derived columns that cost rests on.

CREATE MACRO billionths(n, path) AS
    CASE WHEN abs(n) >= 9000000000 THEN bad_value(path, 'LIMIT', trunc(n)::VARCHAR, NULL)::BIGINT
        ELSE (n::DECIMAL(27, 9) * 1000000000)::BIGINT END;

CREATE MACRO runs_on_slots(compute, edition) AS
    coalesce(compute <> 'default-pipeline', edition IS NOT NULL AND edition NOT LIKE '%UNSPECIFIED');

CREATE MACRO slot_rate(edition) AS
    'slots.' || if(edition NOT LIKE '%UNSPECIFIED', replace(lower(edition), ' ', '_'), 'unknown');

-- The audit log leaves out zeros, and these statements read nothing.
CREATE MACRO reads_nothing(type) AS regexp_matches(type,
    '^(DROP|UNDROP|ALTER|GRANT|REVOKE|TRUNCATE)|_TRANSACTION$|^CREATE_(TABLE|VIEW|SCHEMA|.*FUNCTION|PROCEDURE|SNAPSHOT_TABLE|EXTERNAL_TABLE)$');

-- Some types of model are trained at 50 times the rate. Only the SQL tells the type.
CREATE MACRO training_rate(text, location) AS list_transform(
    [lower(regexp_extract(text, '(?i)\bmodel_type\s*=\s*[''"](\w+)', 1))], lambda model: CASE
        WHEN regexp_matches(model, '^(linear_reg|logistic_reg|kmeans|pca|arima|contribution_analysis)')
            THEN 'training.' || location
        WHEN model <> '' OR regexp_matches(text, '(?i)\bremote\s+with\s+connection\b') THEN 'on-demand.' || location
        ELSE 'unknown.model'
    END)[1];

-- The key of a job's price; Rates gives them their prices and words. The statements of a failed script that did
-- succeed are billed, and so is a cancelled job.
CREATE MACRO job_rate(status, type, cache_hit, compute, edition, location, billed_bytes, read_bytes, work_ms, text) AS CASE
    WHEN status IN ('running', 'queued') THEN 'unknown.running'
    WHEN cache_hit THEN 'free.cached'
    WHEN runs_on_slots(compute, edition) AND work_ms IS NOT NULL THEN slot_rate(edition)
    WHEN status = 'failed' AND (type IS DISTINCT FROM 'SCRIPT' OR (billed_bytes IS NULL AND coalesce(work_ms, 0) = 0))
        THEN 'free.failed'
    WHEN (billed_bytes IS NULL OR runs_on_slots(compute, edition)) AND (reads_nothing(type) OR read_bytes = 0)
        THEN 'free.metadata'
    WHEN runs_on_slots(compute, edition) AND type IS DISTINCT FROM 'COPY' THEN 'unknown.slots'
    WHEN type IN ('COPY', 'LOAD', 'EXTRACT') THEN 'free.batch'
    WHEN billed_bytes IS NULL OR billed_bytes < 0 THEN 'unknown.bytes'
    WHEN type = 'CREATE_MODEL' AND billed_bytes > 0 THEN training_rate(text, lower(coalesce(location, 'US')))
    ELSE 'on-demand.' || lower(coalesce(location, 'US'))
END;

CREATE MACRO job_quantity(compute, edition, billed_bytes, work_ms) AS
    coalesce(if(runs_on_slots(compute, edition), work_ms, billed_bytes), 0);

-- One value for each job, so that tables add up to the total: what it writes, or else all that it reads.
CREATE MACRO charged_table(destination, sources) AS coalesce(
    CASE WHEN NOT is_temp_table(destination) AND NOT contains(destination, '://') THEN fold_table(destination) END,
    nullif(replace(folded_lines(sources), chr(10), ', '), ''));
