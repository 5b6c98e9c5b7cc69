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
