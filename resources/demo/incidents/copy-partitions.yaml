# BigQuery: a run of traffic_by_page looks back two weeks. Its query is quick, and the time goes on copying partitions.
workloads:
  - name: dbt_traffic
    via: {bigquery: dbt}
    user: dbt-prod
    minutesAgo: 205
    steps:
      - name: traffic_by_page
        form: table
        writes: marts.traffic_by_page__dbt_tmp
        scan: 0.01
        sql: |
          SELECT session_date, landing_page, COUNT(*) AS sessions, SUM(converted) AS purchases
          FROM [[marts.fct_sessions]]
          WHERE session_date > DATE_SUB(DATE '{{today}}', INTERVAL 14 DAY)
          GROUP BY 1, 2
      - form: copy
        repeat: 14
        seconds: 2
        from: ["marts.traffic_by_page__dbt_tmp${{partition}}"]
        writes: "marts.traffic_by_page${{partition}}"
