package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import java.time.Duration;

/** Cloud Billing's usage export, standard or detailed. */
public final class BillingExport {
    /** Matches the services that are kept, in lower case. Vertex AI was renamed. */
    static final String SERVICES = "^(bigquery|vertex ai$|gemini enterprise agent platform$)";

    /**
     * Rows have no id, so one is made of their values and their place among the twins that they came with. Times count
     * to the second, since bq drops fractions.
     */
    public static final Feed FEED = Feed.named("bigquery.billing-export", "Cloud Billing export")
            .columns("""
                    usage_start_time TIME, export_time TIME, service TEXT service.description service_description,
                    sku TEXT sku.description sku_description, project TEXT project.id project_id,
                    region TEXT location.location, resource TEXT resource.name resource_name, labels JSON,
                    cost DECIMAL, credits JSON, currency TEXT, cost_type TEXT, invoice TEXT invoice.month invoice_month,
                    quantity DECIMAL usage.amount_in_pricing_units, unit TEXT usage.pricing_unit
                    """)
            .marks("service", "service_description")
            .foreign("usage_quantity")
            .lag(Duration.ofDays(3))
            .grant("roles/bigquery.dataViewer on the billing export's dataset")
            .map(Topic.BILLED, """
                    SELECT * EXCLUDE (content), gross + credits AS net,
                        content || '-' || row_number() OVER (PARTITION BY content ORDER BY quantity, location, invoice) AS id,
                        version_rank('succeeded', 'table', exported) AS rank
                    FROM (SELECT *, left(md5(to_json([epoch(time)::BIGINT::VARCHAR, epoch(exported)::BIGINT::VARCHAR, project,
                            service, sku, resource, tags, gross::VARCHAR, credits::VARCHAR])), 24) AS content
                        FROM (SELECT usage_start_time AS time, date_trunc('second', export_time) AS exported, project,
                                region AS location, service, sku, resource, lower(cost_type) AS cost_type, invoice,
                                label_pairs(labels) AS tags,
                                quantity, unit, cost::DECIMAL(38, 9) AS gross,
                                coalesce(list_sum([inner_decimal(amount)::DECIMAL(38, 9)
                                    FOR amount IN values_within(native.credits, 'amount')]), 0) AS credits,
                                upper(currency) AS currency
                            FROM native WHERE regexp_matches(lower(service), '%s')))
                    """.formatted(SERVICES))
            .build("usage_start_time", "usage_start_time");

    private BillingExport() {}
}
