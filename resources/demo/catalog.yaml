# What the catalog says of the schemas and tables. A table has its schema's owner unless it names one, and inherits the
# readers and writers of its schema. The entry "" is the catalog or project.
catalog:
  "": {owner: platform-admin, comment: The online shop}
  raw:
    owner: group:data-platform
    comment: Files as they were loaded
    readers: [group:data-engineers, dbt-prod, clickstream-prod]
    writers: [ingest-prod, airflow-prod, platform-admin]
  staging:
    owner: group:data-engineers
    comment: Cleaned and renamed, one model for each raw table
    readers: [group:analysts, group:data-science]
    writers: [group:data-engineers, dbt-prod, clickstream-prod]
  marts:
    owner: group:data-engineers
    comment: Facts and dimensions for reports
    readers: [group:analysts, group:data-science, group:business, looker-prod, ml-prod]
    writers: [group:data-engineers, dbt-prod, clickstream-prod, platform-admin]
  reporting:
    owner: group:analysts
    comment: Views behind dashboards
    readers: [group:analysts, group:business, looker-prod]
    writers: [dbt-prod]
  ml:
    owner: group:data-science
    comment: Features and scores
    readers: [group:analysts, group:data-science, group:business]
    writers: [ml-prod]
  reference:
    owner: group:data-engineers
    comment: Small tables that are kept by hand
    readers: [group:analysts, group:business, dbt-prod]
    writers: [group:data-engineers]
  sandbox:
    owner: group:data-science
    comment: Experiments, with no promises
    writers: [group:data-science, group:data-engineers]
  hr: {owner: people-ops-01, comment: Restricted}

  raw.orders:
    comment: One row for each change to an order
    comments: {gross_cents: "Before discounts, in the order's currency", is_test: Placed by the shop's own monitoring}
  raw.web_events: {comment: Page views and clicks, partition: event_date, readers: [group:analysts]}
  raw.customers:
    comment: Accounts, with those that were deleted
    masks: {email: email_mask}
  raw.inventory: {comment: A snapshot of every warehouse each night, partition: snapshot_date}
  raw.fx_rates: {comments: {usd_rate: US dollars for one unit of the currency}}
  raw.refunds: {comment: "Refunds from the payment provider, every two hours"}
  reference.sales_regions: {comment: The sales region of each country}
  staging.stg_customers: {masks: {email: email_mask}}
  marts.dim_customers:
    comment: One row for each customer
    comments: {segment: "new, repeat or loyal, by the number of orders"}
    masks: {email: email_mask}
    readers: [crm-sync, auditor-01]
  marts.fct_orders:
    comment: One row for each order, in US dollars
    partition: order_date
    comments: {net_usd: "After discounts, at the rate of the order's day", paid_usd: Settled payments less refunds}
    readers: [auditor-01]
  marts.fct_sessions: {comment: One row for each visit, partition: session_date}
  marts.daily_revenue: {owner: group:finance, readers: [airflow-prod], comment: "Revenue by day, country and channel, without canceled orders"}
  marts.customer_ltv: {comments: {lifetime_value: US dollars of delivered orders}}
  marts.refund_totals: {owner: support-01, comment: "Refunds by day, category and reason, one row for each batch"}
  marts.supplier_scorecard:
    owner: engineer-03
    comment: How well each supplier delivers
    comments: {fill_rate: Units received for each unit ordered}
  ml.churn_scores: {comments: {churn_risk: From 0 to 1}}
  reporting.month_end_ledger: {owner: group:finance, comment: Orders beside their payments}
  sandbox.promo_candidates: {owner: scientist-02}
  hr.payroll:
    comment: Pay by employee and month
    masks: {gross_pay: pay_mask}
    rowFilter: payroll_filter
    readers: [people-ops-01, auditor-01]
# For sample rows, by column.
values:
  status: [delivered, shipped, placed, returned, canceled]
  currency: [USD, EUR, JPY, GBP]
  method: [card, wallet, transfer]
  payment_method: [card, wallet, transfer]
  segment: [new, repeat, loyal]
  region: [Americas, Europe, Asia Pacific]
  reason: [damaged, wrong size, late, not as described]
  topic: [delivery, refund, payment, 返品]
  language: [en, ja, de]
  event_name: [page_view, view_item, add_to_cart, purchase]
  device: [mobile, desktop, tablet]
  page_path: [/, /kitchen/, /cart, /outdoor/]
  landing_page: [/, /kitchen/, /outdoor/]
  warehouse: [east-1, west-1, europe-1]
  carrier: [carrier-a, carrier-b, carrier-c]
  supplier: [supplier-01, supplier-02, supplier-03, supplier-04, supplier-05]
  brand: [brand-a, brand-b, brand-c]
