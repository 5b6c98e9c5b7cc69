package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** {@code INFORMATION_SCHEMA.JOBS} and its variants. The view has no location: a fetch adds that column. */
public final class JobsView {
    /**
     * A pattern for the statement types that lineage skips. A script's children do its work, and the others name a
     * destination without writing data to it.
     */
    public static final String MOVES_NO_DATA = "^(SCRIPT|DROP|UNDROP|ALTER|GRANT|REVOKE)|_(POLICY|INDEX)$";

    /** An extract leaves out null keys. Only a SELECT * has project_number, and so shows that nothing else is lacking. */
    private static final List<String> TELLING_ERRORS =
            List.of("error_result_reason", "error_result_message", "project_number");

    public static final Feed FEED = Feed.named("bigquery.jobs", "INFORMATION_SCHEMA.JOBS")
            .columns("""
                    job_id ID, project_id TEXT, location TEXT, parent_job_id ID, user_email TEXT, job_type TEXT,
                    statement_type TEXT, priority TEXT, creation_time TIME, start_time TIME, end_time TIME, query TEXT,
                    state TEXT, reservation_id TEXT, edition TEXT, total_bytes_processed LONG, total_bytes_billed LONG,
                    total_slot_ms LONG, cache_hit BOOL, project_number TEXT,
                    error_result_reason TEXT error_result.reason error_result_reason error_reason reason,
                    error_result_message TEXT error_result.message error_result_message error_message message error,
                    destination_table.project_id TEXT, destination_table.dataset_id TEXT,
                    destination_table.table_id TEXT, referenced_tables JSON, labels JSON, session_info.session_id ID,
                    inserted_rows LONG dml_statistics.inserted_row_count,
                    updated_rows LONG dml_statistics.updated_row_count,
                    deleted_rows LONG dml_statistics.deleted_row_count, job_stages JSON,
                    warning TEXT query_info.resource_warning, insights JSON query_info.performance_insights,
                    bi_engine_statistics JSON
                    """)
            .marks(
                    "user_email",
                    "job_type",
                    "query",
                    "total_bytes_billed",
                    "total_bytes_processed",
                    "total_slot_ms",
                    "referenced_tables",
                    "destination_table",
                    "statement_type",
                    "error_result")
            .foreign("period_start", "period_slot_ms", "jobReference", "expiration_time")
            .lag(Duration.ofMinutes(5))
            .grant("roles/bigquery.resourceViewer on the project, and roles/bigquery.jobUser on the billing project")
            .covers(Topic.QUERIES, Topic.LINEAGE)
            .map(
                    Topic.QUERIES,
                    JobMapping.of(
                            "table",
                            "list_has_any(given_columns(), ['" + String.join("', '", TELLING_ERRORS) + "'])",
                            """
                    SELECT job_id AS id, project_id AS project, location, parent_job_id AS parent_id,
                        user_email AS "user", job_type, statement_type, priority, state, query, false AS is_cut,
                        coalesce(creation_time, start_time) AS created, start_time AS started, end_time,
                        reservation_id AS compute, edition, total_bytes_processed AS read_bytes,
                        total_bytes_billed AS billed_bytes, total_slot_ms AS work_ms,
                        error_result_reason AS error_code, error_result_message AS error, cache_hit,
                        destination_table_project_id || '.' || destination_table_dataset_id || '.'
                            || destination_table_table_id AS destination,
                        table_names(referenced_tables) AS sources, labels_json(labels) AS tags,
                        session_info_session_id AS session_id, inserted_rows, updated_rows, deleted_rows,
                        rows_changed(inserted_rows, updated_rows, deleted_rows) AS written_rows,
                        unnest(stage_columns(stages)), insights_json(insights, warning) AS insights,
                        unnest(bi_engine_columns(bi_engine_statistics))
                    FROM (SELECT *, stage_list(job_stages) AS stages FROM native)
                    """))
            .build("job_id", "creation_time");

    private JobsView() {}

    /** Whether rows with these columns say that jobs are DONE, but not whether they failed. */
    public static boolean hidesFailures(List<String> columns) {
        return columns.contains("state") && Collections.disjoint(columns, TELLING_ERRORS);
    }
}
