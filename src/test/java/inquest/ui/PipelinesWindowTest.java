package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Platform;
import inquest.source.databricks.PipelineFeeds;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.databricks.rig.UsualWorkspace;
import inquest.ui.control.Place;
import java.time.Duration;
import java.time.Instant;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class PipelinesWindowTest extends LiveWindowTest {
    private final Instant start = Instant.now().minus(Duration.ofHours(1));

    private final FakeWorkspace workspace = UsualWorkspace.start();

    @AfterEach
    void stopWorkspace() {
        workspace.close();
    }

    @Test
    void theDemosIncidentsLeadFromAnUpdateToItsEventAndFromAClusterToItsScript() {
        openDemo(Platform.DATABRICKS);

        go(first("updates", "update_type:FULL_REFRESH"));
        assertThat(shown("#detail")).contains("DELTA_FAILED_TO_MERGE_FIELDS").doesNotContain("is FAILED");
        click("In the flow stg_web_events: open the event");
        assertThat(shown("#detail")).contains("at com.databricks.pipelines");

        go(first("flows", "dropped_share>0.1"));
        assertThat(texts("#detail .title-4")).containsExactly("stg_web_events");
        pressAndSettle("Its update");
        assertThat(shown("#detail")).contains("usually", "has_session_id", "known_device", "only warned about");
        click("known_device");
        assertThat(shown("#detail")).contains("Event by event", "Its flow dropped");

        go(first("cluster-events", "trouble:true"));
        pressAndSettle("Its cluster");
        assertThat(shown("#detail")).contains("An init script failed", "install_geo.sh", "No matching distribution");

        go(first("nodes", "cluster_id:session-rollup"));
        String fullest = shown("#load-chart");
        assertThat(fullest).containsPattern("Memory: driver \\d+%, workers 9\\d%");
        robot.interact(() -> robot.lookup("#load-chart")
                .queryAs(VBox.class)
                .getChildren()
                .get(0)
                .requestFocus());
        robot.push(KeyCode.LEFT);
        assertThat(shown("#load-chart")).isNotEqualTo(fullest);
    }

    @Test
    void anUpdateTellsUnaskedFromDeniedAndThenShowsItsCause() {
        openWithAFailedUpdate();
        go(first("updates", ""));
        assertThat(shown("#detail")).contains("has not been fetched", "have not been asked for yet");
        assertThat(workspace.requests()).isEmpty();

        workspace.failNext("/pipelines/p", 403);
        press("Fetch the event log");
        signIn();
        await(() -> desk.tasks().isIdle()
                && robot.lookup("#event-log-table").tryQuery().isPresent());
        assertThat(shown("#detail")).contains("and denied", "Only the pipeline's owner may call event_log()");
        type("#event-log-table", "log");
        pressAndSettle("Read that table");
        assertThat(shown("#detail")).contains("Write catalog.schema.table");

        workspace.events.pipeline("{'pipeline_id': 'p', 'run_as_user_name': 'owner@example.com'}");
        workspace.events.add("p", """
                {'id': 'e', 'timestamp': '%s', 'level': 'ERROR', 'origin': {'update_id': 'u'}, 'message': 'It failed.',
                'error': {'exceptions': [{'message': 'Path does not exist'}]}}""".formatted(start.plusSeconds(30)));
        pressAndSettle("Fetch the event log");
        await(() -> robot.lookup("#detail .error-box").tryQuery().isPresent());
        assertThat(shown("#detail")).contains("Path does not exist", "Read from the API");
    }

    @Test
    void aClusterIsAskedAboutFromItsPane() {
        workspace.events.cluster("{'cluster_id': '0-c', 'cluster_name': 'dlt-execution', 'state': 'TERMINATED'}");
        workspace.events.add(
                "0-c",
                "{'timestamp': %s, 'type': 'TERMINATING', 'details': {'reason': {'code': 'BRAND_NEW', 'type': 'CLOUD_FAILURE'}}}"
                        .formatted(start.plusSeconds(90).toEpochMilli()));
        openWithAFailedUpdate();
        go(first("updates", ""));

        pressAndSettle("Its cluster");
        press("Fetch its events, load and logs");
        signIn();

        await(() -> robot.lookup("#detail .error-box").tryQuery().isPresent());
        assertThat(shown("#detail"))
                .contains(
                        "dlt-execution",
                        "The reason is BRAND_NEW",
                        "the cloud provider",
                        "You may not read system.compute.node_timeline");
    }

    private void openWithAFailedUpdate() {
        store(PipelineFeeds.UPDATES, """
                {'pipeline_id': 'p', 'update_id': 'u', 'result_state': 'FAILED', 'compute': {'cluster_id': '0-c'},
                'period_start_time': '%s', 'period_end_time': '%s'}""".formatted(start, start.plusSeconds(60)));
        home().save(workspace.settings().withWarehouse(FakeWarehouse.ID).toSource("test"));
        open("test");
    }

    private void signIn() {
        await(() -> robot.lookup("#secret").tryQuery().isPresent());
        type("#secret", FakeLogin.TOKEN);
        pressAndSettle("Sign in");
    }

    private static Place first(String view, String filter) {
        return Place.ofView(view).with(Place.FILTER, filter).with(Place.SELECT, "first");
    }
}
