package inquest.source.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Wanted;
import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class BillingReaderTest extends Fetching {
    private static final String TABLE = "acme-billing.export.gcp_billing_export_v1_0A";
    private static final String COLUMNS = """
            service STRUCT<id STRING, description STRING>, sku STRUCT<id STRING, description STRING>,
            project STRUCT<id STRING>, usage_start_time TIMESTAMP, export_time TIMESTAMP, cost FLOAT64, currency STRING,
            credits ARRAY<STRUCT<name STRING, amount FLOAT64>>, labels ARRAY<STRUCT<key STRING, value STRING>>""";

    private final List<JsonNode> rows = new ArrayList<>();
    private final BigQuerySettings settings = reading(List.of(PROJECT), TABLE);

    private static BigQuerySettings reading(List<String> projects, String table) {
        return new BigQuerySettings(
                projects,
                List.of("US"),
                PROJECT,
                SignIn.APPLICATION_DEFAULT,
                AuditSource.NONE,
                Optional.of(BillingTable.parse(table)));
    }

    private void add(String project, String service, int usedDaysAgo, int exportedDaysAgo, String cost) {
        Instant exported = MORNING.minus(Duration.ofDays(exportedDaysAgo));
        rows.add(Stores.json("""
                {'project': {'id': '%s'}, 'service': {'description': '%s'}, 'sku': {'description': 'Analysis'},
                 'usage_start_time': '%s', 'export_time': '%s', '_PARTITIONTIME': '%s', 'cost': %s, 'currency': 'EUR',
                 'credits': [{'amount': -0.1}], 'labels': [{'key': 'team', 'value': 'bi'}]}""".formatted(
                        project,
                        service,
                        MORNING.minus(Duration.ofDays(usedDaysAgo)),
                        exported,
                        exported.truncatedTo(ChronoUnit.DAYS),
                        cost)));
    }

    private void plant(Instant modified) {
        rig.cloud().dataset("acme-billing.export", "EU");
        rig.cloud()
                .tableWithRows(
                        TABLE,
                        NOW.minus(Duration.ofDays(20)),
                        "{'timePartitioning': {'type': 'DAY'}, 'lastModifiedTime': '" + modified.toEpochMilli() + "'}",
                        COLUMNS + ", _PARTITIONTIME TIMESTAMP",
                        rows);
    }

    private List<FeedOutcome> fetchDays(int days) {
        return fetch(settings, BillingExport.FEED, days, Consent.NEVER);
    }

    @Test
    void readsItsProjectsAndServicesOnceAndThenLateRowsAndAdjustments() {
        add(PROJECT, "BigQuery", 9, 8, "1.000001");
        add(PROJECT, "BigQuery", 9, 8, "1.000001");
        add(PROJECT, "Gemini Enterprise Agent Platform", 2, 1, "3");
        add(PROJECT, "Cloud Storage", 2, 1, "500");
        add("acme-other", "BigQuery", 2, 1, "700");
        plant(NOW);
        assertThat(problems(fetchDays(10))).isEmpty();
        assertThat(select("count(*), sum(net), max(currency)", "billed")).containsExactly("3 | 4.700002000 | EUR");
        assertThat(sent)
                .filteredOn(statement -> statement.toString().contains("FROM `" + TABLE))
                .isNotEmpty()
                .allMatch(statement -> statement.toString().contains("_PARTITIONTIME >="));

        add(PROJECT, "Vertex AI", 2, 0, "2");
        add(PROJECT, "BigQuery", 9, 0, "-0.9");
        plant(NOW);
        fetchDays(10);
        Stores.load(
                store,
                BillingExport.FEED,
                rows.stream().limit(4).map(JsonNode::toString).toArray(String[]::new));
        assertThat(select("count(*), sum(net)", "billed")).containsExactly("5 | 5.600002000");
    }

    @Test
    void timeBeforeTheExportBeganOrAfterItStoppedIsNotComplete() {
        plant(NOW.minus(Duration.ofDays(10)));
        fetchDays(30);
        assertThat(coverage(Topic.BILLED))
                .filteredOn(span ->
                        span.state() == Coverage.State.COMPLETE && span.limit().isEmpty())
                .extracting(Coverage::window)
                .containsExactly(new TimeWindow(NOW.minus(Duration.ofDays(20)), NOW.minus(Duration.ofDays(13))));
        assertThat(coverage(Topic.BILLED)).extracting(Coverage::scope).hasSameElementsAs(settings.scopes(Topic.BILLED));
    }

    @Test
    void anOrdinaryFetchReadsItAndATimerDoesNot() {
        try (Connector connector = connect(settings)) {
            assertThat(Wanted.USUAL.readers(connector, Consent.NEVER, Work.silent()))
                    .anyMatch(BillingReader.class::isInstance);
            assertThat(Wanted.REFRESH.readers(connector, Consent.NEVER, Work.silent()))
                    .extracting(FeedReader::feed)
                    .containsExactly(JobsView.FEED, LineageSummary.FEED);
        }
    }

    @Test
    void readsAViewWithoutPartitionsAndSaysSo() {
        add(PROJECT, "BigQuery", 0, 0, "1");
        rig.cloud().dataset("acme-billing.export", "EU");
        rig.cloud().tableWithRows(TABLE, NOW, "{'type': 'VIEW', 'view': {'query': 'SELECT 1'}}", COLUMNS, rows);
        FeedOutcome outcome = fetchDays(1).get(0);
        assertThat(outcome.rows()).as(outcome.toString()).isEqualTo(1);
        assertThat(outcome.notes()).singleElement().asString().contains("may scan all of it");
    }

    @Test
    void aTestNamesWhatIsWrongWithTheTable() {
        assertThat(problems(test(settings))).singleElement().asString().contains("There is no table " + TABLE);
        rig.cloud().dataset("acme-billing.export", "EU");
        rig.cloud().tableWithRows(TABLE, NOW, "{}", "export_time TIMESTAMP, service STRING, sku STRING", List.of());
        assertThat(problems(test(settings))).singleElement().asString().contains("it lacks cost, credits");
        plant(NOW);
        assertThat(problems(test(settings))).isEmpty();
        rig.cloud().deny("bigquery.tables.getData", "acme-billing.export");
        assertThat(problems(test(settings)))
                .singleElement()
                .asString()
                .contains("roles/bigquery.dataViewer on acme-billing.export");
    }

    @Test
    void theTableIsCheckedAndSavedAndOutlastsANewProject() {
        assertThat(BigQuerySettings.of(settings.toSpec("prod"))).isEqualTo(settings);
        assertThat(BillingTable.parse("`example.com:acme.export.t`").project()).isEqualTo("example.com:acme");
        for (String bad : List.of("export.t", "p1.export.t` UNION ALL SELECT 1 --", "p1.export.t_*")) {
            assertThatThrownBy(() -> BillingTable.parse(bad)).isInstanceOf(InquestException.class);
        }
        String scope = settings.scopes(Topic.BILLED).iterator().next();
        assertThat(reading(List.of(PROJECT, "acme-bi"), TABLE).stillReads(Topic.BILLED, scope))
                .isTrue();
        assertThat(reading(List.of(PROJECT), TABLE + "B").stillReads(Topic.BILLED, scope))
                .isFalse();
    }
}
