CREATE TABLE run_reports (
    id VARCHAR NOT NULL, time TIMESTAMP,
    rank BIGINT NOT NULL, borrowed MAP(VARCHAR, BIGINT)
);
