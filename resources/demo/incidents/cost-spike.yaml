# Databricks: one run of a job holds a very large cluster for nearly three hours.
# BigQuery: a notebook reads all of the largest table every ten minutes, on demand, and has not stopped.
compute:
  attribution-search-xl:
    {kind: job_cluster, name: attribution search (96 workers), owner: scientist-03, sku: PREMIUM_JOBS_COMPUTE,
      dbusPerHour: 1150, idleMinutes: 1}
workloads:
  - name: attribution_search
    via: {databricks: job}
    user: scientist-03
    compute: attribution-search-xl
    minutesAgo: 520
    steps:
      - name: score_paths
        repeat: 4
        seconds: 2400
        scan: 1
        sql: |
          SELECT earlier.channel, later.channel AS next_channel, count(*) AS paths,
                 avg(CASE WHEN later.event_name = 'purchase' THEN 1 ELSE 0 END) AS conversion
          FROM [[staging.stg_web_events]] earlier
          JOIN [[staging.stg_web_events]] later
            ON later.customer_id = earlier.customer_id AND later.event_time > earlier.event_time
          WHERE earlier.event_time < to_date('{{partition}}', 'yyyyMMdd')
          GROUP BY 1, 2

  - name: bot_hunt
    via: {bigquery: notebook}
    user: scientist-03
    minutesAgo: 154
    everyMinutes: 10
    times: 16
    steps:
      - seconds: 420
        scan: 1
        sql: |
          SELECT user_agent, page_path, COUNT(*) AS hits, COUNT(DISTINCT session_id) AS sessions
          FROM [[raw.web_events]]
          WHERE REGEXP_CONTAINS(LOWER(user_agent), r'bot|crawl|spider')
          GROUP BY 1, 2
          HAVING hits > 100
