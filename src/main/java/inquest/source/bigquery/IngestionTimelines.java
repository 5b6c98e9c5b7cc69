package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** The minutes of streaming inserts and of the Storage Write API. The two views differ only in {@code stream_type}. */
public final class IngestionTimelines {
    private static final String COLUMNS = """
            start_timestamp TIME, project_id TEXT, dataset_id TEXT, table_id TEXT, error_code TEXT,
            total_requests LONG, total_rows LONG, total_input_bytes LONG""";

    /**
     * Only the Write API says OK, which tells its rows in a file that has no stream_type. Rows that such a file cannot
     * tell apart are added up. Takes the columns that a feed lacks.
     */
    private static final String MAPPING = """
            SELECT concat_ws('/', method, dataset, table_name, stream_type, error_code, epoch(time)::BIGINT) AS id,
                *, version_rank('succeeded', 'table', NULL::TIMESTAMP) + coalesce(requests, 0) AS rank
            FROM (SELECT start_timestamp AS time, project_id AS project, dataset_id AS dataset, table_id AS table_name,
                    if(stream_type IS NOT NULL OR says_ok, 'write-api', 'streaming') AS method, stream_type,
                    nullif(error_code, 'OK') AS error_code, sum(total_requests) AS requests,
                    sum(total_rows) AS input_rows, sum(total_input_bytes) AS input_bytes
                FROM (SELECT DISTINCT *%s, EXISTS (FROM native WHERE error_code = 'OK') AS says_ok FROM native)
                GROUP BY ALL)
            """;

    public static final Feed STREAMING = feed("bigquery.streaming-timeline", "STREAMING_TIMELINE")
            .marks("total_input_bytes")
            .foreign("stream_type")
            .map(Topic.INGESTION, MAPPING.formatted(", NULL::VARCHAR AS stream_type"))
            .build("start_timestamp", "start_timestamp");

    public static final Feed WRITE_API = feed("bigquery.write-api-timeline", "WRITE_API_TIMELINE")
            .columns("stream_type TEXT")
            .marks("stream_type")
            .map(Topic.INGESTION, MAPPING.formatted(""))
            .build("start_timestamp", "start_timestamp");

    private IngestionTimelines() {}

    private static Feed.Builder feed(String id, String view) {
        return Feed.named(id, "INFORMATION_SCHEMA." + view)
                .columns(COLUMNS)
                .lag(Duration.ofMinutes(15))
                .grant("roles/bigquery.metadataViewer on the project");
    }
}
