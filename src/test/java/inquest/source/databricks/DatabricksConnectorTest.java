package inquest.source.databricks;

import static inquest.source.databricks.rig.FakeSystemTables.AUDIT;
import static inquest.source.databricks.rig.FakeSystemTables.COLUMN_LINEAGE;
import static inquest.source.databricks.rig.FakeSystemTables.HISTORY;
import static inquest.source.databricks.rig.FakeSystemTables.LINEAGE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.ingest.ConnectionTest;
import inquest.ingest.ConnectorContract;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.databricks.rig.NativeRows;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.SentStatement;
import inquest.store.Store;
import inquest.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The contract, and what is particular to system tables, with Spark executing each statement. */
class DatabricksConnectorTest extends ConnectorContract {
    private final FakeWorkspace workspace = new FakeWorkspace();
    private final List<SentStatement> sent = new CopyOnWriteArrayList<>();
    private final Map<String, List<ObjectNode>> planted = new HashMap<>();

    @AfterEach
    void stop() {
        workspace.close();
    }

    @Override
    protected void reset() {
        planted.clear();
    }

    @Override
    protected void plant(List<Planted> statements) {
        workspace.history.set(statements.stream()
                .map(one -> NativeRows.apiStatement(
                        one.id(), one.start(), one.running() ? "RUNNING" : "FINISHED", one.text()))
                .toList());
        List<Planted> finished =
                statements.stream().filter(one -> !one.running()).toList();
        plant(HISTORY, finished, one -> NativeRows.tableStatement(one.id(), one.start(), one.text()));
        plant(AUDIT, finished, one -> NativeRows.auditEvent(one.id(), one.start(), one.text()));
        plant(LINEAGE, finished, one -> NativeRows.edge(one.id(), one.start()));
        plant(COLUMN_LINEAGE, finished, one -> columnEdge(one.id(), one.start(), "net"));
    }

    private static ObjectNode columnEdge(String id, Instant time, String source) {
        return NativeRows.edge(id, time).put("source_column_name", source).put("target_column_name", "revenue");
    }

    private void plant(String table, List<Planted> statements, Function<Planted, ObjectNode> toRow) {
        planted.put(table, statements.stream().map(toRow).toList());
        workspace.tables.set(table, planted.get(table));
    }

    @Override
    protected List<Path> export(Path into) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String table : planted.keySet()) {
            files.add(Files.write(
                    into.resolve(table + ".jsonl"),
                    planted.get(table).stream().map(ObjectNode::toString).toList()));
        }
        return files;
    }

    @Override
    protected Connector connect() {
        return new DatabricksConnector(
                new DatabricksSettings(
                        workspace.host(),
                        DatabricksSettings.SignIn.SERVICE_PRINCIPAL,
                        FakeLogin.CLIENT_ID,
                        FakeWarehouse.ID),
                () -> Optional.of(FakeLogin.CLIENT_SECRET),
                page -> {},
                sent::add);
    }

    @Override
    protected String denyAudit() {
        workspace.tables.deny(AUDIT);
        return "GRANT SELECT ON TABLE system.access.audit TO `oncall@example.com`;";
    }

    @Override
    protected void expireTokenSoon() {
        workspace.login.expireTokensAfter(4, "/statements");
    }

    @Override
    protected CountDownLatch stallNextRead() {
        return workspace.statements.stallNextRead();
    }

    @Override
    protected int cancelledStatements() {
        return workspace.statements.cancelled();
    }

    @Test
    void aTokenThatExpiresWhileAStatementRunsCostsOnlyThatStatement() {
        stallNextRead();
        workspace.login.expireTokensAfter(0, "GET /api/2.0/sql/statements");
        assertThat(fetchAndSelect("SELECT count(read_bytes) FROM statements")).containsExactly("3");
        assertThat(workspace.login.tokensIssued()).isEqualTo(2);
        assertThat(workspace.requests())
                .filteredOn(request -> request.startsWith("DELETE") && request.contains("/sessions"))
                .hasSize(2);
    }

    @Test
    void everyStatementIsTaggedListedAndPruned() {
        fetchAndSelect("SELECT 1");
        List<String> received = workspace.statements.received();
        assertThat(received).allMatch(sql -> sql.startsWith("/* inquest */ SELECT"));
        assertThat(received)
                .filteredOn(
                        sql -> sql.matches("(?s).*system.access.(audit|\\w+_lineage).*") && !sql.endsWith("LIMIT 0"))
                .isNotEmpty()
                .allMatch(sql -> sql.contains("event_date"));
        assertThat(workspace.statements.sessions()).singleElement().asString().contains("app:inquest", "UTC");
        assertThat(sent)
                .filteredOn(one -> one.target().equals("warehouse abc123"))
                .hasSameSizeAs(received)
                .noneMatch(one -> one.text().contains("?"));
        assertThat(sent.toString()).contains("GET /api/2.0/sql/history/queries").doesNotContain("access-", "secret");
    }

    @Test
    void aLongStatementThatEndedBetweenFetchesIsNotLostInASettledHour() {
        Instant start = NOW.minus(Duration.ofHours(20));
        try (Store store = Stores.open(folder)) {
            fetch(store, NOW, Work.silent());
            workspace.tables.set(
                    HISTORY,
                    List.of(NativeRows.tableStatement("overnight", start, "OPTIMIZE t")
                            .put("end_time", NOW.minusSeconds(600).toString())));
            fetch(store, NOW, Work.silent());
            assertThat(statuses(store)).containsEntry("overnight", "succeeded");
        }
    }

    @Test
    void historyIsNarrowedBelowAWeekAndKeepsItsLongStatements() {
        List<ObjectNode> rows = new ArrayList<>(planted.get(HISTORY));
        rows.add(NativeRows.tableStatement("for-days", NOW.minus(Duration.ofDays(6)), "OPTIMIZE t")
                .put("end_time", NOW.minusSeconds(600).toString()));
        workspace.tables.set(HISTORY, rows);
        workspace.tables.deny(AUDIT, LINEAGE, COLUMN_LINEAGE);
        workspace.tables.denyCost();
        workspace.statements.refuseScansOver(Duration.ofDays(4));
        try (Store store = Stores.open(folder)) {
            fetch(store, NOW, Work.silent());
            assertThat(StoredText.select(store, "SELECT id FROM statements WHERE read_bytes > 0"))
                    .containsExactlyInAnyOrder("for-days", "first", "morning", "recent");
        }
    }

    @Test
    void timeSettlesOnlyAsFarAsItsTableWasDelivered() {
        Instant stalled = NOW.minus(Duration.ofHours(10));
        Instant longAgo = NOW.minus(Duration.ofDays(200));
        workspace.tables.set(
                HISTORY,
                List.of(
                        NativeRows.tableStatement("oldest", NOW.minus(Duration.ofDays(2)), "SELECT 1"),
                        NativeRows.tableStatement("newest", stalled, "SELECT 2")));
        workspace.tables.set(
                AUDIT,
                List.of(
                        NativeRows.auditEvent("old", longAgo, "SELECT 1"),
                        NativeRows.auditEvent("new", NOW.minusSeconds(60), "SELECT 2")));
        workspace.tables.set(LINEAGE, List.of(NativeRows.edge("quiet-since", longAgo)));
        workspace.tables.denyCost();
        workspace.tables.set(COLUMN_LINEAGE, List.of(columnEdge("quiet-since", longAgo, "net")));
        try (Store store = Stores.open(folder)) {
            fetch(store, TimeWindow.ending(NOW, Duration.ofDays(3)), NOW, Work.silent());
            assertThat(StoredText.select(store, """
                            SELECT concat_ws(' ', feed, to_time, nullif(limited, '')) FROM coverage
                            WHERE state = 'COMPLETE' AND feed NOT LIKE '%-api' ORDER BY feed, to_time"""))
                    .containsExactly(
                            "databricks.audit 2026-11-09 12:30:00",
                            "databricks.column-lineage-days 2026-11-08 12:30:00",
                            "databricks.query-history 2026-11-08 12:30:00 before the system table's oldest row",
                            "databricks.query-history 2026-11-10 00:30:00",
                            "databricks.table-lineage 2026-11-08 12:30:00",
                            "databricks.table-lineage-days 2026-11-08 12:30:00");
        }
    }

    @Test
    void fetchingAgainReplacesRedactedText() {
        workspace.tables.deny(AUDIT, LINEAGE, COLUMN_LINEAGE);
        workspace.tables.set(
                HISTORY,
                planted.get(HISTORY).stream()
                        .map(row -> row.deepCopy().put("statement_text", "<REDACTED>"))
                        .toList());
        String first = "SELECT text_state FROM statements WHERE id = 'first'";
        try (Store store = Stores.open(folder);
                Connector connector = connect()) {
            fetch(store, NOW, Work.silent());
            assertThat(StoredText.select(store, first)).containsExactly("redacted");
            workspace.tables.set(HISTORY, planted.get(HISTORY));
            new Fetch(store, NOW, Consent.NEVER, Work.silent(), () -> {})
                    .again(true)
                    .run(connector.readers(Consent.NEVER, Work.silent()), DAY);
            assertThat(StoredText.select(store, first)).containsExactly("full");
        }
    }

    @Test
    void anOldRunningStatementFinishesBeforeTheSystemTableHasIt() {
        try (Store store = Stores.open(folder)) {
            fetch(store, NOW, Work.silent());
            Instant start = NOW.minus(Duration.ofHours(9)).plusMillis(123);
            workspace.history.set(List.of(NativeRows.apiStatement("long", start, "FAILED", "SELECT 3")));
            fetch(store, NOW, Work.silent());
            assertThat(statuses(store)).containsEntry("long", "failed");
        }
    }

    @Test
    void lineageOfNinetyDaysIsSummedByDayWithItsLastUse() {
        Instant day = Instant.parse("2026-08-20T00:00:00Z");
        ObjectNode dashboard = NativeRows.edge("read", day.plusSeconds(5))
                .remove(List.of("entity_type", "entity_id", "target_table_full_name", "target_type"));
        dashboard.putObject("entity_metadata").put("dashboard_id", "d-1");
        workspace.tables.set(
                LINEAGE,
                List.of(
                        NativeRows.edge("too-old", day.minus(Duration.ofDays(9))),
                        NativeRows.edge("z-first", day),
                        NativeRows.edge("a-last", day.plusSeconds(86_399)).put("created_by", "analyst@example.com"),
                        NativeRows.edge("next-day", day.plusSeconds(86_400)),
                        dashboard));
        assertThat(fetchAndSelect("""
                        SELECT concat_ws(' ', first_time, time, uses, "user", statement_id, target, entity_kind, entity)
                        FROM accesses ORDER BY first_time"""))
                .containsExactly(
                        "2026-08-20 00:00:00 2026-08-20 23:59:59 2 analyst@example.com a-last shop.mart.sales job 71",
                        "2026-08-20 00:00:05 2026-08-20 00:00:05 1 etl@example.com read dashboard d-1",
                        "2026-08-21 00:00:00 2026-08-21 00:00:00 1 etl@example.com next-day shop.mart.sales job 71");
    }

    @Test
    void columnLineageArrivesAsOneRowForEachEdgeAndDay() {
        Instant day = Instant.parse("2026-10-20T00:00:00Z");
        workspace.tables.deny(HISTORY, AUDIT, LINEAGE);
        workspace.tables.set(
                COLUMN_LINEAGE,
                List.of(
                        columnEdge("first", day, "net"),
                        columnEdge("last", day.plusSeconds(60), "net"),
                        columnEdge("other", day.plusSeconds(1), "tax"),
                        columnEdge("next-day", day.plusSeconds(86_400), "net")));
        try (Store store = Stores.open(folder)) {
            fetch(store, NOW, Work.silent());
            fetch(store, NOW, Work.silent());
            assertThat(StoredText.select(store, """
                            SELECT concat_ws(' ', source_column, target_column, uses, statement_id, run_id)
                            FROM column_accesses ORDER BY first_time"""))
                    .containsExactly(
                            "net revenue 2 last run-last",
                            "tax revenue 1 other run-other",
                            "net revenue 1 next-day run-next-day");
        }
    }

    @Test
    void deniedColumnLineageNamesItsGrantAndStopsNoOtherFeed() {
        workspace.tables.deny(COLUMN_LINEAGE);
        String grant = "GRANT SELECT ON TABLE system.access.column_lineage TO `oncall@example.com`;";
        assertThat(testConnection()
                        .get(LineageSummary.COLUMNS.title())
                        .problem()
                        .orElseThrow())
                .contains(grant);
        try (Store store = Stores.open(folder)) {
            assertThat(fetch(store, NOW, Work.silent()))
                    .filteredOn(outcome -> outcome.problem().isPresent())
                    .extracting(FeedOutcome::feed)
                    .containsExactly(LineageSummary.COLUMNS.title());
            assertThat(StoredText.select(store, "SELECT sum(uses) FROM accesses"))
                    .containsExactly("3");
            assertThat(StoredText.select(store, "SELECT reason FROM coverage WHERE feed LIKE '%column%'"))
                    .singleElement()
                    .asString()
                    .contains(grant);
        }
    }

    @Test
    void columnsThatAnOlderWorkspaceLacksAreUnknown() {
        workspace.tables.dropColumn(HISTORY, "query_tags");
        workspace.tables.dropColumn(LINEAGE, "entity_metadata");
        workspace.tables.dropColumn(LINEAGE, "statement_id");
        assertThat(fetchAndSelect("""
                        SELECT concat_ws(' ', count(read_bytes), count(tags),
                            (SELECT sum(uses) || ' ' || count(statement_id) FROM accesses)) FROM statements""")).containsExactly("3 0 3 0");
    }

    @Test
    void aResultOfManyChunksArrivesWholeAndAScanThatIsTooWideIsSplit() {
        workspace.tables.set(
                AUDIT,
                IntStream.range(0, 2_500)
                        .mapToObj(i -> NativeRows.auditEvent("s" + i, DAY.from().plusSeconds(i), "SELECT " + i))
                        .toList());
        workspace.statements.refuseScansOver(Duration.ofDays(20));
        assertThat(fetchAndSelect("SELECT count(DISTINCT text) || ' ' || (SELECT sum(uses) FROM accesses) FROM events"))
                .containsExactly("2500 3");
    }

    @Test
    void aTestTellsAbsentFromDeniedAndReportsWithheldText() {
        Instant recent = Instant.now().minusSeconds(60);
        workspace.tables.set(
                HISTORY,
                List.of(
                        NativeRows.tableStatement("a", recent, "<Redacted>"),
                        NativeRows.tableStatement("b", recent, ""),
                        NativeRows.tableStatement("c", recent, "")));
        workspace.tables.set(AUDIT, List.of());
        workspace.tables.drop(LINEAGE);
        Map<String, FeedOutcome> outcomes = testConnection();
        assertThat(outcomes.get(HISTORY).notes().toString())
                .contains("redacted in 1 of 3", "databricks_pii_access", "empty in 2 of 3", "customer-managed keys");
        assertThat(outcomes.get(AUDIT).notes())
                .singleElement()
                .asString()
                .contains("Verbose audit logs seem to be off");
        assertThat(outcomes.get(LINEAGE).problem().orElseThrow())
                .contains("enable the schema system.access")
                .doesNotContain("GRANT");

        workspace.tables.set(HISTORY, List.of(NativeRows.tableStatement("a", recent, "SELECT 1")));
        workspace.tables.set(AUDIT, List.of(NativeRows.auditEvent("a", recent, "SELECT 1")));
        outcomes = testConnection();
        assertThat(outcomes.get(HISTORY).notes()).isEmpty();
        assertThat(outcomes.get(AUDIT).notes()).isEmpty();
    }

    private Map<String, FeedOutcome> testConnection() {
        Map<String, FeedOutcome> outcomes = new HashMap<>();
        try (Connector connector = connect()) {
            ConnectionTest.run(
                    connector, Consent.NEVER, Work.silent(), outcome -> outcomes.put(outcome.feed(), outcome));
        }
        return outcomes;
    }

    private List<String> fetchAndSelect(String sql) {
        try (Store store = Stores.open(folder)) {
            assertThat(fetch(store, NOW, Work.silent()))
                    .allMatch(outcome -> outcome.problem().isEmpty());
            return StoredText.select(store, sql);
        }
    }
}
