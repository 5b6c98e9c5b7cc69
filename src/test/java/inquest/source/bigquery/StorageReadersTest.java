package inquest.source.bigquery;

import static inquest.source.bigquery.rig.NativeRows.flow;
import static inquest.source.bigquery.rig.NativeRows.job;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.cost.Book;
import inquest.cost.CostQuestions;
import inquest.cost.Prices;
import inquest.cost.SavedQuestion;
import inquest.ingest.Fetch;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.question.Selection;
import inquest.question.View;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.SentStatement;
import inquest.store.Sql;
import inquest.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class StorageReadersTest extends Fetching {
    private static final String TABLE = "table_catalog STRING, table_schema STRING, table_name STRING, ";
    private static final String OPTION = "option_name STRING, option_type STRING, option_value STRING";
    private static final String SIZES = TABLE + """
            project_id STRING, creation_time TIMESTAMP, deleted BOOL, table_type STRING, active_logical_bytes INT64,
            long_term_logical_bytes INT64, active_physical_bytes INT64, long_term_physical_bytes INT64,
            fail_safe_physical_bytes INT64""";
    private static final String PARTITIONS = TABLE + """
            partition_id STRING, total_rows INT64, total_logical_bytes INT64, last_modified_time TIMESTAMP,
            storage_tier STRING""";

    private Instant now = NOW;

    @BeforeEach
    void addOptionViews() {
        datasetOptions();
        plant("TABLE_OPTIONS", TABLE + OPTION);
    }

    @Test
    void whatALaterFetchNoLongerListsStopsCounting() {
        plant("TABLE_STORAGE", SIZES, size("sales.orders"), size("sales.scratch"), size("packed.logs"));
        datasetOptions("'schema_name': 'packed', 'option_name': 'storage_billing_model', 'option_value': 'PHYSICAL'");
        assertThat(fetch(Topic.STORAGE, Topic.OPTIONS)).isEmpty();
        assertThat(answer("dearest-tables", "\"table\", billing_model, round(cost, 2)"))
                .containsExactly(
                        "acme-prod.packed.logs | physical | 0.60",
                        "acme-prod.sales.orders | logical | 2.00",
                        "acme-prod.sales.scratch | logical | 2.00");

        plant("TABLE_STORAGE", SIZES, size("sales.orders"), size("packed.logs"));
        datasetOptions();
        fetch(Topic.STORAGE, Topic.OPTIONS);
        Stores.load(store, StorageFeeds.SIZES, "{'project_id': 'acme-prod', " + size("sales.from_an_old_file") + "}");
        assertThat(answer("dearest-tables", "\"table\", billing_model"))
                .containsExactly("acme-prod.packed.logs | logical", "acme-prod.sales.orders | logical");

        plant("TABLE_STORAGE", SIZES);
        fetch(Topic.STORAGE);
        assertThat(answer("dearest-tables", "\"table\"")).isEmpty();
    }

    @Test
    void deniedOptionsLeaveTheBillingModelUnknown() {
        plant("TABLE_STORAGE", SIZES, size("sales.orders"));
        rig.cloud().deny("SCHEMATA_OPTIONS", PROJECT);

        assertThat(fetch(Topic.STORAGE, Topic.OPTIONS))
                .singleElement()
                .asString()
                .contains("SCHEMATA_OPTIONS", "roles/bigquery.metadataViewer");
        assertThat(answer("dearest-datasets", "billing_model, cost, round(logical_cost, 2)"))
                .containsExactly("- | - | 2.00");
    }

    @Test
    void sizesThatAreNotEnabledComeWithTheRemedyAndKeepTheLastListing() {
        plant("TABLE_STORAGE", SIZES, size("sales.orders"));
        fetch(Topic.STORAGE);
        rig.cloud()
                .failView(
                        PROJECT,
                        "region-us",
                        "TABLE_STORAGE",
                        "INFORMATION_SCHEMA.TABLE_STORAGE hasn't been enabled for project acme-prod.");

        assertThat(fetch(Topic.STORAGE))
                .singleElement()
                .asString()
                .contains("ALTER PROJECT `acme-prod` SET OPTIONS (`region-us.enable_info_schema_storage` = TRUE)");
        assertThat(answer("dearest-tables", "\"table\"")).containsExactly("acme-prod.sales.orders");
    }

    @Test
    void partitionsAreSummedByBigQueryAndAskedForWithinItsLimitOnTables() {
        rig.cloud().dataset(PROJECT + ".sales", "US");
        plant(
                "COLUMNS",
                TABLE + "data_type STRING, is_partitioning_column STRING",
                Stream.concat(
                                Stream.of(column("daily", "DATE"), column("ranged", "INT64")),
                                IntStream.range(0, 1000).mapToObj(number -> column("empty_" + number, "DATE")))
                        .toArray(String[]::new));
        rig.cloud()
                .view(
                        PROJECT,
                        "sales",
                        "PARTITIONS",
                        PARTITIONS,
                        rows(
                                partition("daily", "20260101", 10, "LONG_TERM"),
                                partition("daily", "20261108", 20, "ACTIVE"),
                                partition("daily", "20261109", 30, "ACTIVE"),
                                partition("daily", "__NULL__", 4, "ACTIVE"),
                                partition("ranged", "2000", 1, "ACTIVE"),
                                partition("ranged", "2010", 1, "ACTIVE")));
        plant(
                "TABLE_OPTIONS",
                TABLE + OPTION,
                named("sales.daily") + ", 'option_name': 'partition_expiration_days', 'option_value': '400.0'");

        assertThat(fetch(Topic.PARTITIONS, Topic.OPTIONS)).isEmpty();
        assertThat(answer(
                        "partitioned-tables",
                        "\"table\", grain, partitions, first, last, logical_bytes, largest_bytes, null_bytes,"
                                + " long_term_bytes, expiry"))
                .containsExactly(
                        "acme-prod.sales.daily | day | 3 | 20260101 | 20261109 | 64 | 30 | 4 | 10 | 400 days",
                        "acme-prod.sales.ranged | integer range | 2 | 2000 | 2010 | 2 | 1 | 0 | 0 | never");
        assertThat(sent.stream().map(SentStatement::text).filter(sql -> sql.contains(".PARTITIONS")))
                .hasSize(3)
                .allSatisfy(sql -> assertThat(sql.split("'empty_")).hasSizeLessThan(1000));

        rig.cloud().deny("PARTITIONS", PROJECT + ".sales");
        assertThat(fetch(Topic.PARTITIONS)).singleElement().asString().contains("acme-prod.sales", "dataViewer");
    }

    @Test
    void aRecommendationLastsUntilGoogleWithdrawsIt() {
        String columns = """
                recommendation_id STRING, recommender STRING, project_id STRING, state STRING, priority STRING,
                last_updated_time TIMESTAMP, target_resources ARRAY<STRING>, primary_impact STRUCT<category STRING>,
                additional_details STRUCT<overview JSON>""";
        plant("RECOMMENDATIONS", columns, """
                'recommendation_id': 'a', 'recommender': 'r', 'state': 'ACTIVE', 'priority': 'P2',
                'target_resources': ['//bigquery.googleapis.com/projects/acme-prod/datasets/sales/tables/orders'],
                'primary_impact': {'category': 'COST'},
                'additional_details': {'overview': {'bytesSavedMonthly': 1099511627776, 'slotMsSavedMonthly': 5}}""");

        assertThat(fetch(Topic.RECOMMENDATIONS)).isEmpty();
        assertThat(answer("recommendations", "\"table\", category, round(saving, 2), saved_slot_ms"))
                .containsExactly("acme-prod.sales.orders | cost | 6.25 | 5");

        plant("RECOMMENDATIONS", columns);
        fetch(Topic.RECOMMENDATIONS);
        assertThat(answer("recommendations", "id")).isEmpty();
    }

    @Test
    void readsReachBack90DaysThroughDailyTotalsWhichRepeatNoStoredJob() {
        plant("TABLE_STORAGE", SIZES, size("sales.monthly"), size("sales.daily"), size("sales.old"), size("sales.own"));
        rig.cloud()
                .jobs(
                        PROJECT,
                        "US",
                        List.of(
                                job("today", MORNING, flow("SELECT", null, "sales.daily")),
                                job("month", MORNING.minus(Duration.ofDays(30)), flow("SELECT", null, "sales.monthly")),
                                job(
                                        "inquest_1",
                                        MORNING.minus(Duration.ofDays(9)),
                                        flow("SELECT", null, "sales.own"))));
        Stores.load(
                store,
                JobsView.FEED,
                job("long-ago", MORNING.minus(Duration.ofDays(100)), flow("SELECT", null, "sales.old"))
                        .toString());

        assertThat(fetch(Topic.STORAGE, Topic.QUERIES, Topic.LINEAGE)).isEmpty();
        assertThat(answer("most-read-tables", "\"table\", reads"))
                .containsExactly("acme-prod.sales.daily | 1", "acme-prod.sales.monthly | 1");
        assertThat(answer("unused-tables", "\"table\", use"))
                .containsExactly(
                        "acme-prod.sales.old | none seen in 2 days", "acme-prod.sales.own | none seen in 2 days");
    }

    @Test
    void onesOwnJobsCannotShowATableToBeUnused() {
        plant("TABLE_STORAGE", SIZES, size("sales.mine"), size("sales.theirs"));
        rig.cloud()
                .jobs(
                        PROJECT,
                        "US",
                        List.of(
                                job("mine", MORNING, flow("SELECT", null, "sales.mine"))
                                        .put("user_email", BigQueryRig.USER),
                                job("theirs", MORNING, flow("SELECT", null, "sales.theirs"))));
        rig.cloud().deny("bigquery.jobs.listAll", PROJECT);
        fetch(Topic.STORAGE, Topic.QUERIES);

        assertThat(answer("most-read-tables", "\"table\"")).containsExactly("acme-prod.sales.mine");
        assertThat(answer("unused-tables", "\"table\"")).isEmpty();
    }

    /** A minute after the fetch before. Returns its problems. */
    private List<String> fetch(Topic... topics) {
        now = now.plusSeconds(60);
        try (Connector connector = connect(settings(AuditSource.NONE))) {
            return problems(new Fetch(store, now, Consent.NEVER, Work.silent(), () -> {})
                    .run(
                            connector.readersOf(Set.of(topics), Consent.NEVER, Work.silent()),
                            TimeWindow.ending(NOW, Duration.ofDays(1))));
        }
    }

    private List<String> answer(String name, String columns) {
        SavedQuestion saved = CostQuestions.named(name).orElseThrow();
        View view = store.read(Work.silent(), db -> CostQuestions.view(Book.read(db, Prices.LIST), saved.view()))
                .orElseThrow();
        Sql answer = Selection.of(saved.ask(view, TimeWindow.ending(NOW, Duration.ofHours(1)), ZoneOffset.UTC))
                .sql();
        store.read(Work.silent(), db -> db.update(Sql.compose("CREATE OR REPLACE TABLE memory.answer AS {}", answer)));
        return select(columns, "memory.answer");
    }

    private void datasetOptions(String... options) {
        plant("SCHEMATA_OPTIONS", "catalog_name STRING, schema_name STRING, " + OPTION, options);
    }

    private void plant(String view, String columns, String... rows) {
        rig.cloud().view(PROJECT, "region-us", view, columns, rows(rows));
    }

    private static List<JsonNode> rows(String... fields) {
        return Stream.of(fields)
                .map(given ->
                        Stores.json("{'project_id': '%1$s', 'table_catalog': '%1$s', 'catalog_name': '%1$s', %2$s}"
                                .formatted(PROJECT, given)))
                .toList();
    }

    private static String named(String table) {
        return "'table_schema': '" + table.replace(".", "', 'table_name': '") + "'";
    }

    private static String size(String table) {
        return named(table) + """
                , 'creation_time': '2026-01-01T00:00:00Z', 'deleted': false, 'table_type': 'BASE TABLE',
                'active_logical_bytes': 107374182400, 'long_term_logical_bytes': 0, 'active_physical_bytes': 10737418240,
                'long_term_physical_bytes': 0, 'fail_safe_physical_bytes': 5368709120""";
    }

    private static String column(String table, String type) {
        return named("sales." + table) + ", 'is_partitioning_column': 'YES', 'data_type': '" + type + "'";
    }

    private static String partition(String table, String id, long bytes, String tier) {
        return named("sales." + table)
                + ", 'partition_id': '%s', 'total_logical_bytes': %s, 'storage_tier': '%s'".formatted(id, bytes, tier);
    }
}
