package inquest.source.databricks;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** {@code system.billing}: what was used, and what it costs at list price. Both cover the whole account. */
public final class BillingTables {
    public static final Feed USAGE = Feed.named("databricks.usage", "system.billing.usage")
            .columns("""
                    record_id ID, workspace_id ID, sku_name TEXT, cloud TEXT,
                    usage_start_time TIME usage_start_time usage_date, usage_end_time TIME, ingestion_date TIME,
                    usage_unit TEXT, usage_quantity DECIMAL, record_type TEXT, billing_origin_product TEXT,
                    custom_tags JSON, job_id ID usage_metadata.job_id job_id, job_name TEXT usage_metadata.job_name,
                    run_id ID usage_metadata.job_run_id job_run_id, warehouse_id ID usage_metadata.warehouse_id warehouse_id,
                    cluster_id ID usage_metadata.cluster_id cluster_id,
                    pipeline_id ID usage_metadata.dlt_pipeline_id dlt_pipeline_id,
                    update_id ID usage_metadata.dlt_update_id dlt_update_id,
                    principal TEXT identity_metadata.run_as identity_metadata.owned_by identity_metadata.created_by
                    """)
            .marks("usage_quantity")
            .lag(Duration.ofHours(12))
            .grant(SystemTables.grant("system.billing.usage"))
            .map(Topic.USAGE, """
                    SELECT record_id AS id, workspace_id AS project, usage_start_time AS time, usage_end_time AS end_time,
                        upper(record_type) AS record_type, ingestion_date AS ingested, sku_name AS sku,
                        upper(cloud) AS cloud, billing_origin_product AS product, upper(usage_unit) AS unit,
                        billionths(usage_quantity, 'usage_quantity') AS quantity, principal AS "user", job_id, job_name, run_id,
                        warehouse_id, cluster_id, pipeline_id, update_id, compact_json(custom_tags) AS tags,
                        version_rank('succeeded', 'table', ingestion_date) AS rank
                    FROM native
                    """)
            .build("record_id", "usage_start_time");

    public static final Feed PRICES = Feed.named("databricks.list-prices", "system.billing.list_prices")
            .columns("""
                    sku_name TEXT, cloud TEXT, currency_code TEXT, usage_unit TEXT, pricing NUMBER_OR_JSON,
                    price_start_time TIME, price_end_time TIME
                    """)
            .marks("pricing")
            .foreign("usage_quantity")
            .grant(SystemTables.grant("system.billing.list_prices"))
            .map(Topic.PRICES, """
                    SELECT sku_name AS sku, upper(cloud) AS cloud, upper(usage_unit) AS unit,
                        upper(coalesce(currency_code, 'USD')) AS currency,
                        concat_ws('/', sku_name, upper(cloud), unit, currency, price_start_time) AS id,
                        price_start_time AS time, price_end_time AS end_time,
                        billionths(inner_decimal(if(starts_with(ltrim(pricing), '{'),
                            coalesce(pricing ->> '$.effective_list.default', pricing ->> '$.promotional.default',
                                pricing ->> '$.default'),
                            pricing)), 'pricing') AS price,
                        version_rank('succeeded', 'table', coalesce(price_end_time, price_start_time)) AS rank
                    FROM native
                    """)
            .build("sku_name", "price_start_time");

    private BillingTables() {}
}
