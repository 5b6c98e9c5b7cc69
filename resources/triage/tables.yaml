# Questions about a table or a bill, on either platform. docs/triage.md describes the format.
format: 1
rows:
  - id: drop-impact
    platforms: [databricks, bigquery]
    symptom: What breaks if I drop or change this table?
    keywords: [impact, downstream, dependencies, blast radius, consumers, rename, unused, deprecate]
    open: Lineage, downstream
    why: It lists the tables, views, jobs and dashboards that used this table, and those that used them.
    skip: INFORMATION_SCHEMA, which says what exists but not who uses it.
    moves:
      - Look back at least 90 days. A shorter window hides a monthly or quarterly report.
      - Follow every branch to its end. A dashboard writes nothing, so it appears only as a reader.
      - Take an empty graph as "none seen". Databricks loses lineage on a rename, and BigQuery's jobs leave out
        readers in other projects and the Storage Read API. Check the audit log for those.
    buttons:
      - {label: Show what depends on it, lineage: down}
      - {label: Show its readers, tab: audit, filter: "table:{table} kind:read", by: [user]}

  - id: who-read
    platforms: [databricks, bigquery]
    symptom: Who read this table?
    keywords: [access, readers, touched, queried, accessed, leak, security, compliance]
    open: The audit log
    why: It records who was given the table's data, when and from which address, whatever tool they used.
    skip: A search of SQL text. It misses reads through a view, and statements whose text is withheld.
    moves:
      - Group the reads by user, then open the ones you do not expect.
      - Count only events of kind read. On Databricks, getTable is a look at metadata and proves no read.
      - On BigQuery, a cached result logs no read, and reads are kept for only 30 days by default. Check the
        statements too.
    buttons:
      - {label: Show its readers, tab: audit, filter: "table:{table} kind:read", by: [user]}
      - {label: Show everything done to it, tab: audit, filter: "table:{table}"}
      - {label: Show its statements, tab: queries, filter: "table:{table}"}

  - id: what-exists
    platforms: [databricks, bigquery]
    symptom: What tables, columns and grants exist now?
    keywords: [catalog, inventory, metadata, schema, owner, list, information_schema]
    open: INFORMATION_SCHEMA
    why: It describes the present, with no delay.
    skip: Lineage and the audit log. They are history, so they name tables that are gone and miss those never used.
    moves:
      - Query it as someone with wide access. You see only what you have rights to, and nothing warns you.
      - On Databricks, compare names in lower case. You need USE CATALOG on system, and hive_metastore is left out.
      - On BigQuery, ask each region separately.
    copy:
      - label: The tables of a schema
        platform: databricks
        text: |
          SELECT table_name, table_type, table_owner, last_altered, last_altered_by
          FROM system.information_schema.tables
          WHERE table_catalog = '<catalog>' AND table_schema = '<schema>'
          ORDER BY table_name;
      - label: The tables of a region
        platform: bigquery
        text: |
          SELECT table_schema, table_name, table_type, creation_time
          FROM `<project>`.`region-<region>`.INFORMATION_SCHEMA.TABLES
          ORDER BY table_schema, table_name;
    buttons:
      - {label: Show a table's columns, table: columns}
      - {label: Show its grants, table: grants}
      - {label: Open Catalog Explorer, platform: databricks, page: explore/data}
      - {label: Open BigQuery Studio, platform: bigquery, page: "bigquery?project={project}"}

  - id: what-cost
    platforms: [databricks, bigquery]
    symptom: What did it cost?
    keywords: [billing, spend, price, money, dbu, usage, invoice, expensive, chargeback]
    open: The billing data, which is system.billing.usage or the Cloud Billing export
    why: Only billing has the quantities that you are charged for.
    skip: The Spark UI, cluster events and query plans. They show work and uptime, never money.
    moves:
      - Allow for the delay, which is about 12 hours on Databricks and a day on BigQuery.
      - On Databricks, multiply the quantity by the list price of its period; it already includes the time. Sum all
        record types, since corrections are negative rows. Discounts are not shown.
      - A Databricks job on an all-purpose cluster has no job id in billing, and a warehouse's cost has no statement id.
      - On BigQuery, add the credits to the cost.
    copy:
      - label: List cost by day, product and job
        platform: databricks
        text: |
          SELECT u.usage_date, u.billing_origin_product, u.workspace_id, u.usage_metadata.job_id,
                 sum(u.usage_quantity * p.pricing.effective_list.default) AS list_cost_usd,
                 count_if(p.sku_name IS NULL) AS unpriced_records
          FROM system.billing.usage u
          LEFT JOIN system.billing.list_prices p
            ON p.sku_name = u.sku_name AND p.cloud = u.cloud AND p.usage_unit = u.usage_unit
           AND p.currency_code = 'USD' AND u.usage_end_time >= p.price_start_time
           AND (p.price_end_time IS NULL OR u.usage_end_time < p.price_end_time)
          WHERE u.usage_date >= current_date() - INTERVAL 14 DAYS
          GROUP BY ALL
          ORDER BY list_cost_usd DESC;
      - label: Net cost by day and SKU
        platform: bigquery
        text: |
          SELECT DATE(usage_start_time) AS day, service.description AS service, sku.description AS sku, currency,
                 SUM(cost + IFNULL((SELECT SUM(c.amount) FROM UNNEST(credits) AS c), 0)) AS net_cost
          FROM `<billing export table>`
          WHERE usage_start_time >= TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL 14 DAY)
          GROUP BY 1, 2, 3, 4
          ORDER BY net_cost DESC;
    buttons:
      - {label: Show cost by job, platform: databricks, question: cost-by-job}
      - {label: Show cost by user, question: cost-by-user}
      - {label: Show the trend, question: cost-trend}
      - {label: Open the billing table, platform: databricks, page: explore/data/system/billing/usage}
      - {label: Open Cloud Billing, platform: bigquery, page: "billing?project={project}"}

  - id: table-missing
    platforms: [databricks, bigquery]
    symptom: A table is missing
    keywords: [dropped, deleted, gone, disappeared, renamed, replaced, expired, restore, undrop, recover, time travel]
    errors: [TABLE_OR_VIEW_NOT_FOUND, SCHEMA_NOT_FOUND, "Not found: Table", "Not found: Dataset", notFound]
    open: The audit log, for drops
    why: It says who removed the table and when. A drop's detail has the restore statement to copy.
    skip: The code of the job that failed, and a rerun. The job only noticed.
    moves:
      - Rule out a misspelt name, and the wrong catalog, project or region.
      - Look for a drop of the table. On BigQuery an expiry is logged as one too, with the reason EXPIRED.
      - If there is none, look for a drop of its schema or dataset. BigQuery logs that once, not for each table.
      - Then look for a rename or a CREATE OR REPLACE among its statements. Undo a replace with time travel.
      - Restore soon, and before anyone reuses the name. Databricks allows 7 days by default, and BigQuery 2 to 7.
    copy:
      - label: Restore a dropped table
        platform: databricks
        text: |
          SHOW TABLES DROPPED IN `<catalog>`.`<schema>`;
          UNDROP TABLE `<catalog>`.`<schema>`.`<table>`;
      - label: Undo a replace
        platform: databricks
        text: |
          DESCRIBE HISTORY `<catalog>`.`<schema>`.`<table>`;
          RESTORE TABLE `<catalog>`.`<schema>`.`<table>` TO VERSION AS OF <version>;
      - label: Copy a deleted table from before its deletion
        platform: bigquery
        text: bq cp --no_clobber '<project>:<dataset>.<table>@<epoch milliseconds>' '<project>:<dataset>.<table>_restored'
      - label: Restore a deleted dataset
        platform: bigquery
        text: UNDROP SCHEMA `<project>.<dataset>` OPTIONS (location = '<location>');
    buttons:
      - {label: Show who dropped it, tab: audit, filter: "table:{table} kind:drop"}
      - {label: "Show all drops, with schemas and datasets", tab: audit, filter: "kind:drop"}
      - {label: Show renames and replaces, tab: queries, filter: "table:{table} type:ALTER*,REPLACE,CREATE*,DROP*"}

  - id: zero-rows
    platforms: [databricks, bigquery]
    symptom: A query returns zero rows
    keywords: [empty, no rows, no results, nothing, "0", where, filter]
    open: Check now, on the table's page
    why: Either the table is empty or the query's conditions match nothing, and a count tells which.
    skip: The size of the warehouse or reservation. A bigger one adds speed, never rows.
    moves:
      - Run Check now. It gives the row count, the schema, row filters, the newest partitions and 20 sample rows.
      - Read the schema for a column whose type is not what the condition assumes.
      - Look at the sample for letter case, spaces, NULLs and time zones. Then put the conditions back one at a time.
      - If the table is empty, find its last write. If it is empty only for you, look at its row filter.
      - On Databricks, trust the Delta history in Check now. It has the writes from all-purpose clusters, which query history lacks.
    copy:
      - label: Count, schema and sample
        platform: databricks
        text: |
          SELECT count(*) FROM <table>;
          DESCRIBE TABLE <table>;
          SELECT * FROM <table> LIMIT 20;
      - label: Count, schema and sample, without a query
        platform: bigquery
        text: |
          bq show '<project>:<dataset>.<table>'
          bq head --max_rows=20 '<project>:<dataset>.<table>'
    buttons:
      - {label: Check now, table: check}
      - {label: Show its story, table: story}
      - {label: Show what feeds it, lineage: up}

  - id: worked-before
    platforms: [databricks, bigquery]
    symptom: A scheduled model or statement worked before and fails now
    keywords: [dbt, dataform, airflow, regression, deploy, changed, broke, column, stale]
    errors: [UNRESOLVED_COLUMN, Unrecognized name]
    open: Query history, at its first failure
    why: A comparison with the last good run shows whether the SQL changed or the data under it.
    skip: A rerun, unless the error speaks of a conflict or a rate limit.
    moves:
      - Group the failures by model or job, and open the oldest one.
      - Compare it with its last good run.
      - If the SQL is the same, look for a change to the tables that it reads.
    buttons:
      - {label: Show failures by model or job, tab: queries, filter: "status:failed", by: [sender, sender_name]}
      - {label: Show changes to a table, tab: audit, filter: "table:{table} kind:create,change,drop,grant"}
