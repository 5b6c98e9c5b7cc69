package inquest.source.bigquery;

import inquest.model.Work;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has BigQuery sum up the seconds of JOBS_TIMELINE into a row for each job and minute. */
final class SlotsReader extends TimelineReader {
    /** The view is partitioned by the jobs' creation, and no job but a continuous query runs for longer. */
    private static final int LONGEST_JOB_HOURS = 48;

    private static final String MINUTES = """
            FROM (
              SELECT minute AS period_start, project_id, job_id, MAX(user_email) AS user_email,
                MAX(job_type) AS job_type, MAX(statement_type) AS statement_type, MAX(reservation_id) AS reservation_id,
                MAX(job_creation_time) AS job_creation_time, MAX(job_start_time) AS job_start_time,
                MAX(job_end_time) AS job_end_time, SUM(period_slot_ms) AS period_slot_ms, COUNT(*) AS seconds,
                COUNTIF(state = 'PENDING') AS queued_seconds, MAX(pool_slot_ms) AS peak_slot_ms,
                MAX(pool_queued) AS peak_queued
              FROM (
                SELECT TIMESTAMP_TRUNC(period_start, MINUTE, 'UTC') AS minute, project_id, job_id, user_email, job_type,
                  statement_type, reservation_id, job_creation_time, job_start_time, job_end_time, period_slot_ms, state,
                  SUM(period_slot_ms) OVER pool AS pool_slot_ms, COUNTIF(state = 'PENDING') OVER pool AS pool_queued
                FROM %s
                WHERE %s
                  AND job_creation_time >= TIMESTAMP_SUB(@from_time, INTERVAL %s HOUR)
                  AND job_creation_time < TIMESTAMP_ADD(@to_time, INTERVAL 1 SECOND)
                  AND IFNULL(statement_type, '') <> 'SCRIPT'
                WINDOW pool AS (PARTITION BY period_start, project_id, reservation_id))
              GROUP BY minute, project_id, job_id)""";

    SlotsReader(Region region) {
        super(region, JobsTimeline.MINUTES, "JOBS_TIMELINE_BY_PROJECT");
    }

    @Override
    Map<String, String> computed(Work work) {
        return Stream.of("seconds", "queued_seconds", "peak_slot_ms", "peak_queued")
                .collect(Collectors.toMap(name -> name, name -> name));
    }

    @Override
    String fromWindow() {
        return MINUTES.formatted(view(), RemoteQuery.inWindow("period_start"), LONGEST_JOB_HOURS);
    }
}
