# BigQuery. docs/triage.md describes the format.
format: 1
rows:
  - id: bill-jumped
    platforms: [bigquery]
    symptom: The BigQuery bill jumped
    keywords: [cost, spend, spike, expensive, billing, bytes billed, on demand, invoice]
    open: The billing report by SKU, then the jobs by bytes billed
    why: The SKU tells queries from reservations and storage. For queries, the jobs name the user and the SQL.
    skip: Durations. On demand you pay for bytes, however long a job takes.
    moves:
      - Find the day of the rise. Google's billing days are in Pacific time, and the data is about a day late.
      - Group the jobs by fingerprint and by user. Look for a statement that is new, runs more often, or lost its
        partition filter.
      - In your own SQL, leave out SCRIPT jobs. They repeat the bytes of their children.
      - Under a reservation you pay for the slots allocated, so look at autoscaling and slot time, not bytes.
      - A cancelled job can cost its full price. Row-level security hides a job's bytes, though it is billed.
    buttons:
      - {label: Show cost by user, question: cost-by-user}
      - {label: Show cost by statement, question: cost-by-fingerprint}
      - {label: Show the estimate beside the bill, question: daily-spend}
      - {label: Open Cloud Billing, page: "billing?project={project}"}

  - id: vertex-bill
    platforms: [bigquery]
    symptom: The Vertex AI bill is unexplained
    keywords: [gemini, embedding, tokens, llm, model, cost, ML.GENERATE_EMBEDDING, ML.GENERATE_TEXT, AI.GENERATE]
    open: The jobs whose SQL calls an AI or ML function
    why: These functions call Vertex AI for each row. That is billed under Vertex AI, now also named Gemini Enterprise
      Agent Platform, and not under BigQuery.
    skip: Bytes billed and slot time. JOBS has no token counts, so a costly job can look cheap.
    moves:
      - Find the statements that call these functions, and see how often they run.
      - Suspect one that changes no rows. A filter may be applied after the model was called for every row.
      - Match jobs to charges with the billing label bigquery_job_id_prefix.
      - Compare their times with the metric aiplatform.googleapis.com/publisher/online_serving/token_count. It mixes
        all callers in the project, so a match is evidence and not proof.
      - Write the filtered rows to a temp table first, and call the model on that.
    copy:
      - label: Charges by job
        text: |
          SELECT label.value AS job_id_prefix, currency, SUM(cost) AS cost_before_credits
          FROM `<billing export table>`, UNNEST(labels) AS label
          WHERE label.key = 'bigquery_job_id_prefix'
            AND usage_start_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL 14 DAY)
          GROUP BY 1, 2
          ORDER BY 3 DESC;
    buttons:
      - {label: Show statements that call a model, question: remote-model-calls}
      - {label: Show tokens against rows, question: tokens-against-rows}
      - {label: Show what was billed, question: billed-skus}
      - {label: Open Metrics Explorer, page: "monitoring/metrics-explorer?project={project}"}

  - id: dbt-copy-partitions
    platforms: [bigquery]
    symptom: A dbt incremental model is slow though its queries are fast
    keywords: [copy_partitions, insert_overwrite, copy jobs, partitions, __dbt_tmp]
    open: The COPY jobs that follow the model's query
    why: With copy_partitions, dbt copies each partition from its temp table to the target, one job after another.
    skip: The query plan, and any search by SQL or dbt label. These COPY jobs have no SQL and no labels.
    moves:
      - Count the COPY jobs for the model's table, and see how long they take from first to last.
      - Rewrite fewer partitions in each run, or use coarser ones.
      - Or switch copy_partitions off. One statement then does the work, but it is billed and copies are free.
      - In your own SQL, note that statement_type != 'SCRIPT' hides COPY jobs, whose type is NULL.
    buttons:
      - {label: Show bursts of partition copies, question: partition-copies}
      - {label: Show COPY jobs for a table, tab: queries, filter: "type:COPY table:{table}"}
      - {label: Show COPY jobs by hour, tab: queries, filter: "type:COPY", by: [hour, user]}

  - id: slot-queueing
    platforms: [bigquery]
    symptom: Jobs are slow or queueing for slots
    keywords: [queued, pending, waiting, contention, reservation, capacity, concurrency, autoscale, stuck]
    open: The jobs by time queued, then the heaviest jobs of the same minutes
    why: A job that waits is usually the victim. The cause is whatever held the slots.
    skip: The SQL of the job that waited, if it ran as fast as usual once it started.
    moves:
      - Check the slow job for queued time, and for a slot contention insight on its stages.
      - Narrow the window to those minutes and sort by slot time. Other projects may share the reservation.
      - Cancel or reschedule the heavy job, give it its own reservation, or raise the autoscale limit.
    buttons:
      - {label: Show what queued, tab: queries, filter: queued_ms>10s, sort: -queued_ms}
      - {label: Show slot use, question: slots-over-time}
      - {label: Show the heaviest jobs, tab: queries, filter: "-type:SCRIPT", sort: -work_ms}
      - {label: Show what is running, tab: queries, filter: "status:running,queued"}

  - id: quota
    platforms: [bigquery]
    symptom: A job hits a quota or rate limit
    keywords: [limit, throttled, too many, "429"]
    errors: [quotaExceeded, rateLimitExceeded, jobRateLimitExceeded, Quota exceeded, Exceeded rate limits,
      Query exceeded limit for bytes billed]
    open: The failed job's error
    why: It names the limit, and whether that applies to a table, a user or the project.
    skip: IAM. These errors come with HTTP 403, but no permission is missing.
    moves:
      - A rate limit clears quickly. Retry with growing pauses, and combine small writes to one table.
      - A quota lasts longer. Find who used it up, then cut that work or ask for more.
      - A limit on bytes billed is the job's own maximumBytesBilled setting.
    buttons:
      - label: Show jobs that hit a limit
        tab: queries
        filter: error_code:quotaExceeded,*LimitExceeded
      - {label: Show jobs by user and type, tab: queries, by: [user, type]}
      - {label: Open Quotas, page: "iam-admin/quotas?project={project}"}

  - id: resources-exceeded
    platforms: [bigquery]
    symptom: A query fails with resourcesExceeded
    keywords: [out of memory, oom, shuffle, spill, skew, too complex]
    errors: [resourcesExceeded, Resources exceeded during query execution, responseTooLarge, Response too large]
    open: The job's stages and insights
    why: They show the stage where rows multiplied, or piled up on one worker.
    skip: Quotas and a plain retry. The shape of the query is the cause.
    moves:
      - Look for an ORDER BY with no LIMIT, or a window function with no PARTITION BY.
      - Look for a join that writes far more rows than it reads, or for one very common key.
      - If the error says that the query is too complex, move nested views and CTEs into temp tables.
    buttons:
      - {label: Show these failures, tab: queries, filter: "error_code:resourcesExceeded,responseTooLarge"}
      - {label: Show jobs that spilled, tab: queries, filter: spill_bytes>0, sort: -spill_bytes}

  - id: access-denied
    platforms: [bigquery]
    symptom: A job fails with accessDenied
    keywords: [permission, iam, role, grant, revoke, forbidden, service account, "403"]
    errors: [accessDenied, Access Denied, User does not have permission, PERMISSION_DENIED]
    open: The failed job's error, then the grant changes in the audit log
    why: The error names the resource, the job names the identity, and the audit log shows who changed its access.
    skip: Your own roles, if a service account ran the job.
    moves:
      - Check the name first. A table that does not exist can give the same error.
      - A query needs bigquery.jobs.create on the project that runs it, and read access to every table.
      - Look for a grant change before the first denial. Roles on the project are changed outside BigQuery's log, so
        check IAM too.
    buttons:
      - {label: Show denied jobs, tab: queries, filter: "error_code:accessDenied"}
      - {label: Show grant changes, tab: audit, filter: "kind:grant"}
      - {label: Open IAM, page: "iam-admin/iam?project={project}"}

  - id: no-jobs
    platforms: [bigquery]
    symptom: No jobs are visible
    keywords: [empty history, missing jobs, region, location, permission, information_schema.jobs]
    errors: [User does not have the required permissions ('bigquery.jobs.listAll', bigquery.jobs.listAll,
      INFORMATION_SCHEMA.JOBS was not found in location]
    open: Coverage, for the regions and projects that were read
    why: JOBS answers for one region of one project, and other people's jobs need a permission.
    skip: A wider time window. The wrong region is empty for any window.
    moves:
      - Check the region. region-us does not include us-central1, nor region-eu any europe region.
      - Check the project. A job is listed where it ran, which may not be where its tables are.
      - If you see only your own jobs, ask for roles/bigquery.resourceViewer, which has bigquery.jobs.listAll.
      - Jobs are kept for 180 days.
    copy:
      - label: Count a region's jobs
        text: |
          SELECT COUNT(*) AS jobs, COUNT(DISTINCT user_email) AS users
          FROM `<project>`.`region-<region>`.INFORMATION_SCHEMA.JOBS
          WHERE creation_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL 1 DAY);
    buttons:
      - {label: Show what was fetched, tab: coverage}
      - {label: Show jobs by project and region, tab: queries, by: [project, location]}
