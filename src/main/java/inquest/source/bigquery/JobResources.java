package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;

/** Job resources, as the REST API, {@code bq show -j} and {@code bq ls -j} give them. */
public final class JobResources {
    public static final Feed FEED = Feed.named("bigquery.job-resources", "BigQuery Job resources")
            .columns("""
                    job_id ID jobReference.jobId, project TEXT jobReference.projectId,
                    location TEXT jobReference.location, user_email TEXT, state TEXT status.state state,
                    reason TEXT status.errorResult.reason errorResult.reason,
                    message TEXT status.errorResult.message errorResult.message,
                    job_type TEXT configuration.jobType, labels JSON configuration.labels,
                    dry_run BOOL configuration.dryRun, query TEXT configuration.query.query,
                    priority TEXT configuration.query.priority, parameters JSON configuration.query.queryParameters,
                    default_project TEXT configuration.query.defaultDataset.projectId,
                    default_name TEXT configuration.query.defaultDataset.datasetId,
                    copying JSON configuration.copy statistics.copy, loading JSON configuration.load statistics.load,
                    extracting JSON configuration.extract statistics.extract,
                    destination JSON statistics.query.ddlTargetTable configuration.query.destinationTable
                        configuration.copy.destinationTable configuration.load.destinationTable,
                    destination_uri TEXT configuration.extract.destinationUris[0] configuration.extract.destinationUri,
                    sources JSON statistics.query.referencedTables configuration.copy.sourceTables,
                    source JSON configuration.copy.sourceTable configuration.extract.sourceTable,
                    source_uris JSON configuration.load.sourceUris,
                    created TIME statistics.creationTime, started TIME statistics.startTime,
                    ended TIME statistics.endTime, parent_id ID statistics.parentJobId,
                    session_id ID statistics.sessionInfo.sessionId,
                    reservation TEXT statistics.reservation_id statistics.reservationUsage[0].name,
                    edition TEXT statistics.edition, statement_type TEXT statistics.query.statementType,
                    read_bytes LONG statistics.query.totalBytesProcessed statistics.totalBytesProcessed
                        statistics.extract.inputBytes statistics.load.inputFileBytes,
                    billed_bytes LONG statistics.query.totalBytesBilled, cache_hit BOOL statistics.query.cacheHit,
                    slot_ms LONG statistics.totalSlotMs statistics.query.totalSlotMs,
                    inserted_rows LONG statistics.query.dmlStats.insertedRowCount,
                    updated_rows LONG statistics.query.dmlStats.updatedRowCount,
                    deleted_rows LONG statistics.query.dmlStats.deletedRowCount,
                    output_rows LONG statistics.query.numDmlAffectedRows statistics.load.outputRows
                        statistics.copy.copiedRows,
                    output_bytes LONG statistics.load.outputBytes statistics.copy.copiedLogicalBytes,
                    plan JSON statistics.query.queryPlan, insights JSON statistics.query.performanceInsights,
                    acceleration JSON statistics.query.biEngineStatistics
                    """)
            .marks("jobReference")
            .foreign("rows", "totalRows", "jobComplete")
            .covers(Topic.QUERIES, Topic.LINEAGE)
            .map(Topic.QUERIES, JobMapping.of("api", "true", """
                    SELECT job_id AS id, project, location, parent_id, user_email AS "user", statement_type, priority,
                        coalesce(job_type, CASE
                            WHEN copying IS NOT NULL THEN 'COPY'
                            WHEN loading IS NOT NULL THEN 'LOAD'
                            WHEN extracting IS NOT NULL THEN 'EXTRACT'
                        END) AS job_type,
                        state, query, false AS is_cut, created, started, ended AS end_time,
                        reservation_name(reservation) AS compute,
                        nullif(edition, 'RESERVATION_EDITION_UNSPECIFIED') AS edition,
                        read_bytes, billed_bytes, slot_ms AS work_ms, reason AS error_code, message AS error,
                        cache_hit, dataset_name(default_project, default_name) AS default_dataset,
                        coalesce(table_names('[' || destination || ']')[1], destination_uri) AS destination,
                        coalesce(table_names(coalesce(sources, '[' || source || ']')), text_list(source_uris))
                            AS sources,
                        compact_json(labels) AS tags, json(parameters) AS parameters, session_id,
                        inserted_rows, updated_rows, deleted_rows,
                        coalesce(rows_changed(inserted_rows, updated_rows, deleted_rows), output_rows) AS written_rows,
                        output_bytes AS written_bytes, unnest(stage_columns(stages)),
                        insights_json(insights, NULL) AS insights, unnest(bi_engine_columns(acceleration))
                    FROM (SELECT *, stage_list(plan) AS stages FROM native WHERE dry_run IS NOT TRUE)
                    """))
            .build("job_id", "created");

    private JobResources() {}
}
