# Databricks job runs that send no statements. Each attempt after the first is a repair.

# Its cluster never starts.
- job: feature_refresh
  user: ml-prod
  minutesAgo: 100
  attempts:
    - - task: build
        cluster: feature-refresh
        minutes: 4
        code: CLUSTER_ERROR
        error: "Cluster 'feature-refresh' was terminated. Reason: INIT_SCRIPT_FAILURE (CLIENT_ERROR)."
      - {task: publish, minutes: 0, code: SKIPPED}

# Only the driver's log tells why.
- job: session_rollup
  user: etl-prod
  minutesAgo: 200
  attempts:
    - - {task: extract, cluster: session-rollup, minutes: 6}
      - task: rollup
        cluster: session-rollup
        minutes: 19
        code: RUN_EXECUTION_ERROR
        error: "Job aborted due to stage failure. See the driver log for the cause."

# It fails on serverless compute, and is repaired.
- job: invoice_export
  user: etl-prod
  minutesAgo: 420
  attempts:
    - - {task: prepare, minutes: 5}
      - {task: render_eu, minutes: 14}
      - task: render_us
        beside: true
        minutes: 8
        code: RUN_EXECUTION_ERROR
        error: "RuntimeError: could not load the tax rates"
        trace: |
          Traceback (most recent call last):
            File "/Workspace/jobs/invoice_export/rates.py", line 31, in load
              reply = session.get(url, timeout=60)
          TimeoutError: rates.example.com did not answer within 60 seconds

          The above exception was the direct cause of the following exception:

          Traceback (most recent call last):
            File "/Workspace/jobs/invoice_export/render_us", line 12, in <module>
              rates = load("US")
            File "/Workspace/jobs/invoice_export/rates.py", line 33, in load
              raise RuntimeError("could not load the tax rates") from error
          RuntimeError: could not load the tax rates
      - {task: send, minutes: 0, code: SKIPPED}
    - - {task: render_us, minutes: 12}
      - {task: send, minutes: 3}
