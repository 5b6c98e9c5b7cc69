-- Format 3 adds what the Runs tab and the findings read.

-- What the Jobs API says of a run lies beside its slices, as rows that sql/runs/pieces.sql fits to them.
-- origin is NULL for a slice, 'api' for a whole run or task run, and 'history' for an attempt that was repaired.
ALTER TABLE run_slices ADD COLUMN origin VARCHAR;
ALTER TABLE run_slices ADD COLUMN message VARCHAR;
ALTER TABLE run_slices ADD COLUMN resumed TIMESTAMP; -- when its last attempt began
ALTER TABLE run_slices ADD COLUMN idle_ms BIGINT; -- the time between attempts that are not known one by one
ALTER TABLE run_slices ADD COLUMN started_by VARCHAR;

ALTER TABLE task_slices ADD COLUMN origin VARCHAR;
ALTER TABLE task_slices ADD COLUMN message VARCHAR;
ALTER TABLE task_slices ADD COLUMN kind VARCHAR; -- notebook, pipeline, sql ...
ALTER TABLE task_slices ADD COLUMN target VARCHAR; -- the notebook, file, pipeline or job that it runs
ALTER TABLE task_slices ADD COLUMN setup_ms BIGINT;
ALTER TABLE task_slices ADD COLUMN is_serverless BOOLEAN;
ALTER TABLE task_slices ADD COLUMN cluster_id VARCHAR; -- derived

-- The output of task runs, by their ids.
CREATE TABLE run_reports (
    id VARCHAR NOT NULL, project VARCHAR, time TIMESTAMP,
    error VARCHAR, trace VARCHAR, output VARCHAR, is_cut BOOLEAN,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- The last time that each feed was asked about one run, cluster or pipeline.
CREATE TABLE lookups (
    kind VARCHAR NOT NULL, subject VARCHAR NOT NULL, feed VARCHAR NOT NULL, time TIMESTAMP NOT NULL,
    from_time TIMESTAMP NOT NULL, to_time TIMESTAMP NOT NULL,
    state VARCHAR NOT NULL, row_count BIGINT NOT NULL, message VARCHAR NOT NULL
);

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

-- Driver, executor and init-script logs.
CREATE TABLE log_records (
    id VARCHAR NOT NULL, -- a hash of the file before the record, and one up to it: 16 digits each
    time TIMESTAMP,
    near_time TIMESTAMP, -- its time, or else the last one before it, or else its file's
    level VARCHAR, logger VARCHAR, message VARCHAR USING COMPRESSION zstd, root_cause VARCHAR,
    cluster_id VARCHAR,
    origin VARCHAR, -- driver, executor or init_script
    log VARCHAR, -- such as Driver stderr
    part VARCHAR, -- the rotated file, for records before its first time stamp
    file VARCHAR, line BIGINT, is_cut BOOLEAN,
    is_unfinished BOOLEAN, -- the file ended within its first line
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- Attempts of Spark stages. A row with no stage_id only names the application of its context.
CREATE TABLE spark_stages (
    id VARCHAR NOT NULL, context VARCHAR, stage_id BIGINT, attempt BIGINT, time TIMESTAMP, end_time TIMESTAMP,
    application VARCHAR, application_name VARCHAR, cluster_id VARCHAR, job_id VARCHAR, run_id VARCHAR,
    name VARCHAR, description VARCHAR, planned_tasks BIGINT, status VARCHAR, error VARCHAR,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- Attempts of tasks that have ended. They are kept because a stage's tasks may arrive in several files.
CREATE TABLE spark_tasks (
    id VARCHAR NOT NULL, stage VARCHAR, task_id BIGINT, task_index BIGINT, time TIMESTAMP, end_time TIMESTAMP,
    executor VARCHAR, is_speculative BOOLEAN, status VARCHAR, error VARCHAR, run_ms BIGINT, gc_ms BIGINT,
    input_bytes BIGINT, output_bytes BIGINT, shuffle_read_bytes BIGINT, shuffle_write_bytes BIGINT,
    memory_spill_bytes BIGINT, spill_bytes BIGINT,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- Derived from spark_tasks, by sql/runs/stage-figures.sql.
CREATE TABLE spark_stage_figures (
    stage VARCHAR NOT NULL, first_launch TIMESTAMP, tasks BIGINT, succeeded_tasks BIGINT, failed_attempts BIGINT,
    killed_attempts BIGINT, speculative_attempts BIGINT, max_ms BIGINT, median_ms BIGINT, lost_max_ms BIGINT,
    run_ms BIGINT, gc_ms BIGINT, input_bytes BIGINT, output_bytes BIGINT, shuffle_read_bytes BIGINT,
    shuffle_write_bytes BIGINT, memory_spill_bytes BIGINT, spill_bytes BIGINT, task_error VARCHAR
);

-- Derived, for BigQuery jobs: what they call that may be billed outside BigQuery. See CallSummary.
ALTER TABLE statements ADD COLUMN calls VARCHAR;

-- A point of one series of Cloud Monitoring's token_count. Points that were grouped or aligned in different ways
-- repeat each other: see sql/cost/token-points.sql.
CREATE TABLE tokens (
    id VARCHAR NOT NULL, time TIMESTAMP, end_time TIMESTAMP, project VARCHAR, model VARCHAR,
    direction VARCHAR, -- input or output
    labels VARCHAR, -- the names of those that its series has
    tokens BIGINT,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- BigQuery's routines, by their full names. time is that of the last change, or else of the listing.
CREATE TABLE routines (
    id VARCHAR NOT NULL, time TIMESTAMP,
    is_remote BOOLEAN, -- or its body calls a remote model
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
