CREATE TABLE run_reports (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

-- The last time that each feed was asked about one run, cluster or pipeline.
CREATE TABLE lookups (
    kind VARCHAR NOT NULL, subject VARCHAR NOT NULL, feed VARCHAR NOT NULL, time TIMESTAMP NOT NULL,
    from_time TIMESTAMP NOT NULL, to_time TIMESTAMP NOT NULL,
    state VARCHAR NOT NULL, row_count BIGINT NOT NULL, message VARCHAR NOT NULL
);
