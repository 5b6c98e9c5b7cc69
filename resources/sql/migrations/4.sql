CREATE TABLE node_minutes (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE update_slices (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE pipeline_events (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE cluster_events (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
