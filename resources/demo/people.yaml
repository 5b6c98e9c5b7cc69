# What people type, mistakes included.
values:
  analyst: [analyst-03, analyst-01, analyst-07, analyst-02, analyst-11, analyst-05, analyst-04, analyst-09, analyst-06,
    analyst-12, analyst-08, analyst-10]
  scientist: [scientist-01, scientist-02, scientist-03]
teams: {analyst: analytics, scientist: data-science, ml: data-science, dbt: analytics, looker: analytics, finance: finance,
  ingest: data-platform, airflow: data-platform, platform: data-platform, engineer: data-platform,
  clickstream: data-platform, crm: marketing}
workloads:
  - name: ad_hoc
    via: {databricks: editor, bigquery: editor}
    user: "{{analyst}}"
    weight: 16
    steps:
      - scan: 0.05
        sql: |
          with ranked as (
            select orders.{{order_dimension}}, customers.{{customer_dimension}} as customer_group,
                   {{order_measure}} as result,
                   count(case when orders.status = 'returned' then 1 end) / count(*) as return_rate
            from [[marts.fct_orders]] orders
            join [[marts.dim_customers]] customers on customers.customer_id = orders.customer_id
            where orders.order_date between date '{{some_day}}' and date '{{yesterday}}'
              and {{order_filter}}
            group by 1, 2
          )
          select *, rank() over (partition by customer_group order by result desc) as place
          from ranked
          order by customer_group, place
      - scan: 0.002
        sql: |
          -- ticket {{number}}: where is this customer's order?
          select o.order_id, o.order_date, o.status, o.net_usd, s.carrier, s.shipped_at, s.delivered_at,
                 case when s.shipment_id is null then 'not shipped' when s.is_late then 'late' else 'on time' end as delivery
          from [[marts.fct_orders]] o
          left join [[marts.fct_shipments]] s using (order_id)
          where o.customer_id = {{id}}
          order by o.order_date desc
      - scan: 0.001
        sql: select * from [[{{shared_table}}]] limit {{number}}
      - scan: 0.3
        sql: |
          -- 日本の問い合わせを話題別に集計する
          select topic, count(*) as `件数`, avg(satisfaction) as `満足度`
          from [[staging.stg_support_tickets]]
          where language = 'ja' and topic in ('配送の遅れ', '返品', '支払い')
            and opened_on >= date '{{some_day}}'
          group by topic

  - name: cohort_analysis
    via: {databricks: notebook, bigquery: notebook}
    user: "{{scientist}}"
    weight: 4
    steps:
      - scan: 0.4
        sql: |
          WITH cohorts AS (
            SELECT customer_id, extract(YEAR FROM first_order_date) AS cohort
            FROM [[marts.customer_ltv]]
            WHERE lifetime_value > {{number}}
          )
          SELECT c.cohort, extract(YEAR FROM o.order_date) - c.cohort AS years_since_first_order,
                 count(DISTINCT o.customer_id) AS buyers, sum(o.net_usd) AS net_usd
          FROM [[marts.fct_orders]] o
          JOIN cohorts c USING (customer_id)
          WHERE o.country IN ({{countries}})
          GROUP BY 1, 2
      - scan: 0.004
        sql: |
          SELECT event_name, device, count(DISTINCT session_id) AS sessions
          FROM [[staging.stg_web_events]]
          WHERE event_time >= TIMESTAMP '{{last_week}} 00:00:00' AND channel = '{{channel}}'
          GROUP BY 1, 2

  - name: promo_planning
    via: {databricks: notebook, bigquery: notebook}
    user: scientist-02
    everyMinutes: 5760
    atMinute: 850
    steps:
      - form: table
        writes: sandbox.promo_candidates
        sql: |
          SELECT customer_id, churn_risk, lifetime_value
          FROM [[ml.churn_scores]] JOIN [[marts.customer_ltv]] USING (customer_id)
          WHERE churn_risk > 0.6 AND lifetime_value > {{number}}
      - sql: SELECT count(*), sum(lifetime_value) FROM [[sandbox.promo_candidates]]

  - name: payroll_report
    via: {databricks: editor, bigquery: editor}
    user: people-ops-01
    everyMinutes: 1440
    atMinute: 560
    restricted: true
    steps:
      - sql: SELECT department, sum(gross_pay) FROM [[hr.payroll]] WHERE period = DATE '{{last_month}}' GROUP BY 1

  - name: mistakes
    via: {databricks: editor, bigquery: editor}
    user: "{{analyst}}"
    weight: 1
    steps:
      - error: unknown_column
        detail: revenue
        sql: select order_date, sum(revenue) from [[marts.daily_revenue]] where country = '{{country}}' group by 1
      - error: syntax
        detail: where
        sql: |
          select customer_id, net_usd
          from [[marts.fct_orders]] o join
          where order_date = date '{{some_day}}'
      - error: missing_table
        detail: marts.fct_order
        sql: select count(*) from {{quote}}{{catalog}}.marts.fct_order{{quote}} where order_id = {{id}}
      - error: division
        seconds: 3
        sql: select warehouse, sum(days_of_cover / available) from [[marts.inventory_health]] group by 1
      - error: canceled
        seconds: 140
        scan: 0.03
        sql: select distinct page_path from [[raw.web_events]] where page_path like '%{{category}}%'
      - error: denied
        detail: hr.payroll
        sql: select * from [[hr.payroll]] limit 10
