# Databricks pipelines, clusters, jobs and notebooks. docs/triage.md describes the format.
format: 1
rows:
  - id: pipeline-failed
    platforms: [databricks]
    symptom: A pipeline failed
    keywords: [dlt, delta live tables, lakeflow, declarative, update, flow, event log]
    errors: [has FAILED fatally, Failed to resolve flow, EVENT_LOG_REQUIRES_SHARED_COMPUTE]
    open: The pipeline's event log, then its driver log
    why: The event log names the flow that failed and holds its exception. The driver log has the rest of the trace.
    skip: The audit log, and the last event's message, which says only that the update failed.
    moves:
      - Find the first ERROR event of the failed update, and read its first exception.
      - If that is not enough, open the driver log of the update's compute at the same time.
      - Only the pipeline's owner can call event_log(), on a warehouse or a standard cluster. Others can use the
        pipeline's page or a published event log table.
    copy:
      - label: The latest errors
        text: |
          SELECT timestamp, origin.update_id, origin.flow_name, message,
                 get(error.exceptions, 0).message AS cause
          FROM event_log('<pipeline id>')
          WHERE level = 'ERROR'
          ORDER BY timestamp DESC
          LIMIT 50;
    buttons:
      - {label: Show pipeline updates, question: updates}
      - {label: Show errors and their causes, question: pipeline-errors}
      - {label: Open Pipelines, page: pipelines}
      - {label: Show failed pipeline statements, tab: queries, filter: "sender:pipeline status:failed"}

  - id: streaming-short
    platforms: [databricks]
    symptom: A streaming table is short of rows
    keywords: [missing rows, fewer, expectations, data quality, dropped records, quarantine, flow_progress, dlt]
    open: The flow_progress events of the pipeline's event log, under data_quality
    why: An expectation can drop rows while the update succeeds, and only these events count them.
    skip: The driver log and the update's status. Neither treats a dropped row as an error.
    moves:
      - Read dropped_records. If it is above zero, an expectation dropped rows; failed_records says which one.
      - failed_records also counts rows that were only warned about, and those were kept.
      - If nothing was dropped, look for a quarantine table that took the rows. Then count the source.
      - Do not filter the events by status or level. The counts also arrive while a flow is running.
    copy:
      - label: Rows written and dropped, for each event
        text: |
          SELECT timestamp, origin.update_id, origin.flow_name,
                 details:flow_progress.metrics.num_output_rows AS output_rows,
                 details:flow_progress.data_quality.dropped_records AS dropped_records,
                 details:flow_progress.data_quality.expectations AS expectations
          FROM event_log(TABLE(<catalog>.<schema>.<table>))
          WHERE event_type = 'flow_progress'
          ORDER BY timestamp DESC;
    buttons:
      - {label: Show rows out and dropped, question: flows}
      - {label: Show the expectations, question: expectations}
      - {label: Open Pipelines, page: pipelines}
      - {label: Show the tables around it, lineage: both}

  - id: cluster-start
    platforms: [databricks]
    symptom: A cluster will not start
    keywords: [init script, compute, terminated, pending, launch, boot, startup]
    errors: [INIT_SCRIPT_FAILURE, Script exit status is non-zero, BOOTSTRAP_TIMEOUT, CLOUD_PROVIDER_LAUNCH_FAILURE,
      SPARK_STARTUP_FAILURE]
    open: The cluster's event log
    why: The TERMINATING event gives the reason, and INIT_SCRIPTS_FINISHED says which script failed.
    skip: The Spark UI and query history. Spark never ran.
    moves:
      - Read the reason code. One that names the cloud provider means capacity, quota or network, not your script.
      - For INIT_SCRIPT_FAILURE, read the script's own stderr. It is in the event, and under init_scripts/ in delivered
        logs.
      - Then read the driver's stderr.
    copy:
      - label: The cluster's events
        text: databricks clusters events '<cluster id>'
    buttons:
      - {label: Show crashes and failed starts, question: cluster-trouble}
      - {label: Show clusters, question: clusters}
      - {label: Open Compute, page: compute}
      - {label: Show changes to clusters, tab: audit, filter: "service:clusters kind:create,change"}

  - id: logs-gone
    platforms: [databricks]
    symptom: The logs are gone after the cluster terminated
    keywords: [log delivery, cluster_log_conf, driver log, executor, stdout, stderr, log4j, job cluster, retention]
    open: The cluster's log delivery destination
    why: Logs outlast a cluster reliably only if delivery was set up before it started.
    skip: System tables and the audit log. They hold no driver or executor output.
    moves:
      - Try the terminated cluster's page first. It may keep the driver logs for a while.
      - Find cluster_log_conf in its settings, and look under <destination>/<cluster id>/ for driver, executor,
        init_scripts and eventlog.
      - Logs are delivered every five minutes, so the last lines before a crash may be missing.
      - If no destination is set, set one and run again. Serverless compute has no log delivery.
    copy:
      - label: The cluster's settings
        text: databricks clusters get '<cluster id>'
    buttons:
      - {label: Show clusters and where their logs go, question: clusters}
      - {label: Show stored log records, question: log-records}
      - {label: Open Compute, page: compute}

  - id: slow-spark
    platforms: [databricks]
    symptom: A Spark job is slow
    keywords: [stages, tasks, skew, straggler, shuffle, spill, memory, performance, spark ui]
    open: The Stages tab of the Spark UI
    why: The task summary of the longest stage shows which kind of slowness it is.
    skip: Query history, which leaves out all-purpose clusters, and the driver log, which has no task figures.
    moves:
      - Sort the stages by duration and open the longest.
      - A maximum task time far above the median is skew. Look for one very common key, often NULL.
      - A large shuffle read points to a join or an aggregation. Filter earlier, or broadcast the small side.
      - Spill means that tasks ran short of memory. Use more partitions or more memory for each core.
    buttons:
      - {label: Show runs that are slower than usual, question: slow-runs}
      - {label: Show stages by longest task, question: slowest-tasks}
      - {label: Show CPU and memory, question: nodes}
      - {label: "Open Compute, for the Spark UI", page: compute}
      - {label: Show warehouse and serverless spill, tab: queries, filter: spill_bytes>0, sort: -spill_bytes}

  - id: batch-failed
    platforms: [databricks]
    symptom: A batch job failed
    keywords: [run, task, workflow, nightly, scheduled, stack trace, exception, output]
    errors: [RUN_EXECUTION_ERROR, "Workload failed, see run output for details", Traceback (most recent call last)]
    open: The output of the failed task's run
    why: It holds the error and its stack trace.
    skip: The audit log and the job timeline tables. They say that the run failed, but hold no stack trace.
    moves:
      - Open the run, then the first task that failed. Later tasks may only have followed it.
      - If the task has no output, its cluster may not have started. Read the cluster's events.
      - Save what you need. A run is kept for 60 days.
    copy:
      - label: A task's error and trace
        text: databricks jobs get-run-output '<run id of the task, not of the job>'
    buttons:
      - {label: Show failed runs, question: failed-runs}
      - {label: Show failed tasks, question: failed-tasks}
      - {label: Show root causes in logs, question: root-causes}
      - {label: Open Jobs, page: jobs}
      - {label: Show failed job statements, tab: queries, filter: "job_id:* status:failed"}

  - id: green-but-wrong
    platforms: [databricks]
    symptom: A batch job is green but its data is wrong
    keywords: [succeeded, success, silent, swallowed, try, except, incomplete, stale, partial]
    open: The job's code, for a broad try/except
    why: A task succeeds unless an exception leaves it, so one that is caught and only printed hides the failure.
    skip: The run's status and its alerts. Both saw a success.
    moves:
      - Search the code for "except:" and "except Exception" with no raise after them.
      - Look for failed statements within the green run, and for printed errors in its output.
      - Compare the rows written with earlier runs.
      - Catch only the errors that you can handle, and raise the rest.
    buttons:
      - {label: Show errors in logs, question: log-errors}
      - {label: Show failed statements by run, tab: queries, filter: "job_id:* status:failed", by: [job_id, run_id]}
      - {label: Show rows written by day, tab: queries, filter: "table:{table} written_rows>0", by: [day], sort: -day}
      - {label: Open Jobs, page: jobs}

  - id: notebook-logic
    platforms: [databricks]
    symptom: A notebook runs but its logic is wrong
    keywords: [debug, debugger, breakpoint, step, pdb, variable explorer, python, databricks connect, wrong result]
    open: The notebook's debugger and Variable Explorer
    why: They stop at a line and show the values there, which no log recorded.
    skip: The Spark UI and the logs, since nothing failed. A pdb on your own machine cannot attach to the cluster.
    moves:
      - Set a breakpoint and choose Debug cell. The debugger works in Python cells only.
      - It needs serverless compute, standard access mode on Databricks Runtime (DBR) 14.3 or later, or dedicated
        access mode on 13.3 or later.
      - It cannot step into libraries or other notebooks.
      - Code in the debug console times out after 15 seconds. Use df.show() there, since display() does not work.
      - Variable Explorer updates while a cell runs only for Python on DBR 12.2 or later.
      - To use pdb or your own IDE, run the code locally through Databricks Connect.
    buttons:
      - {label: Open the workspace, page: browse}
      - {label: Show the cells that ran, tab: audit, filter: "service:notebook action:runCommand"}
