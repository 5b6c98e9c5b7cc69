package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * BigQuery's Cloud Audit Log entries, from Cloud Logging ({@code protoPayload}) or a sink table
 * ({@code protopayload_auditlog}), in the new layout ({@code metadata}) or the old ({@code serviceData}). Every entry
 * is an event; one that carries a job also describes that job.
 */
public final class AuditLog {
    private static final String NEW_JOBS = """
            SELECT split_part(job.jobName, '/', 4) AS id, split_part(job.jobName, '/', 2) AS project,
                location, nullif(split_part(job.jobStats.parentJobName, '/', 4), '') AS parent_id, principal AS "user",
                CASE job.jobConfig.type WHEN 'IMPORT' THEN 'LOAD' WHEN 'EXPORT' THEN 'EXTRACT'
                    ELSE job.jobConfig.type END AS job_type,
                job.jobConfig.queryConfig.statementType AS statement_type,
                replace(job.jobConfig.queryConfig.priority, 'QUERY_', '') AS priority, job.jobStatus.jobState AS state,
                job.jobConfig.queryConfig.query AS query, job.jobConfig.queryConfig.queryTruncated AS is_cut,
                coalesce(inner_time(job.jobStats.createTime), timestamp) AS created,
                inner_time(job.jobStats.startTime) AS started, inner_time(job.jobStats.endTime) AS end_time,
                reservation_name(coalesce(job.jobStats.reservation, job.jobStats.reservationUsage[1].name)) AS compute,
                inner_long(coalesce(job.jobStats.queryStats.totalProcessedBytes,
                    job.jobStats.extractStats.totalInputBytes)) AS read_bytes,
                inner_long(job.jobStats.queryStats.totalBilledBytes) AS billed_bytes,
                inner_long(job.jobStats.totalSlotMs) AS work_ms,
                inner_long(job.jobStats.queryStats.outputRowCount) AS produced_rows,
                inner_long(job.jobStats.loadStats.totalOutputBytes) AS written_bytes,
                rpc_reason(job.jobStatus.errorResult.code) AS error_code, job.jobStatus.errorResult.message AS error,
                job.jobStats.queryStats.cacheHit AS cache_hit,
                coalesce(resource_name(coalesce(job.jobConfig.queryConfig.destinationTable,
                    job.jobConfig.tableCopyConfig.destinationTable, job.jobConfig.loadConfig.destinationTable)),
                    job.jobConfig.extractConfig.destinationUris[1]) AS destination,
                nullif(list_sort([resource_name(name) FOR name IN coalesce(job.jobStats.queryStats.referencedTables,
                    job.jobConfig.tableCopyConfig.sourceTables, job.jobConfig.loadConfig.sourceUris,
                    [job.jobConfig.extractConfig.sourceTable]) IF name IS NOT NULL]), []) AS sources,
                nullif(list_sort([resource_name(name) FOR name IN job.jobStats.queryStats.referencedViews]), [])
                    AS views,
                resource_name(nullif(job.jobConfig.queryConfig.defaultDataset, '')) AS default_dataset,
                compact_json(job.jobConfig.labels) AS tags
            FROM (SELECT *, json_transform(coalesce(metadata -> '$.jobChange.job', metadata -> '$.jobInsertion.job'), '{
                "jobName": "VARCHAR",
                "jobConfig": {"type": "VARCHAR", "labels": "JSON",
                    "queryConfig": {"query": "VARCHAR", "queryTruncated": "BOOLEAN", "destinationTable": "VARCHAR",
                        "priority": "VARCHAR", "statementType": "VARCHAR", "defaultDataset": "VARCHAR"},
                    "tableCopyConfig": {"sourceTables": ["VARCHAR"], "destinationTable": "VARCHAR"},
                    "loadConfig": {"sourceUris": ["VARCHAR"], "destinationTable": "VARCHAR"},
                    "extractConfig": {"sourceTable": "VARCHAR", "destinationUris": ["VARCHAR"]}},
                "jobStatus": {"jobState": "VARCHAR", "errorResult": {"code": "VARCHAR", "message": "VARCHAR"}},
                "jobStats": {"createTime": "VARCHAR", "startTime": "VARCHAR", "endTime": "VARCHAR",
                    "parentJobName": "VARCHAR", "totalSlotMs": "VARCHAR", "reservation": "VARCHAR",
                    "reservationUsage": [{"name": "VARCHAR"}],
                    "loadStats": {"totalOutputBytes": "VARCHAR"}, "extractStats": {"totalInputBytes": "VARCHAR"},
                    "queryStats": {"totalProcessedBytes": "VARCHAR", "totalBilledBytes": "VARCHAR",
                        "outputRowCount": "VARCHAR", "cacheHit": "BOOLEAN", "referencedTables": ["VARCHAR"],
                        "referencedViews": ["VARCHAR"]}}}') AS job FROM native)
            WHERE split_part(job.jobName, '/', 4) <> ''
            """;

    private static final String OLD_JOBS = """
            SELECT job.jobName.jobId AS id, job.jobName.projectId AS project, job.jobName.location AS location,
                principal AS "user",
                CASE
                    WHEN config.tableCopy.destinationTable IS NOT NULL THEN 'COPY'
                    WHEN config.load.destinationTable IS NOT NULL THEN 'LOAD'
                    WHEN config.extract.sourceTable IS NOT NULL THEN 'EXTRACT'
                END AS job_type,
                config.query.statementType AS statement_type,
                replace(config.query.queryPriority, 'QUERY_', '') AS priority, job.jobStatus.state AS state,
                config.query.query AS query, strlen(config.query.query) >= 50000 AS is_cut,
                coalesce(inner_time(stats.createTime), timestamp) AS created, inner_time(stats.startTime) AS started,
                inner_time(stats.endTime) AS end_time,
                reservation_name(coalesce(stats.reservation, stats.reservationUsage[1].name)) AS compute,
                inner_long(stats.totalProcessedBytes) AS read_bytes, inner_long(stats.totalBilledBytes) AS billed_bytes,
                inner_long(stats.totalSlotMs) AS work_ms, inner_long(stats.queryOutputRowCount) AS produced_rows,
                inner_long(stats.totalLoadOutputBytes) AS written_bytes,
                rpc_reason(job.jobStatus.error.code) AS error_code, job.jobStatus.error.message AS error,
                coalesce(table_names('[' || coalesce(config.query.destinationTable, config.tableCopy.destinationTable,
                    config.load.destinationTable) || ']')[1], config.extract.destinationUris[1]) AS destination,
                coalesce(table_names(stats.referencedTables), table_names(config.tableCopy.sourceTables),
                    table_names('[' || config.extract.sourceTable || ']'), text_list(config.load.sourceUris))
                    AS sources,
                table_names(stats.referencedViews) AS views,
                dataset_name(config.query.defaultDataset.projectId, config.query.defaultDataset.datasetId)
                    AS default_dataset,
                labels_json(config.labels) AS tags
            FROM (SELECT *, job.jobConfiguration AS config, job.jobStatistics AS stats
                FROM (SELECT *, json_transform(old_job(service_data), '{
                    "jobName": {"projectId": "VARCHAR", "jobId": "VARCHAR", "location": "VARCHAR"},
                    "jobConfiguration": {"labels": "VARCHAR", "dryRun": "BOOLEAN",
                        "query": {"query": "VARCHAR", "destinationTable": "VARCHAR", "statementType": "VARCHAR",
                            "queryPriority": "VARCHAR",
                            "defaultDataset": {"projectId": "VARCHAR", "datasetId": "VARCHAR"}},
                        "tableCopy": {"sourceTables": "VARCHAR", "destinationTable": "VARCHAR"},
                        "load": {"sourceUris": "VARCHAR", "destinationTable": "VARCHAR"},
                        "extract": {"sourceTable": "VARCHAR", "destinationUris": ["VARCHAR"]}},
                    "jobStatus": {"state": "VARCHAR", "error": {"code": "VARCHAR", "message": "VARCHAR"}},
                    "jobStatistics": {"createTime": "VARCHAR", "startTime": "VARCHAR", "endTime": "VARCHAR",
                        "totalProcessedBytes": "VARCHAR", "totalBilledBytes": "VARCHAR", "totalSlotMs": "VARCHAR",
                        "reservation": "VARCHAR", "reservationUsage": [{"name": "VARCHAR"}],
                        "referencedTables": "VARCHAR", "referencedViews": "VARCHAR",
                        "queryOutputRowCount": "VARCHAR", "totalLoadOutputBytes": "VARCHAR"}}') AS job FROM native))
            WHERE job.jobName.jobId IS NOT NULL AND config.dryRun IS NOT TRUE
            """;

    private static final String EVENTS = """
            SELECT 'bigquery' AS platform, insertId AS id, timestamp AS time,
                coalesce(project, nullif(split_part(logName, '/', 2), '')) AS project, location,
                coalesce(impersonator, principal) AS "user", if(impersonator IS NULL, NULL, principal) AS run_as,
                service, coalesce(event, method) AS action, method,
                -- A denied job is logged under its own name; the table is among the permissions checked.
                resource_name(coalesce(CASE WHEN status_code = 7 THEN [asked.resource FOR asked IN json_transform(
                    authorization_info, '[{"resource": "VARCHAR", "granted": "BOOLEAN"}]')
                    IF asked.granted IS NOT TRUE AND contains(asked.resource, '/datasets/')][1] END, resource)) AS object,
                CASE
                    WHEN event LIKE 'rowAccessPolicy%' THEN 'grant'
                    WHEN event LIKE '%Deletion' AND event <> 'jobDeletion'
                        OR regexp_matches(method, '(?i)(Delete(Table|Dataset)|(table|dataset)service\\.delete)$')
                        THEN 'drop'
                    WHEN json_exists(detail, '$.bindingDeltas') OR json_exists(detail, '$.accessChanges')
                        OR method ILIKE '%SetIamPolicy' THEN 'grant'
                    WHEN event LIKE '%DataRead' OR method ILIKE '%tabledataservice.list' THEN 'read'
                    WHEN event LIKE '%DataChange' THEN 'write'
                    -- What a job does to a table is logged with the job's method.
                    WHEN coalesce(event LIKE 'job%', method ILIKE '%jobservice.%') THEN 'job'
                    WHEN event LIKE '%Creation' OR regexp_matches(method, '(?i)(Insert(Table|Dataset)|\\.insert)$')
                        THEN 'create'
                    WHEN event LIKE '%Change' OR regexp_matches(method, '(?i)\\.(update|patch)[a-z]*$') THEN 'change'
                    ELSE 'other'
                END AS kind,
                CASE
                    WHEN status_code IN (7, 16, 401, 403) THEN 'denied'
                    WHEN status_code <> 0 THEN 'failed'
                    -- A flat export that left the status out says nothing about it.
                    WHEN coalesce(metadata, service_data, status, authorization_info) IS NOT NULL OR status_code = 0
                        THEN 'succeeded'
                END AS status,
                nullif(status_code, 0) AS status_code, status_message AS error, ip, user_agent,
                coalesce(nullif(split_part(coalesce(detail ->> '$.jobName', detail ->> '$.job.jobName'), '/', 4), ''),
                    old_job(service_data) ->> '$.jobName.jobId') AS statement_id,
                coalesce(detail ->> '$.job.jobConfig.queryConfig.query',
                    old_job(service_data) ->> '$.jobConfiguration.query.query') AS text,
                text_state(text, (detail ->> '$.job.jobConfig.queryConfig.queryTruncated') = 'true') AS text_state,
                compact_json(coalesce(detail, service_data)) AS parameters,
                version_rank('succeeded', 'log', timestamp) AS rank
            FROM (SELECT *, metadata -> event AS detail
                FROM (SELECT *, [name FOR name IN json_keys(metadata)
                    IF regexp_matches(name, '(Insertion|Change|Creation|Deletion|Read)$')][1] AS event FROM native))
            """;

    public static final Feed FEED = Feed.named("bigquery.audit-log", "BigQuery audit log")
            .columns("""
                    insertId TEXT, timestamp TIME, logName TEXT, project TEXT resource.labels.project_id,
                    location TEXT resource.labels.location,
                    metadata JSON protoPayload.metadata protopayload_auditlog.metadataJson,
                    service_data JSON protoPayload.serviceData protopayload_auditlog.servicedata_v1_bigquery
                        protopayload_auditlog.servicedata_v1_iam
                    """)
            .columns(inPayload("service TEXT", "serviceName"))
            .columns(inPayload("method TEXT", "methodName"))
            .columns(inPayload("resource TEXT", "resourceName"))
            .columns(inPayload(
                    "principal TEXT", "authenticationInfo.principalEmail", "authenticationInfo.principalSubject"))
            .columns(inPayload(
                    "impersonator TEXT",
                    "authenticationInfo.serviceAccountDelegationInfo[0].firstPartyPrincipal.principalEmail"))
            .columns(inPayload("authorization_info JSON", "authorizationInfo"))
            .columns(inPayload("ip TEXT", "requestMetadata.callerIp"))
            .columns(inPayload("user_agent TEXT", "requestMetadata.callerSuppliedUserAgent"))
            .columns(inPayload("status JSON", "status"))
            .columns(inPayload("status_code LONG", "status.code"))
            .columns(inPayload("status_message TEXT", "status.message"))
            .marks("protoPayload", "protopayload_auditlog")
            .lag(Duration.ofMinutes(15))
            .grant("roles/logging.privateLogViewer on the project")
            .covers(Topic.AUDIT)
            .map(Topic.AUDIT, EVENTS)
            .map(Topic.QUERIES, JobMapping.of("log", "true", "(" + NEW_JOBS + ") UNION ALL BY NAME (" + OLD_JOBS + ")"))
            .build("insertId", "timestamp");

    private AuditLog() {}

    private static String inPayload(String column, String... paths) {
        return Stream.of(paths)
                .map(path -> " protoPayload." + path + " protopayload_auditlog." + path)
                .collect(Collectors.joining("", column, ""));
    }
}
