package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** {@code INFORMATION_SCHEMA.JOBS_TIMELINE}, without scripts, which repeat the slots of their statements. */
public final class JobsTimeline {
    private static final String TITLE = "INFORMATION_SCHEMA.JOBS_TIMELINE";
    private static final String JOB_COLUMNS = """
            period_start TIME, period_slot_ms LONG, project_id TEXT, location TEXT, job_id ID, user_email TEXT,
            job_type TEXT, statement_type TEXT, reservation_id TEXT,
            job_creation_time TIME, job_start_time TIME, job_end_time TIME""";
    private static final String JOB_FACTS = """
            period_start AS time, project_id AS project, location_name(location) AS location, job_id,
            user_email AS "user", upper(coalesce(statement_type, nullif(upper(job_type), 'QUERY'))) AS type,
            reservation_id AS reservation, job_creation_time AS created, job_start_time AS started,
            job_end_time AS ended, period_slot_ms AS slot_ms""";

    /** The view's own rows: one for each job and second. */
    public static final Feed SECONDS = Feed.named("bigquery.jobs-timeline", TITLE)
            .columns(JOB_COLUMNS + ", state TEXT, parent_job_id ID")
            .marks("period_slot_ms")
            .map(Topic.SLOTS, """
                    SELECT %s, job_id || '/' || epoch(period_start)::BIGINT AS id, false AS is_minute, 1 AS seconds,
                        (upper(state) = 'PENDING')::BIGINT AS queued_seconds,
                        version_rank('succeeded', 'table', NULL::TIMESTAMP) + coalesce(period_slot_ms, 0) AS rank
                    FROM native
                    WHERE upper(statement_type) IS DISTINCT FROM 'SCRIPT'
                        AND NOT EXISTS (FROM native AS child WHERE child.parent_job_id = native.job_id
                            AND child.project_id IS NOT DISTINCT FROM native.project_id)
                    """.formatted(JOB_FACTS))
            .build("job_id", "period_start");

    /** What {@link SlotsReader} makes of them: one row for each job and minute. */
    public static final Feed MINUTES = Feed.named("bigquery.jobs-timeline-minutes", TITLE)
            .columns(JOB_COLUMNS + ", seconds LONG, queued_seconds LONG, peak_slot_ms LONG, peak_queued LONG")
            .lag(Duration.ofMinutes(15))
            .grant("roles/bigquery.resourceViewer on the project")
            .map(Topic.SLOTS, """
                    SELECT %s, job_id || '/m' || epoch(period_start)::BIGINT AS id, true AS is_minute, seconds,
                        queued_seconds, peak_slot_ms, peak_queued,
                        version_rank('succeeded', 'table', NULL::TIMESTAMP) + seconds AS rank
                    FROM native
                    """.formatted(JOB_FACTS))
            .build("job_id", "period_start");

    private JobsTimeline() {}
}
