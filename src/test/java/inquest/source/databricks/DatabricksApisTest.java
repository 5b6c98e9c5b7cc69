package inquest.source.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.ingest.ConnectionTest;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeSystemTables;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.databricks.rig.NativeRows;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.store.CoverageLog;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs no Spark: consent and warehouse starts, and the console that the APIs give by themselves. */
class DatabricksApisTest {
    private static final Instant NOW = Instant.parse("2026-11-10T12:30:00Z");
    private static final TimeWindow DAY = TimeWindow.ending(NOW, Duration.ofDays(1));
    private static final String EDGES =
            "SELECT source, source_kind, target, entity_kind, entity FROM accesses ORDER BY ALL";

    private final FakeWorkspace workspace = new FakeWorkspace();
    private final List<String> questions = new ArrayList<>();
    private final List<String> progress = new ArrayList<>();
    private Work work = new Work((message, fraction) -> progress.add(message));
    private Store store;

    @BeforeEach
    void start(@TempDir Path folder) {
        store = Stores.open(folder);
        workspace.tables.deny(
                FakeSystemTables.HISTORY,
                FakeSystemTables.AUDIT,
                FakeSystemTables.LINEAGE,
                FakeSystemTables.COLUMN_LINEAGE);
        workspace.history.set(List.of(statement("old", 20, "FINISHED"), statement("new", 1, "FINISHED")));
    }

    @AfterEach
    void stop() {
        store.close();
        workspace.close();
    }

    @Test
    void warehousesAreListedWithSizeAndState() {
        assertThat(connect("").warehouses(work))
                .extracting(Warehouse::label)
                .containsExactly("Ops (2X-Small, serverless, running)", "Ad hoc (Large, stopped)");
    }

    @Test
    void withoutAWarehouseTheApisGiveStatementsAndTheirLineage() {
        plantLineage();
        assertThat(problems(fetch("", false, DAY))).hasSize(6).allMatch(text -> text.contains("need a SQL warehouse"));
        assertThat(ids()).containsExactly("new", "old");
        assertThat(StoredText.select(store, EDGES)).hasSize(4);
        assertThat(store.read(work, CoverageLog::all))
                .allMatch(coverage -> coverage.scope().equals("127.0.0.1"))
                .filteredOn(coverage -> coverage.state() != Coverage.State.MISSING)
                .isNotEmpty()
                .allMatch(coverage -> coverage.limit().startsWith("only what you may see"));
    }

    @Test
    void theLineageApiStartsFromStatementsThatAnEarlierFetchStored() {
        workspace.history.set(List.of(statement("old", 20, "FINISHED")));
        fetch("", false, DAY);
        plantLineage();
        fetch("", false, DAY);
        assertThat(StoredText.select(store, EDGES)).hasSize(4);
    }

    @Test
    void theLineageApiIsAskedAboutTheMostNamedCatalogTablesFirst() {
        workspace.history.set(List.of(
                NativeRows.apiStatement("a", NOW.minusSeconds(60), "FINISHED", "SELECT * FROM a.b.c JOIN `Z`.b.c"),
                NativeRows.apiStatement(
                        "b",
                        NOW.minusSeconds(50),
                        "FINISHED",
                        "SELECT * FROM z.b.c JOIN hive_metastore.b.c JOIN z.information_schema.tables JOIN b.c")));
        fetch("", false, DAY);
        assertThat(workspace.requests())
                .filteredOn(request -> request.contains("table-lineage"))
                .extracting(request -> request.replaceFirst(".*table_name=", ""))
                .containsExactly("z.b.c", "a.b.c");
    }

    @Test
    void withNoTableToStartFromTheLineageApiSaysSoAndCoversNothing() {
        workspace.history.set(List.of(NativeRows.apiStatement(
                "s", NOW.minusSeconds(60), "FINISHED", "SELECT * FROM orders JOIN system.query.history")));
        assertThat(problems(fetch("", false, DAY))).anyMatch(text -> text.contains("no table to start from"));
        assertThat(store.read(work, CoverageLog::all))
                .filteredOn(coverage -> coverage.topic() == Topic.LINEAGE)
                .extracting(Coverage::state)
                .containsOnly(Coverage.State.MISSING);
    }

    @Test
    void aTestDoesNotVouchForTheLineageApi() {
        assertThat(ConnectionTest.run(connect(""), Consent.NEVER, work, outcome -> {}))
                .filteredOn(outcome -> outcome.feed().equals("Lineage API"))
                .extracting(outcome -> outcome.verdict(false))
                .containsExactly("not tested");
    }

    @Test
    void deniedTablesNameTheirGrantsAndTheApisStandIn() {
        assertThat(problems(fetch(FakeWarehouse.ID, false, DAY)).get(0)).isEqualTo("""
                You may not read system.query.history. Ask a metastore admin to run:
                GRANT USE CATALOG ON CATALOG system TO `oncall@example.com`;
                GRANT USE SCHEMA ON SCHEMA system.query TO `oncall@example.com`;
                GRANT SELECT ON TABLE system.query.history TO `oncall@example.com`;""");
        assertThat(ids()).containsExactly("new", "old");
        assertThat(questions).isEmpty();
    }

    @Test
    void aWarehouseThatIsNotTheUsersNamesThePermission() {
        assertThat(problems(fetch("def456", true, DAY))).hasSize(15).allMatch(text -> text.contains("CAN USE"));
    }

    @Test
    void aRefusalIsAskedOnceAndNothingReachesTheWarehouse() {
        workspace.warehouse.states("STOPPING", "STOPPED");
        assertThat(problems(fetch(FakeWarehouse.ID, false, DAY)))
                .hasSize(15)
                .allMatch(text -> text.contains("Ops is stopped"));
        assertThat(questions).singleElement().asString().contains("Ops (2X-Small", "idle for 10 minutes");
        assertThat(workspace.warehouse.starts()).isZero();
        assertThat(ids()).containsExactly("new", "old");
    }

    @Test
    void aWarehouseThatStopsInMidFetchIsNotWokenByTheNextStatement() {
        workspace.warehouse.states("RUNNING", "STOPPED");
        fetch(FakeWarehouse.ID, false, DAY);
        assertThat(workspace.statements.received()).hasSize(1);
        assertThat(workspace.warehouse.starts()).isZero();
    }

    @Test
    void aSlowStartIsShownAndAwaited() {
        workspace.warehouse.states("STOPPED");
        workspace.warehouse.statesAfterStart("STARTING", "STARTING", "RUNNING");
        fetch(FakeWarehouse.ID, true, DAY);
        assertThat(questions).hasSize(1);
        assertThat(workspace.warehouse.starts()).isOne();
        assertThat(progress)
                .filteredOn(text -> text.startsWith("Waiting for the warehouse Ops to start"))
                .hasSize(3);
        assertThat(workspace.statements.received()).isNotEmpty();
    }

    @Test
    void aFailedStartIsNotRepeated() {
        workspace.warehouse.states("STOPPED");
        workspace.warehouse.statesAfterStart("STARTING", "STOPPED");
        assertThat(problems(fetch(FakeWarehouse.ID, true, DAY)))
                .hasSize(15)
                .allMatch(text -> text.contains("did not start"));
        assertThat(workspace.warehouse.starts()).isOne();
    }

    @Test
    void aStartCanBeCancelledAndTheRecentRowsAreAlreadyStored() {
        workspace.warehouse.states("STARTING");
        work = new Work((message, fraction) -> {
            if (message.startsWith("Waiting")) {
                work.cancel();
            }
        });
        assertThatThrownBy(() -> fetch(FakeWarehouse.ID, false, DAY))
                .hasFieldOrPropertyWithValue("kind", InquestException.Kind.CANCELLED);
        assertThat(ids()).containsExactly("new");
        assertThat(questions).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/sessions", "/statements"})
    void aCancelEndsADriverCallThatIsNeverAnswered(String path) throws InterruptedException {
        CountDownLatch stalled = workspace.neverAnswer(path);
        CompletableFuture<?> running = CompletableFuture.runAsync(() -> fetch(FakeWarehouse.ID, false, DAY));
        assertThat(stalled.await(2, TimeUnit.MINUTES)).isTrue();
        work.cancel();
        assertThatThrownBy(() -> running.get(45, TimeUnit.SECONDS))
                .cause()
                .hasFieldOrPropertyWithValue("kind", InquestException.Kind.CANCELLED);
    }

    @Test
    void historyIsPagedThroughEmptyPagesAndBusyReplies() {
        workspace.history.set(IntStream.range(0, 7)
                .mapToObj(i -> NativeRows.apiStatement("s" + i, NOW.minusSeconds(i + 1), "FINISHED", "SELECT 1"))
                .toList());
        workspace.failNext("/history", 429, 503, 500);
        assertThat(fetch("", false, DAY).get(0).rows()).isEqualTo(7);
        assertThat(StoredText.select(store, "SELECT DISTINCT project, compile_ms FROM statements"))
                .containsExactly(FakeWorkspace.WORKSPACE_ID + " 300");
    }

    @Test
    void anApiThatStaysBusyFailsItsFeed() {
        workspace.failNext("/history", 503, 503, 503, 503, 503);
        assertThat(fetch("", false, DAY).get(0).problem().orElseThrow()).contains("HTTP 503");
    }

    @Test
    void historyReachesThirtyDaysAndUnfinishedStatementsAnyAge() {
        workspace.history.set(List.of(
                statement("gone", 31 * 24, "FINISHED"),
                statement("kept", 29 * 24, "FINISHED"),
                statement("queued", 70 * 24, "QUEUED"),
                statement("running", 70 * 24, "RUNNING")));
        fetch("", false, TimeWindow.ending(NOW, Duration.ofDays(60)));
        assertThat(ids()).containsExactly("kept", "queued", "running");
        assertThat(store.read(work, CoverageLog::all))
                .filteredOn(coverage -> coverage.feed().equals(QueryHistoryApi.FEED.id()))
                .first()
                .extracting(coverage -> coverage.window().from())
                .isEqualTo(NOW.minus(Duration.ofDays(30)));
    }

    @Test
    void theLineageOfATableGoesBothWaysAndRepeatsNothing() {
        plantLineage();
        fetchLineage("Shop.`raw`.orders");
        assertThat(fetchLineage("shop.mart.sales"))
                .extracting(FeedOutcome::scope, FeedOutcome::limit)
                .containsExactly("shop.mart.sales", "only what you may see");
        assertThat(StoredText.select(store, EDGES))
                .containsExactly(
                        "s3://Landing/orders path shop.raw.orders",
                        "shop.mart.sales view dashboard d-1",
                        "shop.raw.orders table shop.mart.sales job 71",
                        "shop.raw.orders table shop.mart.sales notebook 9007199254740993");
        assertThat(StoredText.select(store, "SELECT DISTINCT time, first_time, uses FROM accesses"))
                .containsExactly("2026-11-09T06:00:00Z 2026-11-09T06:00:00Z");
        assertThat(fetchLineage("shop.raw.gone").problem().orElseThrow()).contains("HTTP 404");
        assertThat(connect("").lineageOf("s3://a.b.c/d")).isEmpty();
    }

    @Test
    void aWalkIsBoundedAndSaysSo() {
        String links = IntStream.range(0, 80)
                .mapToObj(i -> "{" + table("wide", "t" + i, "TABLE") + "}")
                .collect(Collectors.joining(","));
        workspace.lineage.put("shop.raw.hub", Stores.json("{'downstreams': [" + links + "]}"));
        assertThat(fetchLineage("shop.raw.hub").limit()).endsWith("stopped after 50 tables");
        assertThat(workspace.requests()).hasSize(50);
        assertThat(StoredText.select(store, EDGES)).hasSize(80);
    }

    private void plantLineage() {
        String time = "'lineage_timestamp': '2026-11-09 06:00:00.0'";
        String writers = ", 'jobInfos': [{'job_id': 71}], 'notebookInfos': [{'notebook_id': 9007199254740993}]";
        workspace.lineage.put(
                "shop.raw.orders", Stores.json("""
                {'upstreams': [{'fileInfo': {'path': 's3://Landing/orders', %s}}, {'tableInfo': {}}],
                 'downstreams': [{%s%s}]}""".formatted(time, table("mart", "Sales", "PERSISTED_VIEW"), writers)));
        workspace.lineage.put(
                "shop.mart.sales", Stores.json("""
                {'upstreams': [{%s%s}], 'downstreams': [{'dashboardV3Infos': [{'dashboard_id': 'd-1', %s}]}]}""".formatted(table("raw", "orders", "TABLE"), writers, time)));
    }

    private static String table(String schema, String name, String type) {
        return """
                'tableInfo': {'catalog_name': 'shop', 'schema_name': '%s', 'name': '%s', 'table_type': '%s',
                    'lineage_timestamp': '2026-11-09 06:00:00.0'}""".formatted(schema, name, type);
    }

    private static ObjectNode statement(String id, int hoursAgo, String status) {
        return NativeRows.apiStatement(
                id, NOW.minus(Duration.ofHours(hoursAgo)), status, "SELECT * FROM shop.raw.orders JOIN shop.raw.gone");
    }

    private DatabricksConnector connect(String warehouse) {
        return new DatabricksConnector(
                workspace.settings().withWarehouse(warehouse),
                () -> Optional.of(FakeLogin.TOKEN),
                page -> {},
                sent -> {});
    }

    private List<FeedOutcome> fetch(String warehouse, boolean agree, TimeWindow window) {
        Consent consent = (subject, question) -> questions.add(question) && agree;
        try (Connector connector = connect(warehouse)) {
            return new Fetch(store, NOW, consent, work, () -> {}).run(connector.readers(consent, work), window);
        }
    }

    private FeedOutcome fetchLineage(String table) {
        return new Fetch(store, NOW, Consent.NEVER, work, () -> {})
                .run(List.of(connect("").lineageOf(table).orElseThrow()), DAY)
                .get(0);
    }

    private List<String> ids() {
        return StoredText.select(store, "SELECT id FROM statements ORDER BY id");
    }

    private static List<String> problems(List<FeedOutcome> outcomes) {
        return outcomes.stream().flatMap(outcome -> outcome.problem().stream()).toList();
    }
}
