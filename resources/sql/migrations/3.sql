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
