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
