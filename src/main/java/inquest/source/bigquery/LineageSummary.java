package inquest.source.bigquery;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Reads the lineage of one project and region as daily totals, far further back than its jobs are fetched.
 *
 * <p>BigQuery groups jobs by their destination and their whole list of sources. Names are folded only in the store,
 * and a job that reads many shards of one table still counts once.
 */
public final class LineageSummary extends RegionalReader {
    public static final Feed FEED = Feed.named("bigquery.lineage-summary", "Lineage from INFORMATION_SCHEMA.JOBS")
            .columns("""
                    project_id TEXT, location TEXT, sources JSON, destination TEXT, is_view BOOL, uses LONG,
                    first_time TIME, last_time TIME, last_user TEXT, last_job ID
                    """)
            // A job counts once it has succeeded, which can be this long after its creation.
            .lag(Duration.ofHours(6))
            .grant(JobsView.FEED.grant())
            .map(Topic.LINEAGE, """
                    SELECT 'bigquery' AS platform,
                        'day-' || md5(to_json([project_id, location, day::VARCHAR, source, target])) AS id,
                        project_id AS project, source, if(source IS NULL, NULL, 'table') AS source_kind, target,
                        CASE WHEN target IS NOT NULL THEN if(bool_or(is_view), 'view', 'table') END AS target_kind,
                        true AS direct, min(first_time) AS first_time, max(last_time) AS time, sum(uses) AS uses,
                        arg_max_null(last_user, (last_time, last_job)) AS "user",
                        arg_max(last_job, (last_time, last_job)) AS statement_id,
                        version_rank('succeeded', 'table', max(last_time)) + sum(uses) AS rank
                    FROM (SELECT *, last_time::DATE AS day, unnest(coalesce(nullif(list_distinct(
                            [name FOR name IN folded IF name IS DISTINCT FROM target]), []), [NULL])) AS source
                        FROM (SELECT *, fold_table(destination) AS target,
                            [fold_table(name) FOR name IN table_names(sources)] AS folded FROM native))
                    WHERE coalesce(source, target) IS NOT NULL
                    GROUP BY project_id, location, day, source, target
                    """)
            .build("last_job", "last_time");

    private static final Duration REACH = Duration.ofDays(90);

    /** The result of a plain SELECT gets a table of its own, which would make every such job a group. */
    private static final String GROUPS = """
            SELECT project_id, @location AS location, sources, destination, is_view, COUNT(*) AS uses,
              MIN(creation_time) AS first_time, MAX(creation_time) AS last_time,
              ARRAY_AGG(STRUCT(user_email, job_id) ORDER BY creation_time DESC, job_id DESC LIMIT 1)[OFFSET(0)] AS latest
            FROM (
              SELECT project_id, creation_time, user_email, job_id, DATE(creation_time, 'UTC') AS created_on,
                TO_JSON_STRING(referenced_tables) AS sources,
                IF(statement_type = 'SELECT' AND STARTS_WITH(destination_table.dataset_id, '_')
                    AND STARTS_WITH(destination_table.table_id, 'anon'), NULL,
                  CONCAT(destination_table.project_id, '.', destination_table.dataset_id, '.',
                    destination_table.table_id)) AS destination,
                ENDS_WITH(statement_type, '_VIEW') AS is_view
              %s
                AND state = 'DONE' AND error_result.reason IS NULL AND NOT STARTS_WITH(job_id, '%s')
                AND NOT REGEXP_CONTAINS(IFNULL(statement_type, ''), r'%s'))
            GROUP BY project_id, created_on, sources, destination, is_view""";

    LineageSummary(RegionalJobs jobs) {
        super(jobs);
    }

    @Override
    public Feed feed() {
        return FEED;
    }

    @Override
    public boolean isDailySummary() {
        return true;
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        Instant end = asked.before(now).to();
        Instant start = Collections.min(List.of(asked.from(), end.minus(REACH)));
        return new TimeWindow(start.truncatedTo(ChronoUnit.DAYS), end).after(RegionalJobs.keptSince(now));
    }

    @Override
    public Optional<FeedReader> fallback() {
        return jobs.fallback().map(LineageSummary::new);
    }

    /** The view's notes are given by its {@link JobsReader}. */
    @Override
    public List<String> probe(Work work) {
        jobs.probe(work);
        return List.of();
    }

    @Override
    String sql(Work work) {
        return """
                SELECT project_id, location, NULLIF(sources, 'null') AS sources, destination, is_view, uses,
                  UNIX_MICROS(first_time) AS first_time, UNIX_MICROS(last_time) AS last_time,
                  latest.user_email AS last_user, latest.job_id AS last_job
                FROM (%s)""".formatted(GROUPS.formatted(jobs.fromWindow(), QueryRunner.JOB_PREFIX, JobsView.MOVES_NO_DATA));
    }
}
