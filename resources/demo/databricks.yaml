# How Databricks spells things, and what runs only there.
values:
  catalog: [shop]
  bucket: ["s3://example-shop/"]
  quote: [""]
  read_accident: [canceled, timeout]
  write_accident: [conflict]
  table_type: [MANAGED]
  read_privileges: [SELECT]
  write_privileges: [SELECT, MODIFY]
  email_mask: [shop.reference.mask_email]
  pay_mask: [shop.hr.mask_pay]
  payroll_filter: [shop.hr.own_country(country)]
  unpriced_sku: [PREMIUM_MODEL_SERVING_PREVIEW]
compute:
  bi-serverless:
    {kind: warehouse, name: BI serverless, owner: analyst-01, sku: PREMIUM_SERVERLESS_SQL_COMPUTE, dbusPerHour: 12,
      idleMinutes: 10}
  adhoc-small:
    {kind: warehouse, name: Ad hoc small, owner: analyst-03, sku: PREMIUM_SQL_PRO_COMPUTE, dbusPerHour: 12, idleMinutes: 20}
  etl-large:
    {kind: warehouse, name: ETL large, owner: platform-admin, sku: PREMIUM_SQL_PRO_COMPUTE, dbusPerHour: 40,
      idleMinutes: 10}
  platform-shared:
    {kind: all_purpose, name: platform shared, owner: platform-admin, sku: PREMIUM_ALL_PURPOSE_COMPUTE, dbusPerHour: 9,
      idleMinutes: 120}
  churn-scoring:
    {kind: job_cluster, name: churn scoring, owner: ml-prod, sku: PREMIUM_JOBS_COMPUTE, dbusPerHour: 140, idleMinutes: 12}
  serverless-jobs: {kind: serverless_job, sku: PREMIUM_JOBS_SERVERLESS_COMPUTE, dbusPerHour: 90, idleMinutes: 1}
  serverless-pipelines: {kind: pipeline, sku: PREMIUM_JOBS_SERVERLESS_COMPUTE, dbusPerHour: 110, idleMinutes: 4}
  serverless-notebooks: {kind: notebook, sku: PREMIUM_ALL_PURPOSE_SERVERLESS_COMPUTE, dbusPerHour: 8, idleMinutes: 10}
prices:
  PREMIUM_SERVERLESS_SQL_COMPUTE: {each: "0.70"}
  PREMIUM_SQL_PRO_COMPUTE: {each: "0.55"}
  PREMIUM_ALL_PURPOSE_COMPUTE: {each: "0.55"}
  PREMIUM_ALL_PURPOSE_SERVERLESS_COMPUTE: {each: "0.75"}
  PREMIUM_JOBS_COMPUTE: {each: "0.15"}
  PREMIUM_JOBS_SERVERLESS_COMPUTE: {each: "0.35", before: "0.30", daysAgo: 14}
forms:
  select: {type: SELECT, effect: none, sql: "{{body}}"}
  table: {type: REPLACE, effect: replace, sql: "CREATE OR REPLACE TABLE {{this}}\nUSING delta AS\n{{body}}"}
  view: {type: CREATE, effect: define, sql: "CREATE OR REPLACE VIEW {{this}} AS\n{{body}}"}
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
      WHEN MATCHED THEN UPDATE SET *
      WHEN NOT MATCHED THEN INSERT *
  load:
    type: COPY
    effect: append
    sql: "COPY INTO {{this}}\nFROM {{source}}\nFILEFORMAT = PARQUET\nPATTERN = 'dt={{today}}/*.parquet'"
  export: {type: INSERT, effect: replace, sql: "INSERT OVERWRITE DIRECTORY {{this}}\nUSING CSV\nSELECT * FROM {{source}}"}
  rename: {type: ALTER, effect: alter, sql: "ALTER TABLE {{this}} RENAME COLUMN {{detail}}"}
  drop: {type: DROP, effect: drop, sql: "DROP TABLE {{this}}"}
  grant: {type: GRANT, effect: grant, sql: "GRANT SELECT ON TABLE {{this}} TO `{{detail}}`"}
  revoke: {type: REVOKE, effect: revoke, sql: "REVOKE SELECT ON TABLE {{this}} FROM `{{detail}}`"}
  optimize: {type: OPTIMIZE, effect: none, sql: "OPTIMIZE {{source}} ZORDER BY ({{detail}})"}
  connection: {type: CREATE, effect: none, sql: "{{body}}"}
errors:
  unknown_column:
    message: >-
      [UNRESOLVED_COLUMN.WITHOUT_SUGGESTION] A column, variable, or function parameter with name `{{detail}}` cannot
      be resolved. SQLSTATE: 42703
  renamed_column:
    message: >-
      [UNRESOLVED_COLUMN.WITH_SUGGESTION] A column, variable, or function parameter with name `{{detail}}` cannot be
      resolved. Did you mean one of the following? [{{candidates}}]. SQLSTATE: 42703; line {{line}} pos {{offset}}
  syntax: {message: "[PARSE_SYNTAX_ERROR] Syntax error at or near '{{detail}}'. SQLSTATE: 42601 (line 3, pos 0)"}
  missing_table:
    message: >-
      [TABLE_OR_VIEW_NOT_FOUND] The table or view {{catalog}}.{{detail}} cannot be found. Verify the spelling and
      correctness of the schema and catalog. SQLSTATE: 42P01
  denied:
    code: accessDenied
    message: >-
      [INSUFFICIENT_PERMISSIONS] Insufficient privileges: User does not have SELECT on Table
      '{{catalog}}.{{detail}}'. SQLSTATE: 42501
  division: {message: "[DIVIDE_BY_ZERO] Division by zero. SQLSTATE: 22012"}
  canceled: {code: stopped}
  timeout: {message: "Query has been timed out due to inactivity."}
  conflict:
    message: >-
      [DELTA_CONCURRENT_APPEND] ConcurrentAppendException: Files were added to the root of the table by a concurrent
      update. Please try the operation again.
workloads:
  - name: table_maintenance
    via: {databricks: job}
    user: platform-admin
    compute: platform-shared
    everyMinutes: 1440
    atMinute: 1350
    steps:
      - {form: optimize, from: [marts.fct_orders], detail: customer_id, scan: 0.1}
      - {form: optimize, from: [marts.fct_sessions], detail: customer_id, scan: 0.1}

  # The password is made up. It shows that exports mask it.
  - name: connect_erp
    via: {databricks: editor}
    user: engineer-02
    minutesAgo: 1130
    steps:
      - form: connection
        sql: |
          CREATE CONNECTION erp_replica TYPE postgresql
          OPTIONS (host 'erp.example.com', port '5432', user 'reader', password 'made-up-Tr0ub4dor')
