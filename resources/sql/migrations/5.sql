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
