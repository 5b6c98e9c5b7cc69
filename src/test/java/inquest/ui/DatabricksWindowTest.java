package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.databricks.DatabricksSettings;
import inquest.source.databricks.RunTables;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.databricks.rig.JobReplies;
import inquest.source.databricks.rig.NativeRows;
import inquest.source.databricks.rig.UsualWorkspace;
import inquest.store.Store;
import inquest.store.Stores;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.SplitMenuButton;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class DatabricksWindowTest extends LiveWindowTest {
    private final FakeWorkspace workspace = UsualWorkspace.start();

    @AfterEach
    void stopWorkspace() {
        workspace.close();
    }

    @Test
    void connectsTestsAndFetchesWithATypedToken() throws IOException {
        workspace.warehouse.states("STOPPED");
        fillInToken();
        pressAndSettle("List");
        choose("#warehouse", 2);
        robot.interact(robot.lookup("#warehouse").queryAs(ChoiceBox.class)::hide);
        assertThat(shown("#warehouse")).contains("Ops (2X-Small, serverless, stopped)");

        press("Test");
        pressAndSettle("Leave it stopped");
        assertThat(shown("#outcomes")).contains("Query History API: works", "the warehouse Ops is stopped");
        assertThat(workspace.warehouse.starts()).isZero();

        press("Test");
        pressAndSettle("Start the warehouse");
        assertThat(shown("#outcomes"))
                .contains("system.query.history: failed; Query History API stands in", "system.access.audit: failed");
        pressAndSettle("Copy 20 GRANT statements");
        assertThat(clipboard().lines()).contains("GRANT SELECT ON TABLE system.access.audit TO `oncall@example.com`;");

        int requests = workspace.requests().size();
        pressAndSettle("Save");
        assertThat(workspace.requests()).hasSize(requests);
        assertThat(shown("#first-fetch")).contains("Nothing has been fetched");
        pressAndSettle("Fetch this window (F5)");
        assertThat(shown("#outcomes")).contains("Ask a metastore admin");
        pressAndSettle("Close");
        assertThat(texts(".explorer-grid")).contains("SELECT 'recent'", "SELECT 'earlier'");
        assertThat(texts("#first-fetch")).isEmpty();

        pushF5();
        settle();
        assertThat(dialogs()).isZero();
        assertThat(shown("#notice")).contains("Still not readable", "system.access.audit");
        click("#sent");
        assertThat(shown("#sent-list")).contains("/* inquest */").doesNotContain(FakeLogin.TOKEN);
        closeWindow();
        assertThat(UsualWorkspace.filesWithToken(folder)).isEmpty();
    }

    @Test
    void fetchingAgainBringsWhatNewAccessShowsInSettledTime() {
        openSaved(workspace.settings());
        pushF5();
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");
        pressAndSettle("Close");
        workspace.history.set(List.of(
                NativeRows.apiStatement("theirs", Instant.now().minusSeconds(20_000), "FINISHED", "SELECT 'theirs'")));
        command("Fetch this window again");
        settle();
        assertThat(texts(".explorer-grid")).contains("SELECT 'theirs'");
    }

    @Test
    void aTypedTokenIsDroppedWhenTheHostChanges() {
        fillInToken();
        pressAndSettle("Test");
        try (FakeWorkspace other = UsualWorkspace.start()) {
            type("#host", other.host());
            pressAndSettle("Test");
            assertThat(shown("#problem")).contains("Inquest stores no secrets");
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void aSecretIsAskedForAgainAfterARestartOrARefusal() {
        openSaved(workspace.settings());
        pushF5();
        type("#secret", "mistyped");
        pressAndSettle("Sign in");
        assertThat(shown(".dialog-pane")).contains("does not accept the token");
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");
        assertThat(texts(".explorer-grid")).contains("SELECT 'recent'");
    }

    @Test
    void aBrowserSignInLastsAcrossFetchesAndTheTimerNeverAsksForOne() throws Exception {
        openSaved(new DatabricksSettings(workspace.host(), DatabricksSettings.SignIn.BROWSER, "", ""));
        switchTimerOn();
        assertThat(browsed).isEmpty();
        assertThat(shown("#notice")).contains("timer is now off", "Fetch once to sign in");
        assertThat(texts("#timer")).isEmpty();

        pushF5();
        await(() -> !browsed.isEmpty());
        HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.ALWAYS)
                .build()
                .send(HttpRequest.newBuilder(browsed.get(0)).build(), HttpResponse.BodyHandlers.discarding());
        pressAndSettle("Close");
        pushF5();
        settle();
        assertThat(shown("#notice")).startsWith("Fetched");
        assertThat(browsed).hasSize(1);
    }

    @Test
    void theTimerWarnsOfTheWarehouseAndNeverStartsIt() {
        workspace.warehouse.states("STOPPED");
        openSaved(workspace.settings().withWarehouse(FakeWarehouse.ID));
        command("Refresh on a timer");
        assertThat(shown(".dialog-pane")).contains("keep it awake, and billed");
        pressAndSettle("Switch it on");
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");
        assertThat(dialogs()).isZero();
        assertThat(workspace.warehouse.starts()).isZero();
        assertThat(texts(".explorer-grid")).contains("SELECT 'recent'");
        pressAndSettle("Every 5 minutes: stop");
        assertThat(texts("#timer")).isEmpty();
    }

    @Test
    void cancellingReleasesAQuestionAndNoSecondFetchStartsMeanwhile() {
        workspace.warehouse.states("STOPPED");
        openSaved(workspace.settings().withWarehouse(FakeWarehouse.ID));
        pushF5();
        type("#secret", FakeLogin.TOKEN);
        press("Sign in");
        await(() -> robot.lookup("Start the warehouse").tryQuery().isPresent());
        robot.interact(
                () -> robot.lookup("#fetch").queryAs(SplitMenuButton.class).fire());
        assertThat(shown("#notice")).contains("is being fetched already");
        desk.tasks().cancelAll();
        settle();
        assertThat(dialogs()).isZero();
        assertThat(workspace.warehouse.starts()).isZero();
        assertThat(texts(".explorer-grid")).contains("SELECT 'recent'");
    }

    @Test
    void fetchesTheLineageAroundOneTable() {
        workspace.lineage.put("shop.mart.sales", Stores.json("""
                {'upstreams': [{'tableInfo': {'catalog_name': 'shop', 'schema_name': 'raw', 'name': 'orders',
                    'table_type': 'TABLE', 'lineage_timestamp': '2026-11-03 04:00:00.0'}}]}"""));
        openSaved(workspace.settings());
        Session session = session();
        robot.interact(() -> session.fetchLineage().orElseThrow().accept("shop.mart.sales"));
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");
        assertThat(shown("#notice")).contains("Fetched 1 edge around shop.mart.sales");
        assertThat(Stores.rows(session.store(), "SELECT id FROM accesses")).hasSize(1);
    }

    private void fillInToken() {
        open("empty");
        command("Connect to Databricks");
        choose("#sign-in", 2);
        type("#host", workspace.host());
        type("#secret", FakeLogin.TOKEN);
    }

    @Test
    void oneClickBringsAFailedRunsErrorItsClustersEndAndItsLogs() {
        Instant to = Instant.now().minusSeconds(1200);
        Instant from = to.minusSeconds(300);
        workspace.jobs.put(JobReplies.run(
                1,
                from,
                to,
                "FAILED",
                JobReplies.task(11, "load", 0, from, to, "FAILED").put("existing_cluster_id", "0-c")));
        workspace.jobs.outputs.put("11", (ObjectNode) Stores.json("{'error': 'The driver stopped'}"));
        workspace.events.cluster(
                "{'cluster_id': '0-c', 'state': 'TERMINATED', 'cluster_log_conf': {'volumes': {'destination': '/Volumes/a/b/c'}}}");
        workspace.events.add(
                "0-c",
                "{'cluster_id': '0-c', 'timestamp': %d, 'type': 'TERMINATING', 'details': {'reason': {'code': 'DRIVER_OUT_OF_MEMORY', 'type': 'CLIENT_ERROR'}}}"
                        .formatted(to.toEpochMilli()));
        String stamp = DateTimeFormatter.ofPattern("yy/MM/dd HH:mm:ss", Locale.ROOT)
                .withZone(ZoneOffset.UTC)
                .format(to);
        workspace.files.modifiedAt(to.plusSeconds(60));
        workspace.files.put(
                "/Volumes/a/b/c/0-c/driver/log4j-active.log",
                (stamp + " ERROR Driver: the heap is full\n").getBytes(StandardCharsets.UTF_8));
        try (Store store = home().open("prod")) {
            Stores.load(
                    store,
                    RunTables.JOBS,
                    "{'workspace_id': '%s', 'job_id': '7', 'run_id': '1', 'period_start_time': '%s', 'period_end_time': '%s', 'result_state': 'FAILED'}"
                            .formatted(FakeWorkspace.WORKSPACE_ID, from, to));
        }
        openSaved(workspace.settings());
        go(Place.ofView("runs").with(Place.SELECT, "first"));
        assertThat(workspace.requests()).isEmpty();

        press("Get the error, cluster and logs");
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");

        await(() -> !robot.lookup("#task-section").queryAll().isEmpty());
        assertThat(shown("#run-pane"))
                .contains("Asked at", "The driver stopped", "DRIVER_OUT_OF_MEMORY", "the heap is full");
    }

    private void openSaved(DatabricksSettings settings) {
        home().save(settings.toSource("prod"));
        open("prod");
    }

    private void switchTimerOn() {
        command("Refresh on a timer");
        pressAndSettle("Switch it on");
    }
}
