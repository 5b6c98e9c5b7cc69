package inquest.source.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.ingest.FeedOutcome;
import inquest.model.Topic;
import inquest.source.live.Subject;
import inquest.store.Stores;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clusters, read with the real driver and client. */
class ClusterFetchTest extends WithEvents {
    @BeforeEach
    void plant() {
        workspace.events.cluster("""
                {'cluster_id': '0-c', 'cluster_name': 'nightly', 'state': 'TERMINATED', 'spark_context_id': 8123456789012345678,
                'cluster_log_conf': {'volumes': {'destination': '/Volumes/a/b/logs'}}}""");
        workspace.events.add(
                "0-c",
                event(3000, "RUNNING", ""),
                event(62, "CREATING", ""),
                event(61, "INIT_SCRIPTS_STARTED", ""),
                event(60, "TERMINATING", "'reason': {'code': 'INIT_SCRIPT_FAILURE', 'type': 'CLIENT_ERROR'}"));
        for (String cluster : List.of("0-c", "0-other")) {
            workspace.tables.add(ClusterFeeds.NODES.title(), """
                    {'cluster_id': '%s', 'instance_id': 'i', 'start_time': '2026-11-05T10:00:00Z', 'driver': true,
                    'cpu_user_percent': 12.5, 'cpu_system_percent': 12.5, 'cpu_wait_percent': 0.00001, 'mem_used_percent': 50}""".formatted(cluster));
        }
    }

    @Test
    void askingAboutAClusterBringsItsStateItsEventsAndItsOwnNodes() {
        lookup().ask(Subject.cluster("0-c").during(DAY));

        assertThat(stored("SELECT concat_ws(' ', name, log_destination, spark_context_id) FROM cluster_states"))
                .containsExactly("nightly /Volumes/a/b/logs 8123456789012345678");
        assertThat(stored("SELECT type FROM cluster_events ORDER BY time"))
                .containsExactly("CREATING", "INIT_SCRIPTS_STARTED", "TERMINATING");
        assertThat(stored("SELECT concat_ws(' ', cluster_id, is_driver, cpu, memory) FROM node_minutes"))
                .containsExactly("0-c true 0.25 0.5");
        assertThat(check("init-script-failure")).containsExactly("Partly checked", "nightly");
    }

    @Test
    void theNodesOfAllClustersAreFetchedOnRequest() {
        fetch(Topic.NODES);

        assertThat(stored("SELECT cluster_id FROM node_minutes ORDER BY 1")).containsExactly("0-c", "0-other");
    }

    @Test
    void aDeniedAndAForgottenClusterAreToldApart() {
        workspace.tables.denyCost();
        workspace.events.deny("0-c");

        assertThat(lookup().ask(Subject.cluster("0-c")).get(0).problem().orElseThrow())
                .contains("CAN ATTACH TO");
        assertThat(lookup().ask(Subject.cluster("0-gone")).get(0).problem().orElseThrow())
                .contains("over 30 days ago");
    }

    @Test
    void aFetchAsksAboutTheClustersOfFailuresAndNeedsNoWarehouse() {
        assertThat(fetch(Topic.CLUSTER_EVENTS).get(0).notes())
                .singleElement()
                .asString()
                .contains("none was asked about");
        assertThat(check("init-script-failure")).containsExactly("Not checked");

        Stores.load(
                store, RunTables.TASKS, task("0-c", "FAILED"), task("0-fine", "SUCCEEDED"), task("abc123", "FAILED"));

        assertThat(fetch(Topic.CLUSTER_EVENTS))
                .hasSize(2)
                .allMatch(outcome -> outcome.scope().equals("cluster 0-c"));
        assertThat(workspace.statements.received()).isEmpty();
        assertThat(check("init-script-failure")).containsExactly("Partly checked", "nightly");
    }

    @Test
    void aFetchAsksAboutABoundedNumber() {
        Stores.load(
                store,
                RunTables.TASKS,
                IntStream.range(0, 51).mapToObj(i -> task("0-" + i, "FAILED")).toArray(String[]::new));
        IntStream.range(0, 51).forEach(i -> workspace.events.cluster("{'cluster_id': '0-" + i + "'}"));

        assertThat(fetch(Topic.CLUSTER_EVENTS))
                .flatMap(FeedOutcome::notes)
                .singleElement()
                .asString()
                .contains("Only 50 of the 51");
    }

    private static String event(int minutesAgo, String type, String details) {
        return "{'cluster_id': '0-c', 'timestamp': %s, 'type': '%s', 'details': {%s}}"
                .formatted(NOW.minusSeconds(minutesAgo * 60L).toEpochMilli(), type, details);
    }

    private static String task(String compute, String state) {
        return """
                {'job_id': '1', 'job_run_id': '2', 'run_id': '%1$s', 'compute_ids': ['%1$s'], 'result_state': '%2$s',
                'period_start_time': '2026-11-05T10:55:00Z', 'period_end_time': '2026-11-05T11:00:00Z'}""".formatted(compute, state);
    }
}
