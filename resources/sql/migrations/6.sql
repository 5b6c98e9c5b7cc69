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
