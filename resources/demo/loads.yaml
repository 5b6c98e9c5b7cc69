# How data arrives and leaves.
workloads:
  - name: ingest_orders
    via: {databricks: job, bigquery: airflow}
    user: ingest-prod
    everyMinutes: 120
    atMinute: 2
    steps:
      - {form: load, from: [landing/orders], writes: raw.orders}
      - {form: load, from: [landing/order_items], writes: raw.order_items}
      - {form: load, from: [landing/payments], writes: raw.payments}

  - name: ingest_nightly
    via: {databricks: airflow, bigquery: airflow}
    user: airflow-prod
    everyMinutes: 1440
    atMinute: 65
    steps:
      - {form: load, from: [landing/customers], writes: raw.customers}
      - {form: load, from: [landing/products], writes: raw.products}
      - {form: load, from: [landing/shipments], writes: raw.shipments}
      - {form: load, from: [landing/inventory], writes: raw.inventory}
      - {form: load, from: [landing/support_tickets], writes: raw.support_tickets}
      - {form: load, from: [landing/fx_rates], writes: raw.fx_rates}
      - {form: load, from: [landing/ad_spend], writes: raw.ad_spend}

  - name: clickstream
    via: {databricks: pipeline, bigquery: dataform}
    user: clickstream-prod
    everyMinutes: 180
    atMinute: 40
    steps:
      - form: insert
        writes: staging.stg_web_events
        scan: 0.0006
        sql: |
          SELECT event_id, session_id, customer_id, event_time, lower(event_name) AS event_name,
                 page_path, coalesce(utm.source, 'direct') AS channel, device.category AS device
          FROM [[raw.web_events]]
          WHERE event_date = DATE '{{today}}'
            AND user_agent NOT LIKE '%bot%'
          QUALIFY row_number() OVER (PARTITION BY event_id ORDER BY received_at DESC) = 1
      - form: merge
        writes: marts.fct_sessions
        detail: session_id
        scan: 0.002
        sql: |
          SELECT session_id, max(customer_id) AS customer_id, CAST(min(event_time) AS DATE) AS session_date,
                 min_by(channel, event_time) AS channel, min_by(page_path, event_time) AS landing_page,
                 max(device) AS device, count(*) AS events,
                 max(CASE WHEN event_name = 'purchase' THEN 1 ELSE 0 END) AS converted
          FROM [[staging.stg_web_events]]
          WHERE event_time >= TIMESTAMP '{{yesterday}} 00:00:00'
          GROUP BY session_id

  - name: ingest_web_events
    via: {databricks: job, bigquery: airflow}
    user: ingest-prod
    everyMinutes: 180
    atMinute: 30
    steps:
      - {form: load, from: [landing/web_events], writes: raw.web_events}

  - name: churn_scoring
    via: {databricks: job, bigquery: airflow}
    user: ml-prod
    compute: churn-scoring
    everyMinutes: 1440
    atMinute: 270
    steps:
      - form: table
        writes: ml.churn_features
        scan: 0.7
        sql: |
          SELECT v.customer_id, v.orders, v.lifetime_value, v.last_order_date,
                 count(s.session_id) AS recent_sessions, sum(s.converted) AS recent_purchases
          FROM [[marts.customer_ltv]] v
          LEFT JOIN [[marts.fct_sessions]] s
            ON s.customer_id = v.customer_id AND s.session_date >= DATE '{{last_month}}'
          GROUP BY 1, 2, 3, 4
      - form: table
        writes: ml.churn_scores
        sql: |
          SELECT customer_id, DATE '{{today}}' AS scored_on,
                 1 / (1 + exp(0.42 * recent_purchases + 0.08 * recent_sessions - 1.3)) AS churn_risk
          FROM [[ml.churn_features]]
      - {name: export_audience, form: export, from: [ml.churn_scores], writes: exports/crm_audience}

  - name: retention_cleanup
    via: {databricks: job, bigquery: job}
    user: platform-admin
    everyMinutes: 10080
    atMinute: 4500
    steps:
      - form: delete
        writes: raw.support_tickets
        from: [raw.support_tickets]
        scan: 0.01
        sql: WHERE erase_after < DATE '{{today}}'

  - name: access_review
    via: {databricks: editor, bigquery: editor}
    user: platform-admin
    everyMinutes: 4320
    atMinute: 585
    steps:
      - {form: grant, writes: "{{shared_table}}", detail: "{{analyst}}@example.com"}

  - name: customer_api
    via: {databricks: driver, bigquery: driver}
    user: crm-sync
    everyMinutes: 60
    atMinute: 25
    steps:
      - scan: 0.05
        sql: |
          SELECT customer_id, email, segment, country
          FROM [[marts.dim_customers]]
          WHERE updated_at >= TIMESTAMP '{{yesterday}} 00:00:00'
            AND marketing_opt_in
values:
  shared_table: [marts.fct_orders, marts.customer_ltv, marts.fct_sessions, ml.churn_scores]
