ALTER TABLE usage ADD COLUMN update_id VARCHAR;

-- Slices of pipeline updates, cut as those of job runs are. Only the last has a state.
CREATE TABLE update_slices (
    id VARCHAR NOT NULL, project VARCHAR, pipeline_id VARCHAR, update_id VARCHAR, time TIMESTAMP, end_time TIMESTAMP,
    state VARCHAR, update_type VARCHAR, trigger_type VARCHAR, request_id VARCHAR, "user" VARCHAR,
    cluster_id VARCHAR, job_id VARCHAR, task_run_id VARCHAR,
    is_listed BOOLEAN, -- not a slice, but the Pipelines API's word on the whole update, which has no end time
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE pipeline_events (
    id VARCHAR NOT NULL, time TIMESTAMP, project VARCHAR, pipeline_id VARCHAR, pipeline_name VARCHAR,
    update_id VARCHAR, flow VARCHAR, cluster_id VARCHAR, level VARCHAR, type VARCHAR, message VARCHAR,
    state VARCHAR, -- of the flow or the update whose progress it tells
    cause VARCHAR, error_class VARCHAR, trace VARCHAR, -- the first exception, and all of them as a stack trace
    rows_out BIGINT, upserted BIGINT, deleted BIGINT, dropped BIGINT,
    expectations STRUCT(name VARCHAR, dataset VARCHAR, passed BIGINT, failed BIGINT)[],
    details VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE cluster_events (
    id VARCHAR NOT NULL, time TIMESTAMP, cluster_id VARCHAR, cluster_name VARCHAR, type VARCHAR, "user" VARCHAR,
    code VARCHAR, fault VARCHAR, message VARCHAR, -- its reason's code and type, and what the cloud or the driver said
    workers BIGINT, target_workers BIGINT,
    script VARCHAR, script_status VARCHAR, script_error VARCHAR, stderr VARCHAR, -- of the first init script that failed
    details VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- Each cluster as the API last described it. What it lacks is empty text, since NULL never replaces a value.
CREATE TABLE cluster_states (
    id VARCHAR NOT NULL, time TIMESTAMP, name VARCHAR, owner VARCHAR, origin VARCHAR, state VARCHAR,
    runtime VARCHAR, driver_type VARCHAR, worker_type VARCHAR, spark_context_id VARCHAR,
    terminated TIMESTAMP, code VARCHAR, fault VARCHAR, message VARCHAR,
    log_destination VARCHAR, log_error VARCHAR, log_synced TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- Shares are from 0 to 1.
CREATE TABLE node_minutes (
    id VARCHAR NOT NULL, project VARCHAR, cluster_id VARCHAR, instance_id VARCHAR, time TIMESTAMP,
    is_driver BOOLEAN, node_type VARCHAR, cpu DOUBLE, cpu_wait DOUBLE, memory DOUBLE, swap DOUBLE,
    sent_bytes BIGINT, received_bytes BIGINT,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
