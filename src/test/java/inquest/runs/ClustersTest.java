package inquest.runs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustersTest extends WithFiles {
    /** 2026-11-05T10:00:00Z. */
    private static final long TEN = 1_793_872_800_000L;

    static final String SCRIPTS = """
            {'init_scripts': {'reported_for_node': '10.0.0.1', 'global': [{'name': 'audit', 'status': 'SUCCEEDED'}],
            'cluster': [{'volumes': {'destination': '/Volumes/a/b/c/ok.sh'}, 'status': 'SUCCEEDED'},
                {'workspace': {'destination': '/setup.sh'}, 'status': 'FAILED_EXECUTION',
                    'error_message': 'Script exit status is non-zero', 'stderr': 'resolving\\nno such package\\n'},
                {'workspace': {'destination': '/later.sh'}, 'status': 'SKIPPED'}]}}""";

    @Test
    void aSavedReplyGivesPlainReasonsAndPassesUnknownCodesThrough() {
        imported("{'total_count': 5, 'events': ["
                + String.join(
                        ",",
                        ended(1, "INACTIVITY", "SUCCESS"),
                        ended(2, "DRIVER_OUT_OF_MEMORY", "CLIENT_ERROR"),
                        ended(3, "AZURE_QUOTA_EXCEEDED_EXCEPTION", "CLIENT_ERROR"),
                        ended(4, "BRAND_NEW", "SERVICE_FAULT"),
                        event(5, "RUNNING", "{}"))
                + "]}");

        assertThat(rows("reason trouble", "show", "cluster-events", "--sort", "time"))
                .containsExactly(
                        "It was idle for too long|false",
                        "The driver ran out of memory|true",
                        "A cloud quota is used up|true",
                        "BRAND_NEW|true",
                        "null|false");
        assertThat(rows("cluster reason troubles driver_memory", "show", "clusters"))
                .containsExactly("0-c|BRAND_NEW|3|null");
    }

    @Test
    void theScriptThatFailedIsFoundInEitherLayout() {
        imported(
                event(1, "INIT_SCRIPTS_FINISHED", SCRIPTS),
                event(2, "INIT_SCRIPTS_FINISHED", """
                {'init_scripts': {'cluster': [{'script': {'s3': {'destination': 's3://b/x.sh'}},
                    'execution_details': {'status': 'FAILED_FETCH', 'error_message': 'Access denied'}}]}}"""),
                event(3, "INIT_SCRIPTS_FINISHED", SCRIPTS.replace("FAILED_EXECUTION", "SUCCEEDED")));

        assertThat(rows("script script_error stderr trouble", "show", "cluster-events", "--sort", "time"))
                .containsExactly(
                        "/setup.sh|Script exit status is non-zero|resolving\nno such package\n|true",
                        "s3://b/x.sh|Access denied|null|true",
                        "null|null|null|false");
    }

    @Test
    void aClustersStateNamesItAndTellsOfATerminationOnce() {
        imported(state("'terminated_time': " + (TEN + 90_000) + ", 'termination_reason': {'code': 'BOOTSTRAP_TIMEOUT'},"
                + " 'cluster_log_conf': {'dbfs': {'destination': 'dbfs:/logs'}}"));
        assertThat(rows("cluster type code", "show", "cluster-trouble"))
                .containsExactly("nightly|TERMINATED|BOOTSTRAP_TIMEOUT");
        assertThat(rows("log_destination", "show", "clusters")).containsExactly("dbfs:/logs");

        imported(ended(1, "BOOTSTRAP_TIMEOUT", "CLOUD_FAILURE"));
        assertThat(rows("type", "show", "cluster-trouble")).containsExactly("TERMINATING");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewerStateClearsWhatAnOlderOneHad(boolean isNewestFirst) {
        String old = state("'terminated_time': " + TEN + ", 'termination_reason': {'code': 'BOOTSTRAP_TIMEOUT'},"
                + " 'cluster_log_conf': {'s3': {'destination': 's3://b/logs'}}");
        String restarted = state("'terminated_time': 0, 'last_restarted_time': " + (TEN + 60_000))
                .replace("TERMINATED", "RUNNING");
        imported(isNewestFirst ? restarted : old);
        imported(isNewestFirst ? old : restarted);

        assertThat(rows("state reason log_destination", "show", "clusters")).containsExactly("RUNNING|null|none");
    }

    @Test
    void nodesAreSummedUpByRoleAndAMissingFigureIsNoZero() {
        imported(
                node("d", true, 0, "10", 50),
                node("d", true, 1, "30", 90),
                node("d", true, 2, "null", 70),
                node("w1", false, 0, "70", 20),
                node("w2", false, 0, "20", 40));

        assertThat(rows("instance_id role minutes cpu peak_memory", "show", "nodes"))
                .containsExactly("d|driver|3|0.25|0.9", "w2|worker|1|0.25|0.4", "w1|worker|1|0.75|0.2");
        assertThat(rows("role mean_cpu most_memory", "show", "nodes", "--by", "role"))
                .containsExactly("driver|0.25|0.9", "worker|0.5|0.4");
        assertThat(rows("driver_memory worker_cpu", "show", "clusters")).containsExactly("0.9|0.5");
        assertThat(rows("cpu", "show", "node-minutes", "--from", "2026-11-05T10:02:00Z"))
                .containsExactly("null");
    }

    @Test
    void theTableOfClustersIsStillReadAsNames() {
        assertThat(imported("""
                        {'workspace_id': 1, 'cluster_id': '0-c', 'cluster_name': 'team', 'cluster_source': 'UI',
                        'driver_node_type': 'm5', 'dbr_version': '16.4', 'change_time': '2026-01-01T00:00:00Z'}""")).contains("system.compute.clusters");
        imported(event(1, "RUNNING", "{}"));

        assertThat(rows("cluster", "show", "cluster-events")).containsExactly("team");
    }

    static String event(int minute, String type, String details) {
        return "{'cluster_id': '0-c', 'timestamp': %s, 'type': '%s', 'details': %s}"
                .formatted(TEN + minute * 60_000L, type, details);
    }

    static String ended(int minute, String code, String type) {
        return event(minute, "TERMINATING", "{'reason': {'code': '%s', 'type': '%s'}}".formatted(code, type));
    }

    static String state(String rest) {
        return "{'cluster_id': '0-c', 'cluster_name': 'nightly', 'cluster_source': 'JOB', 'spark_version': '16.4.x', 'state': 'TERMINATED', "
                + rest + "}";
    }

    private static String node(String id, boolean isDriver, int minute, String user, int memory) {
        return """
                {'cluster_id': '0-c', 'instance_id': '%s', 'driver': %s, 'start_time': '2026-11-05T10:0%s:00Z',
                'cpu_user_percent': %s, 'cpu_system_percent': 5.0, 'mem_used_percent': %s}""".formatted(id, isDriver, minute, user, memory);
    }
}
