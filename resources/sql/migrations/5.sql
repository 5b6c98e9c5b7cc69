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
