-- Format 2 adds cost. Quantities and prices in billionths are whole numbers, which DuckDB scans and sums fastest.

ALTER TABLE statements ADD COLUMN bi_engine VARCHAR; -- full, partial or disabled
ALTER TABLE statements ADD COLUMN bi_engine_reason VARCHAR; -- the codes of why it was not full
-- Derived, for BigQuery jobs: the price that applies, the bytes or slot milliseconds it applies to, and the table charged.
ALTER TABLE statements ADD COLUMN rate VARCHAR;
ALTER TABLE statements ADD COLUMN quantity BIGINT;
ALTER TABLE statements ADD COLUMN charged_table VARCHAR;
-- Derived: the dbt node that sent it.
ALTER TABLE statements ADD COLUMN model VARCHAR;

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

-- Slices of Databricks job runs, which are cut on the clock hour. Only the last slice of an attempt has a state.
CREATE TABLE run_slices (
    id VARCHAR NOT NULL, project VARCHAR, job_id VARCHAR, run_id VARCHAR, time TIMESTAMP, end_time TIMESTAMP,
    state VARCHAR, outcome VARCHAR, -- as Databricks says it, and as a status
    termination_code VARCHAR, run_type VARCHAR, run_name VARCHAR, trigger_type VARCHAR,
    compute_ids VARCHAR[], -- clusters and warehouses
    warehouse_ids VARCHAR[], -- those that the row itself calls a warehouse
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- The same for their tasks. run_id is the job's run.
CREATE TABLE task_slices (
    id VARCHAR NOT NULL, project VARCHAR, job_id VARCHAR, run_id VARCHAR, task_run_id VARCHAR, task VARCHAR,
    time TIMESTAMP, end_time TIMESTAMP, state VARCHAR, outcome VARCHAR, termination_code VARCHAR,
    compute_ids VARCHAR[], warehouse_ids VARCHAR[],
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- BigQuery's billing export, for its own services and Vertex AI. Amounts are in the billing account's currency.
CREATE TABLE billed (
    id VARCHAR NOT NULL, time TIMESTAMP, exported TIMESTAMP, project VARCHAR, location VARCHAR,
    service VARCHAR, sku VARCHAR, resource VARCHAR, cost_type VARCHAR, invoice VARCHAR, tags VARCHAR,
    quantity DECIMAL(38, 9), unit VARCHAR,
    gross DECIMAL(38, 9), credits DECIMAL(38, 9), net DECIMAL(38, 9), currency VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- A job's second, as files give it, or its minute, as a fetch sums it up. See sql/cost/slot-rows.sql.
CREATE TABLE slot_use (
    id VARCHAR NOT NULL, time TIMESTAMP, is_minute BOOLEAN, project VARCHAR, location VARCHAR,
    job_id VARCHAR, "user" VARCHAR, type VARCHAR, reservation VARCHAR,
    created TIMESTAMP, started TIMESTAMP, ended TIMESTAMP,
    slot_ms BIGINT, seconds BIGINT, queued_seconds BIGINT,
    -- Of a minute: the highest figures of all the project's jobs in the reservation, in any of the job's seconds.
    peak_slot_ms BIGINT, peak_queued BIGINT,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- A reservation's minute.
CREATE TABLE reservation_use (
    id VARCHAR NOT NULL, time TIMESTAMP, reservation VARCHAR, project VARCHAR, edition VARCHAR,
    baseline_seconds BIGINT, autoscaled_seconds BIGINT, -- slot-seconds
    is_standby BOOLEAN, -- the secondary of a failover reservation
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- A minute of the requests that wrote to one table in one way, with one outcome.
CREATE TABLE ingestion (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, dataset VARCHAR, table_name VARCHAR,
    method VARCHAR, -- streaming or write-api
    stream_type VARCHAR, error_code VARCHAR, requests BIGINT, input_rows BIGINT, input_bytes BIGINT,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- BigQuery's storage, as listings showed it. time is that of the fetch, or the latest time that a file mentions.
-- A row with no name stands for the newest fetch of its project and location: older rows there are no longer listed.
-- The figures of a table are one struct, so that a merge never mixes those of two listings.

-- A table that was deleted and made again has a row for each life.
CREATE TABLE table_sizes (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, location VARCHAR, dataset VARCHAR, name VARCHAR,
    created TIMESTAMP,
    state STRUCT(long_term_logical BIGINT, active_logical BIGINT, logical BIGINT, long_term_physical BIGINT,
        active_physical BIGINT, fail_safe BIGINT, time_travel BIGINT, row_count BIGINT, modified TIMESTAMP,
        is_deleted BOOLEAN, deleted TIMESTAMP, type VARCHAR),
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT),
    -- Derived.
    folded VARCHAR,
    region VARCHAR, -- the location, or else that of its dataset
    is_current BOOLEAN
);

-- One row for each value that an option was seen to have. Only the values that answers use are kept.
CREATE TABLE object_options (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, location VARCHAR, dataset VARCHAR, name VARCHAR,
    kind VARCHAR, -- dataset or table
    option VARCHAR, value VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- One row for each table. The count and the range leave out __NULL__ and __UNPARTITIONED__; the totals hold them.
CREATE TABLE partitions (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, location VARCHAR, dataset VARCHAR, name VARCHAR,
    state STRUCT(partitions BIGINT, bytes BIGINT, row_count BIGINT, largest_bytes BIGINT, long_term_bytes BIGINT,
        null_bytes BIGINT, unpartitioned_bytes BIGINT, first_id VARCHAR, last_id VARCHAR, grain VARCHAR,
        modified TIMESTAMP, is_partitioned BOOLEAN),
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE recommendations (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, location VARCHAR,
    name VARCHAR, -- of its recommender
    subtype VARCHAR, description VARCHAR, target VARCHAR, state VARCHAR, priority VARCHAR, category VARCHAR,
    updated TIMESTAMP, saved_bytes BIGINT, saved_slot_ms BIGINT, -- in a month
    overview VARCHAR, -- JSON
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
