# How BigQuery spells things, and what runs only there.
values:
  catalog: [example-shop]
  bucket: ["gs://example-shop/"]
  quote: ["`"]
  read_accident: [canceled, resources]
  write_accident: [rate_limit]
  table_type: [BASE TABLE]
  read_privileges: [roles/bigquery.dataViewer]
  write_privileges: [roles/bigquery.dataEditor]
  email_mask: [projects/example-shop/locations/us/taxonomies/1000000000000000001/policyTags/2000000000000000001]
  pay_mask: [projects/example-shop/locations/us/taxonomies/1000000000000000001/policyTags/2000000000000000002]
  payroll_filter: ["own_country: country = 'US'"]
catalog:
  app_analytics:
    owner: group:data-platform
    comment: Events of the mobile app, one shard a day
    readers: [group:data-engineers, dbt-prod]
    writers: [airflow-prod]
  raw.product_reviews: {readers: [ml-prod]}
  raw.help_articles: {readers: [ml-prod]}
  marts.traffic_by_page: {partition: session_date}
  marts.traffic_by_page__dbt_tmp: {partition: session_date}
forms:
  select: {type: SELECT, effect: none, sql: "{{body}}"}
  script: {type: SCRIPT, effect: none}
  variable: {type: SELECT, effect: none, sql: "{{body}}", inScript: "DECLARE {{detail}} DEFAULT ({{body}})"}
  table: {type: CREATE_TABLE_AS_SELECT, effect: replace, sql: "CREATE OR REPLACE TABLE {{this}} AS\n{{body}}"}
  temporary: {type: CREATE_TABLE_AS_SELECT, effect: replace, sql: "CREATE TEMP TABLE {{this}} AS\n{{body}}"}
  view: {type: CREATE_VIEW, effect: define, sql: "CREATE OR REPLACE VIEW {{this}} AS\n{{body}}"}
  insert: {type: INSERT, effect: append, sql: "INSERT INTO {{this}}\n{{body}}"}
  delete: {type: DELETE, effect: delete, sql: "DELETE FROM {{this}}\n{{body}}"}
  merge:
    type: MERGE
    effect: merge
    sql: |
      MERGE INTO {{this}} AS target
      USING (
      {{body}}
      ) AS source
      ON target.{{detail}} = source.{{detail}}
      WHEN MATCHED THEN UPDATE SET {{assignments}}
      WHEN NOT MATCHED THEN INSERT ({{columns}})
      VALUES ({{columns}})
  load: {type: LOAD, effect: append}
  copy: {type: COPY, effect: replace}
  export: {type: EXTRACT, effect: replace}
  rename: {type: ALTER_TABLE, effect: alter, sql: "ALTER TABLE {{this}} RENAME COLUMN {{detail}}"}
  drop: {type: DROP_TABLE, effect: drop, sql: "DROP TABLE {{this}}"}
  grant: {type: GRANT, effect: grant, sql: "GRANT `roles/bigquery.dataViewer` ON TABLE {{this}} TO 'user:{{detail}}'"}
  revoke:
    {type: REVOKE, effect: revoke, sql: "REVOKE `roles/bigquery.dataViewer` ON TABLE {{this}} FROM 'user:{{detail}}'"}
errors:
  unknown_column: {code: invalidQuery, message: "Unrecognized name: {{detail}} at [{{line}}:{{column}}]"}
  renamed_column: {code: invalidQuery, message: "Unrecognized name: {{detail}} at [{{line}}:{{column}}]"}
  syntax: {code: invalidQuery, message: "Syntax error: Unexpected keyword WHERE at [3:1]"}
  missing_table: {code: notFound, message: "Not found: Table {{catalog}}:{{detail}} was not found in location US"}
  denied:
    code: accessDenied
    message: >-
      Access Denied: Table {{catalog}}:{{detail}}: User does not have permission to query table
      {{catalog}}:{{detail}}, or perhaps it does not exist.
  division: {code: invalidQuery, message: "division by zero: {{number}} / 0"}
  canceled: {code: stopped, message: "Job execution was cancelled: User requested cancellation"}
  resources:
    code: resourcesExceeded
    message: "Resources exceeded during query execution: The query could not be executed in the allotted memory."
  rate_limit:
    code: rateLimitExceeded
    message: "Exceeded rate limits: too many table update operations for this table."
tables:
  app_analytics.events:
    sharded: true
    rows: 5200000
    columns: {event_date: STRING, event_timestamp: INT64, event_name: STRING, user_id: INT64,
      event_params: "ARRAY<STRUCT<key STRING, value STRUCT<string_value STRING, int_value INT64>>>",
      ecommerce: "STRUCT<transaction_id STRING, revenue_jpy FLOAT64>"}
  sandbox.web_events_backup:
    rows: 1900000000
    columns: {event_id: STRING, session_id: STRING, event_time: TIMESTAMP, page_path: STRING, user_agent: STRING}
  landing/app_events: {rows: 5200000}
  marts.app_funnel:
    rows: 900000
    columns: {step_key: STRING, day: DATE, segment: STRING, screen: STRING, event_name: STRING, customers: INT64,
      revenue_usd: FLOAT64}
  marts.traffic_by_page:
    rows: 64000
    columns: {session_date: DATE, landing_page: STRING, sessions: INT64, purchases: INT64}
  marts.traffic_by_page__dbt_tmp:
    rows: 64000
    columns: {session_date: DATE, landing_page: STRING, sessions: INT64, purchases: INT64}
  sandbox.erp_prices:
    rows: 84000
    columns: {sku: STRING, unit_cost: FLOAT64, list_price: FLOAT64, valid_from: DATE}
  raw.product_reviews: {rows: 50000, columns: {review_id: INT64, language: STRING, body: STRING}}
  raw.help_articles: {rows: 50000, columns: {article_id: INT64, body: STRING}}
  ml.review_embeddings: {rows: 50000, columns: {review_id: INT64, embedding: ARRAY<FLOAT64>}}
  ml.review_translations: {rows: 50000, columns: {review_id: INT64, english: STRING}}
  ml.pending_articles: {rows: 100, columns: {article_id: INT64, content: STRING}}
  ml.article_embeddings: {rows: 50000, columns: {article_id: INT64, embedding: ARRAY<FLOAT64>}}
  temp.app_steps:
    rows: 3100000
    columns: {customer_id: INT64, event_name: STRING, day: DATE, screen: STRING, revenue_jpy: FLOAT64}
  temp.app_buyers:
    rows: 41000
    columns: {day: DATE, segment: STRING, screen: STRING, event_name: STRING, customers: INT64, revenue_jpy: FLOAT64}
workloads:
  - name: ingest_app_events
    via: {bigquery: airflow}
    user: airflow-prod
    everyMinutes: 1440
    atMinute: 20
    steps:
      - {name: load_shard, form: load, from: [landing/app_events], writes: "app_analytics.events_{{shard}}"}

  - name: app_funnel
    via: {bigquery: dbt}
    user: dbt-prod
    everyMinutes: 360
    atMinute: 50
    script: true
    steps:
      - form: variable
        detail: usd_per_yen
        sql: SELECT MAX(usd_rate) FROM [[raw.fx_rates]] WHERE currency = 'JPY' AND rate_date = DATE '{{yesterday}}'
      - form: temporary
        writes: temp.app_steps
        sql: |
          SELECT user_id AS customer_id, event_name, PARSE_DATE('%Y%m%d', event_date) AS day,
                 (SELECT p.value.string_value FROM UNNEST(event_params) AS p WHERE p.key = 'screen') AS screen,
                 ecommerce.revenue_jpy
          FROM [[app_analytics.events_*]]
          WHERE _TABLE_SUFFIX >= '{{shard}}'
            AND event_name IN ('view_item', 'add_to_cart', 'purchase')
      - form: temporary
        writes: temp.app_buyers
        sql: |
          SELECT s.day, c.segment, s.screen, s.event_name, COUNT(DISTINCT s.customer_id) AS customers,
                 SUM(s.revenue_jpy) AS revenue_jpy
          FROM [[temp.app_steps]] s
          JOIN [[marts.dim_customers]] c USING (customer_id)
          GROUP BY 1, 2, 3, 4
      - form: merge
        writes: marts.app_funnel
        detail: step_key
        sql: |
          SELECT CONCAT(day, segment, screen, event_name) AS step_key, * EXCEPT (revenue_jpy),
                 revenue_jpy * usd_per_yen AS revenue_usd
          FROM [[temp.app_buyers]]

  - name: dbt_traffic
    via: {bigquery: dbt}
    user: dbt-prod
    everyMinutes: 1440
    atMinute: 215
    steps:
      - name: traffic_by_page
        form: table
        writes: marts.traffic_by_page__dbt_tmp
        scan: 0.01
        sql: |
          SELECT session_date, landing_page, COUNT(*) AS sessions, SUM(converted) AS purchases
          FROM [[marts.fct_sessions]]
          WHERE session_date > DATE_SUB(DATE '{{today}}', INTERVAL 3 DAY)
          GROUP BY 1, 2
      - form: copy
        repeat: 3
        seconds: 2
        from: ["marts.traffic_by_page__dbt_tmp${{partition}}"]
        writes: "marts.traffic_by_page${{partition}}"

  # Only the other database knows the columns of e, so their lineage is unresolved.
  - name: copy_prices
    via: {bigquery: editor}
    user: engineer-02
    minutesAgo: 1100
    steps:
      - form: table
        writes: sandbox.erp_prices
        sql: |
          SELECT p.sku, p.unit_cost, e.* EXCEPT (sku)
          FROM [[marts.dim_products]] p
          JOIN EXTERNAL_QUERY('us.erp_replica', 'SELECT * FROM price_list') e ON e.sku = p.sku

  # The password is made up. It shows that exports mask it.
  - name: connect_erp
    via: {bigquery: editor}
    user: engineer-02
    minutesAgo: 1130
    steps:
      - sql: |
          SELECT * FROM EXTERNAL_QUERY('us.erp_replica', """
            SELECT dblink_connect('host=erp.example.com user=reader password=made-up-Tr0ub4dor')""")
