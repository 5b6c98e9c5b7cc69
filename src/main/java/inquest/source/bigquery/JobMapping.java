package inquest.source.bigquery;

/** The mapping that every description of a BigQuery job shares: the JOBS view, the Job resource and the audit log. */
final class JobMapping {
    private JobMapping() {}

    /**
     * Completes a mapping to the statements table.
     *
     * @param origin as the macro {@code version_rank} takes it
     * @param tellsErrors the condition that the rows would have an error if there was one, since failed jobs are DONE too
     * @param jobs a SELECT that has the columns used below; those named as in the common table pass through
     */
    static String of(String origin, String tellsErrors, String jobs) {
        return """
                SELECT * EXCLUDE (created, started, state, job_type, statement_type, location, query, is_cut),
                    'bigquery' AS platform, created AS start_time,
                    location_name(location) AS location,
                    CASE
                        WHEN error_code = 'stopped' THEN 'canceled'
                        WHEN coalesce(error_code, error) IS NOT NULL THEN 'failed'
                        WHEN upper(state) = 'DONE' AND %s THEN 'succeeded'
                        WHEN upper(state) = 'RUNNING' THEN 'running'
                        WHEN upper(state) = 'PENDING' THEN 'queued'
                    END AS status,
                    upper(coalesce(statement_type, nullif(upper(job_type), 'QUERY'))) AS type, query AS text,
                    if(upper(job_type) <> 'QUERY', 'none', text_state(query, is_cut)) AS text_state,
                    millis_between(created, started) AS queued_ms, millis_between(started, end_time) AS duration_ms,
                    millis_between(started, end_time) AS execute_ms, unnest(bigquery_sender(query, tags, id)),
                    version_rank(coalesce(status, if(upper(state) = 'DONE', 'done', NULL)), '%s', coalesce(end_time, started, created)) AS rank
                FROM (%s)
                """.formatted(tellsErrors, origin, jobs);
    }
}
