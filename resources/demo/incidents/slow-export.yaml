# An export that always took about a minute takes twenty.
values:
  finance_export:
    - SELECT order_date, country, net_usd FROM [[marts.daily_revenue]] ORDER BY order_date, country
workloads:
  - name: finance_export
    via: {databricks: airflow, bigquery: airflow}
    user: airflow-prod
    everyMinutes: 1440
    atMinute: 335
    keep: 7
    steps:
      - {name: export_revenue, seconds: 70, scan: 0.1, sql: "{{finance_export}}"}

  - name: finance_export
    via: {databricks: airflow, bigquery: airflow}
    user: airflow-prod
    minutesAgo: 115
    steps:
      - {name: export_revenue, seconds: 1250, scan: 0.1, sql: "{{finance_export}}"}
