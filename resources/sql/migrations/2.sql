-- Format 2 adds cost. Quantities and prices in billionths are whole numbers, which DuckDB scans and sums fastest.

ALTER TABLE statements ADD COLUMN bi_engine VARCHAR; -- full, partial or disabled
ALTER TABLE statements ADD COLUMN bi_engine_reason VARCHAR; -- the codes of why it was not full
-- Derived, for BigQuery jobs: the price that applies, the bytes or slot milliseconds it applies to, and the table charged.
ALTER TABLE statements ADD COLUMN rate VARCHAR;
ALTER TABLE statements ADD COLUMN quantity BIGINT;
ALTER TABLE statements ADD COLUMN charged_table VARCHAR;

-- Databricks' billable usage. A correction is a further record, which may be negative.
CREATE TABLE usage (
    id VARCHAR NOT NULL, project VARCHAR, time TIMESTAMP, end_time TIMESTAMP,
    record_type VARCHAR, ingested TIMESTAMP, sku VARCHAR, cloud VARCHAR, product VARCHAR, unit VARCHAR,
    quantity BIGINT, -- in billionths of the unit
    "user" VARCHAR, job_id VARCHAR, job_name VARCHAR, run_id VARCHAR,
    warehouse_id VARCHAR, cluster_id VARCHAR, pipeline_id VARCHAR, tags VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT),
    -- Derived from list_prices and names.
    price BIGINT, -- in billionths
    job_key VARCHAR, -- workspace/job, since an id is unique only in its workspace
    job VARCHAR, warehouse VARCHAR, cluster VARCHAR, pipeline VARCHAR, workspace VARCHAR
);

CREATE TABLE list_prices (
    id VARCHAR NOT NULL, time TIMESTAMP, end_time TIMESTAMP, sku VARCHAR, cloud VARCHAR, unit VARCHAR, currency VARCHAR,
    price BIGINT, -- in billionths
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- One currency prices all usage: dollars, unless the price list has none.
CREATE VIEW list_currency AS
    SELECT coalesce(min(currency) FILTER (currency = 'USD'), min(currency), 'USD') AS currency FROM list_prices;

-- The newest description of each Databricks job, pipeline, cluster, warehouse and workspace.
CREATE TABLE names (
    id VARCHAR NOT NULL, -- see the macro name_key
    time TIMESTAMP, kind VARCHAR, name VARCHAR, owner VARCHAR,
    origin VARCHAR, -- what made a cluster: UI and API are all-purpose
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
