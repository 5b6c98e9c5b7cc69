package inquest.source.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Usage, prices, names and runs, fetched with the real driver while Spark executes each statement. */
class CostFetchTest {
    private static final Instant NOW = Instant.parse("2026-11-10T12:30:00Z");
    private static final TimeWindow DAY = TimeWindow.since(NOW.minus(Duration.ofDays(1)));
    private static final Set<Topic> TOPICS = Set.of(Topic.USAGE, Topic.PRICES, Topic.NAMES, Topic.RUNS, Topic.TASKS);
    private static final String USAGE = BillingTables.USAGE.title();
    private static final String DBUS =
            "SELECT concat_ws(' ', time::DATE, sum(quantity) // 1000000000) FROM usage GROUP BY time::DATE ORDER BY 1";

    private final FakeWorkspace workspace = new FakeWorkspace();
    private Store store;

    @BeforeEach
    void plant(@TempDir Path folder) {
        store = Stores.open(folder);
        usage("too-old", "2026-10-09T23", "1000", "2026-10-10");
        usage("baseline", "2026-10-10T00", "2", "2026-10-10");
        usage("recent", "2026-11-10T08", "4", "2026-11-10");
        add(BillingTables.PRICES, """
                'sku_name': 'JOBS', 'cloud': 'AWS', 'currency_code': 'USD', 'usage_unit': 'DBU',
                'price_start_time': '2020-01-01T00:00:00Z', 'pricing': {'default': 9, 'effective_list': {'default': 0.15}}""");
        add(NameTables.JOBS, "'job_id': '7', 'name': 'zz old', 'change_time': '2025-01-01T00:00:00Z'");
        add(NameTables.JOBS, "'job_id': '7', 'name': 'orders', 'change_time': '2025-02-01T00:00:00Z'");
        add(NameTables.PIPELINES, "'pipeline_id': 'p', 'name': 'clicks', 'change_time': '2025-02-01T00:00:00Z'");
        add(NameTables.CLUSTERS, "'cluster_id': 'c', 'cluster_name': 'team', 'cluster_source': 'UI'");
        add(NameTables.WAREHOUSES, "'warehouse_id': 'w', 'warehouse_name': 'BI'");
        add(NameTables.WORKSPACES, "'workspace_name': 'prod', 'create_time': '2020-01-01T00:00:00Z'");
    }

    @AfterEach
    void stop() {
        store.close();
        workspace.close();
    }

    @Test
    void usageComesWithABaselineItsPriceAndItsNames() {
        assertThat(fetch(DAY, NOW))
                .hasSize(10)
                .allMatch(outcome -> outcome.problem().isEmpty());
        assertThat(StoredText.select(store, """
                        SELECT concat_ws(' ', id, time, ingested::DATE, quantity, price, job, pipeline, cluster, warehouse,
                            workspace, "user", tags) FROM usage ORDER BY time"""))
                .containsExactly(
                        "baseline 2026-10-10 00:00:00 2026-10-10 2000000000 150000000 orders clicks team BI prod ana {\"team\":\"a\"}",
                        "recent 2026-11-10 08:00:00 2026-11-10 4000000000 150000000 orders clicks team BI prod ana {\"team\":\"a\"}");
        assertThat(workspace.statements.received())
                .filteredOn(sql -> sql.contains(USAGE) && !sql.endsWith("LIMIT 0"))
                .isNotEmpty()
                .allMatch(sql -> sql.contains("usage_date BETWEEN"));
    }

    @Test
    void laterFetchesBringLateRecordsAndCorrectionsOfSettledDays() {
        fetch(DAY, NOW);
        usage("hours-late", "2026-11-09T20", "8", "2026-11-10");
        usage("retraction", "2026-10-10T00", "-2", "2026-11-10");
        usage("restatement", "2026-10-10T00", "1", "2026-11-10");
        usage("out-of-reach", "2026-10-09T23", "-1000", "2026-11-10");
        fetch(DAY, NOW.plusSeconds(300));
        assertThat(StoredText.select(store, DBUS)).containsExactly("2026-10-10 1", "2026-11-09 8", "2026-11-10 4");
    }

    @Test
    void aPastWindowThatIsAllSettledStillGetsItsCorrections() {
        TimeWindow past = TimeWindow.ending(Instant.parse("2026-10-20T00:00:00Z"), Duration.ofDays(1));
        usage("ancient", "2026-01-01T00", "1", "2026-01-01");
        fetch(past, NOW);
        usage("retraction", "2026-10-10T00", "-2", "2026-10-15");
        fetch(past, NOW.plusSeconds(300));
        assertThat(StoredText.select(store, DBUS)).containsExactly("2026-10-09 1000", "2026-10-10 0");
    }

    @Test
    void aRefreshSendsFewStatementsAndLeavesPricesAndNamesUntilTheNextHour() {
        fetch(DAY, NOW);
        int first = workspace.statements.received().size();
        assertThat(workspace.statements.received())
                .filteredOn(sql -> sql.contains("list_prices"))
                .hasSize(2);
        workspace.tables.set(NameTables.WORKSPACES.title(), List.of());
        add(NameTables.WORKSPACES, "'workspace_name': 'main', 'create_time': '2020-01-01T00:00:00Z'");
        fetch(DAY, NOW.plusSeconds(300));
        assertThat(workspace.statements.received().stream().skip(first))
                .hasSizeLessThanOrEqualTo(13)
                .allMatch(sql -> sql.contains(USAGE) || sql.contains("_timeline"));
        fetch(DAY, NOW.plusSeconds(1800));
        assertThat(StoredText.select(store, "SELECT DISTINCT workspace FROM usage"))
                .containsExactly("main");
    }

    @Test
    void aRunComesWithItsSlicesFromOutsideTheWindow() {
        for (Feed feed : RunTables.ALL) {
            slice(feed, "1", "2026-11-01T03");
            slice(feed, "1", "2026-11-05T10");
            slice(feed, "1", "2026-11-08T03");
            slice(feed, "2", "2026-10-01T03");
        }
        workspace.statements.refuseScansOver(Duration.ofDays(40));
        fetch(TimeWindow.ending(Instant.parse("2026-11-05T10:45:00Z"), Duration.ofMinutes(15)), NOW);
        for (Topic topic : List.of(Topic.RUNS, Topic.TASKS)) {
            assertThat(StoredText.select(
                            store,
                            "SELECT concat_ws(' ', run_id, day(time), compute_ids, warehouse_ids) FROM "
                                    + topic.table()))
                    .containsExactlyInAnyOrder("1 1 [c, w] [w]", "1 5 [c, w] [w]", "1 8 [c, w] [w]");
        }
    }

    @Test
    void aDeniedOrAbsentTableOfNamesLeavesIdsAndLosesNothing() {
        workspace.tables.deny(NameTables.JOBS.title());
        workspace.tables.drop(NameTables.CLUSTERS.title());
        List<FeedOutcome> outcomes = fetch(DAY, NOW);
        assertThat(outcomes).noneMatch(FeedOutcome::isLost);
        assertThat(outcomes)
                .filteredOn(outcome -> outcome.problem().isPresent())
                .map(outcome -> outcome.verdict(true) + ". " + outcome.problem().orElseThrow())
                .satisfiesExactly(
                        jobs -> assertThat(jobs)
                                .contains(
                                        "the job's id stands in",
                                        "ON TABLE system.lakeflow.jobs TO `oncall@example.com`"),
                        clusters -> assertThat(clusters).contains("enable the schema system.compute"));
        assertThat(StoredText.select(
                        store, "SELECT DISTINCT concat_ws(' ', price, job, cluster, warehouse) FROM usage"))
                .containsExactly("150000000 7 c BI");
    }

    @Test
    void deniedPricesAreALoss() {
        workspace.tables.deny(BillingTables.PRICES.title());
        assertThat(fetch(DAY, NOW))
                .filteredOn(FeedOutcome::isLost)
                .map(FeedOutcome::feed)
                .containsExactly(BillingTables.PRICES.title());
        assertThat(StoredText.select(store, "SELECT count(*) || ' ' || count(price) FROM usage"))
                .containsExactly("2 0");
    }

    private void usage(String id, String hour, String dbus, String ingested) {
        add(BillingTables.USAGE, """
                'record_id': '%s', 'usage_start_time': '%2$s:00:00Z', 'usage_end_time': '%2$s:10:00Z', 'usage_date': '%2$.10s',
                'usage_quantity': %3$s, 'ingestion_date': '%4$s', 'sku_name': 'JOBS', 'cloud': 'AWS', 'usage_unit': 'DBU',
                'usage_metadata': {'job_id': '7', 'dlt_pipeline_id': 'p', 'cluster_id': 'c', 'warehouse_id': 'w'},
                'identity_metadata': {'run_as': 'ana'}, 'custom_tags': {'team': 'a'}""".formatted(id, hour, dbus, ingested));
    }

    private void slice(Feed feed, String run, String hour) {
        String ids = feed.equals(RunTables.JOBS)
                ? "'run_id': '" + run
                : "'run_id': '" + hour + run + "', 'job_run_id': '" + run;
        add(feed, ids + """
                ', 'job_id': '7', 'period_start_time': '%1$s:00:00Z', 'period_end_time': '%1$s:50:00Z',
                'result_state': 'FAILED', 'compute_ids': ['c'], 'compute': [{'warehouse_id': 'w'}]""".formatted(hour));
    }

    private void add(Feed feed, String fields) {
        workspace.tables.add(feed.title(), "{'workspace_id': '11', " + fields + "}");
    }

    private List<FeedOutcome> fetch(TimeWindow window, Instant now) {
        try (Connector connector = new DatabricksConnector(
                workspace.settings().withWarehouse(FakeWarehouse.ID),
                () -> Optional.of(FakeLogin.TOKEN),
                page -> {},
                sent -> {})) {
            return new Fetch(store, now, Consent.NEVER, Work.silent(), () -> {})
                    .run(connector.readersOf(TOPICS, Consent.NEVER, Work.silent()), window);
        }
    }
}
