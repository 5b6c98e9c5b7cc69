package inquest.source.logs;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** Delivered logs and Spark's event logs. No table holds them, so their native rows are those of their parsers. */
public final class LogFeeds {
    private static final Duration DELIVERY = Duration.ofMinutes(5);
    private static final String GRANT =
            "READ VOLUME on the volume of the logs, with USE CATALOG and USE SCHEMA above it";

    public static final Feed RECORDS = Feed.named("databricks.logs", "Driver, executor and init-script logs")
            .columns("""
                    id TEXT, time TIME, near_time TIME, level TEXT, message TEXT, root_cause TEXT, cluster_id TEXT,
                    origin TEXT, log TEXT, part TEXT, file TEXT, line LONG, is_cut BOOL, is_unfinished BOOL,
                    wholeness LONG""")
            .lag(DELIVERY)
            .grant(GRANT)
            .map(Topic.LOGS, """
                    SELECT id, time, near_time, level, message, root_cause, cluster_id, origin, log, part, file, line,
                        is_cut, is_unfinished, wholeness AS rank,
                        nullif(regexp_extract(message, '^([A-Z][\\w$.]{2,100}): ', 1), '') AS logger
                    FROM native""")
            .build("id", "time");

    public static final Feed EVENTS = Feed.named("databricks.spark_events", "Spark event log")
            .columns("""
                    kind TEXT, context TEXT, stage_id LONG, attempt LONG, time TIME, end_time TIME, application TEXT,
                    application_name TEXT, cluster_id TEXT, name TEXT, description TEXT, job_id TEXT, run_id TEXT,
                    planned_tasks LONG, failure TEXT, is_submitted BOOL, is_completed BOOL, task_id LONG,
                    task_index LONG, executor TEXT, reason TEXT, is_speculative BOOL, run_ms LONG, gc_ms LONG,
                    input_bytes LONG, output_bytes LONG, remote_bytes LONG, local_bytes LONG, shuffle_bytes LONG,
                    memory_spill_bytes LONG, spill_bytes LONG""")
            .lag(DELIVERY)
            .grant(GRANT)
            .map(Topic.STAGES, """
                    SELECT concat_ws('/', context, stage_id, attempt) AS id, context, stage_id, attempt, time, end_time,
                        application, application_name, cluster_id, name, description, job_id, run_id, planned_tasks,
                        failure AS error,
                        CASE WHEN regexp_matches(failure, '^Job \\d+ cancelled') THEN 'canceled'
                             WHEN failure IS NOT NULL THEN 'failed' WHEN is_completed THEN 'succeeded'
                             WHEN is_submitted THEN 'running' END AS status,
                        CASE WHEN is_completed THEN 2 WHEN is_submitted THEN 1 ELSE 0 END AS rank
                    FROM native WHERE kind = 'stage'""")
            .map(Topic.SPARK_TASKS, """
                    SELECT concat_ws('/', context, task_id, stage_id, attempt) AS id,
                        concat_ws('/', context, stage_id, attempt) AS stage, task_id, task_index, time, end_time,
                        executor, is_speculative, run_ms, gc_ms, input_bytes, output_bytes,
                        remote_bytes + local_bytes AS shuffle_read_bytes, shuffle_bytes AS shuffle_write_bytes,
                        memory_spill_bytes, spill_bytes, failure AS error,
                        CASE WHEN reason = 'Success' THEN 'succeeded'
                             WHEN reason IN ('TaskKilled', 'TaskCommitDenied') THEN 'canceled' ELSE 'failed' END AS status,
                        0 AS rank
                    FROM native WHERE kind = 'task'""")
            .covers(Topic.STAGES)
            .build("context", "time");

    private LogFeeds() {}
}
