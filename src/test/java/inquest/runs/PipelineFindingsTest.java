package inquest.runs;

import static inquest.runs.ClustersTest.ended;
import static inquest.runs.ClustersTest.event;
import static inquest.runs.EventLogTest.counts;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PipelineFindingsTest extends WithFiles {
    @Test
    void droppedRowsAreFoundAndWarnedOnesAreNot() {
        imported(
                counts("u", "warned", "10:00", "COMPLETED", 1400, 0, 400),
                counts("u", "trickle", "10:00", "COMPLETED", 100_000, 3, 3),
                counts("u", "some", "10:00", "COMPLETED", 980, 20, 20),
                counts("u", "huge", "10:00", "COMPLETED", 90_000_000, 10_000, 10_000),
                counts("u", "main.sales.most", "10:00", "RUNNING", 250, 750, 750));

        assertThat(found("dropped-records", "severity subject"))
                .containsExactly("high|most", "medium|huge", "medium|some");
        assertThat(found("dropped-records", "summary").get(0))
                .isEqualTo("The flow main.sales.most of orders dropped 750 rows, 75% of what it read.");
    }

    @Test
    void goodUpdatesDoNotDiluteABadOneAndAUsualShareIsLow() {
        imported(
                counts("a", "rare", "08:00", "COMPLETED", 1_000_000, 0, 0),
                counts("b", "rare", "10:00", "COMPLETED", 50, 50, 50),
                counts("a", "always", "08:00", "COMPLETED", 80, 20, 20),
                counts("b", "always", "10:00", "COMPLETED", 79, 21, 21));

        assertThat(found("dropped-records", "severity subject")).contains("high|rare");
        assertThat(found("dropped-records", "severity subject", "--from", "2026-11-05T09:00:00Z"))
                .containsExactly("high|rare", "low|always");
        assertThat(found("dropped-records", "subject", "--to", "2026-11-05T09:00:00Z"))
                .containsExactly("always");
    }

    @Test
    void eventsWithoutCountsCheckNothing() {
        imported("{'id': 'e', 'timestamp': '2026-11-05T10:00:00Z', 'origin': {'flow_name': 'f'}, 'level': 'ERROR'}");

        assertThat(cli().run("findings").err()).containsPattern("Not checked: .*dropped-records.*counts a flow's rows");

        imported(counts("u", "counted", "10:00", "COMPLETED", 5, 0, 0), """
        {'id': 'f', 'timestamp': '2026-11-05T10:00:00Z', 'origin': {'flow_name': 'silent'},
        'details': {'flow_progress': {'status': 'COMPLETED'}}}""");

        assertThat(cli().run("findings").err()).containsPattern("Partly checked: .*dropped-records.*1 completed flow");
    }

    @Test
    void aFailedScriptIsHighUntilTheClusterStartsAgain() {
        imported(ClustersTest.state("'start_time': 1793872800000"));
        imported(
                event(1, "INIT_SCRIPTS_FINISHED", ClustersTest.SCRIPTS),
                ended(2, "INIT_SCRIPT_FAILURE", "CLIENT_ERROR"),
                event(30, "RUNNING", "{}"),
                ended(40, "DRIVER_OUT_OF_MEMORY", "CLIENT_ERROR"));

        assertThat(found("init-script-failure", "severity subject summary", "--to", "2026-11-05T10:20:00Z"))
                .containsExactly(
                        "high|nightly|The init script /setup.sh failed on the cluster nightly: no such package.");
        assertThat(found("init-script-failure", "severity")).containsExactly("low");
        assertThat(found("init-script-failure", "severity", "--from", "2026-11-05T10:20:00Z"))
                .isEmpty();
    }

    @Test
    void theClustersOfOneJobMakeOneFinding() {
        List<String> names = List.of("job-7-run-1-main", "job-7-run-2-main", "job-8-run-3");
        for (int i = 0; i < names.size(); i++) {
            imported(ClustersTest.state("'terminated_time': " + (1793872800000L + i)
                            + ", 'termination_reason': {'code': 'INIT_SCRIPT_FAILURE'}")
                    .replace("0-c", i + "-c")
                    .replace("nightly", names.get(i)));
        }

        assertThat(found("init-script-failure", "subject stake"))
                .containsExactlyInAnyOrder("job-7-run-2-main|2 failed starts", "job-8-run-3|1 failed start");
    }

    @Test
    void aClustersStateAloneShowsAFailedScript() {
        imported(ClustersTest.state(
                "'terminated_time': 1793872800000, 'termination_reason': {'code': 'GLOBAL_INIT_SCRIPT_FAILURE'}"));

        assertThat(found("init-script-failure", "subject summary"))
                .containsExactly("nightly|An init script failed on the cluster nightly.");
    }

    private List<String> found(String rule, String columns, String... options) {
        String[] command = Stream.concat(Stream.of("findings", "--filter=rule:" + rule), Stream.of(options))
                .toArray(String[]::new);
        assertThat(cli().run(command).err()).doesNotContain("it failed");
        return rows(columns, command);
    }
}
