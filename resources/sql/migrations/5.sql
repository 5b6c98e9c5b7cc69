CREATE TABLE log_records (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);

CREATE TABLE spark_stages (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
