package inquest.cost;

import static inquest.cost.Account.at;
import static inquest.source.databricks.rig.JobReplies.course;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cli.Cli;
import inquest.source.databricks.rig.JobReplies;
import inquest.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saved replies of the Jobs API, alone and beside the timelines. */
class ReportedRunsTest {
    private static final String RUN = "run_id status duration_ms attempts";

    @TempDir
    Path folder;

    private Account account;

    @BeforeEach
    void open() {
        account = new Account(folder);
    }

    @Test
    void theApiAddsOnlyWhatLiesBeyondTheSlices() {
        reply(1, "02:10", "02:40", "FAILED");
        account.slice("2", "02:10", "02:40", "FAILED");
        reply(2, "02:09", "02:40", "SUCCESS");
        account.slice("3", "02:10", "03:00", "");
        reply(3, "02:10", "03:20", "TIMEDOUT");
        account.slice("4", "02:10", "03:00", "");
        reply(4, "02:10", "", "").put("read_time", at("03:30").toString());
        account.slice("5", "02:10", "02:40", "SUCCEEDED");
        reply(5, "02:10", "", "").put("read_time", at("02:45").toString());
        account.slice("6", "02:10", "03:00", "");
        reply(6, "02:10", "03:00", "CANCELED");
        reply(7, "02:10", "", "").putObject("state").put("life_cycle_state", "QUEUED");
        reply(8, "02:10", "", "");

        assertThat(account.show(RUN, "runs"))
                .containsExactlyInAnyOrder(
                        "1 failed 1800000 1",
                        "2 failed 1800000 1",
                        "3 failed 4200000 1",
                        "4 running 4800000 1",
                        "5 succeeded 1800000 1",
                        "6 canceled 3000000 1",
                        "7 queued - 1",
                        "8 running - 1");
    }

    @Test
    void aRepairCountsOnceWhicheverSideKnowsOfIt() {
        for (int id = 1; id <= 7; id++) {
            ObjectNode run = repaired(id).put("run_duration", 2_700_000);
            if (id > 5) {
                run.remove("repair_history");
            }
        }
        Stream.of("2", "3", "4", "7").forEach(id -> account.slice(id, "02:10", "02:40", "FAILED"));
        Stream.of("3", "4", "5").forEach(id -> account.slice(id, "05:50", "06:00", ""));
        Stream.of("4", "5").forEach(id -> account.slice(id, "06:00", "06:05", "SUCCEEDED"));

        assertThat(account.show("status duration_ms failed_tasks error", "runs"))
                .hasSize(7)
                .containsOnly("succeeded 2700000 - -");
        assertThat(account.show("attempts", "runs", "--filter=-run_id:6")).containsOnly("2");
        assertThat(account.show("task attempt status next_status", "tasks", "--filter=run_id:1", "--sort=start_time"))
                .containsExactly("load 1 failed succeeded", "load 2 succeeded -");
    }

    @Test
    void theNewestReplyWinsInAnyOrderOfImport() throws IOException {
        ObjectNode failed =
                JobReplies.run(1, at("02:10"), at("02:40"), "FAILED", task(11, 0, "02:10", "02:40", "FAILED"));
        ObjectNode repairing = JobReplies.run(
                1,
                at("02:10"),
                at("02:40"),
                "",
                task(11, 0, "02:10", "02:40", "FAILED"),
                task(12, 1, "05:50", "05:50", ""));
        repairing
                .putArray("repair_history")
                .add(course(at("02:10"), at("02:40"), "FAILED"))
                .add(course(at("05:50"), at("05:50"), ""));
        List<String> files = new ArrayList<>(List.of(
                Files.writeString(folder.resolve("list.json"), "{\"runs\": [" + failed + "], \"has_more\": false}")
                        .toString(),
                Files.writeString(folder.resolve("get.json"), repairing.toPrettyString())
                        .toString(),
                Files.writeString(folder.resolve("slices.csv"), """
                        workspace_id,job_id,run_id,period_start_time,period_end_time,result_state
                        11,7,1,2026-03-02T02:10:00Z,2026-03-02T02:40:00Z,FAILED
                        """).toString()));
        for (int order = 0; order < 2; order++) {
            Cli cli = new Cli(folder.resolve("home" + order));
            files.forEach(file ->
                    assertThat(cli.run("--source", "s", "import", file).exit()).isZero());
            assertThat(cli.run("show", "runs", "--format=jsonl").records())
                    .map(run -> Stream.of("job", "project", "status", "attempts", "duration_ms", "termination_code")
                            .map(name -> run.path(name).asText())
                            .toList())
                    .containsExactly(List.of("orders", "11", "running", "2", "1800000", "null"));
            Collections.reverse(files);
        }
    }

    @Test
    void aTasksErrorIsItsOutputsAndARunsIsThatOfItsFirstTaskToFail() {
        ObjectNode skipped = task(13, 0, "02:40", "02:40", "UPSTREAM_FAILED")
                .put("task_key", "send")
                .put("start_time", 0);
        ObjectNode late =
                task(12, 0, "02:10", "02:40", "FAILED").put("task_key", "check").put("environment_key", "default");
        reply(1, "02:10", "02:40", "FAILED", task(11, 0, "02:10", "02:20", "FAILED"), late, skipped);
        account.task("1", "load", "02:10", "02:20", "FAILED", "0302-c").put("run_id", "11");
        account.add("output", "{'metadata': {'run_id': 11}, 'error': '\\u001b[0;31mKeyError\\u001b[0m: id'}");

        assertThat(account.show("failed_tasks error", "runs")).containsExactly("check, load KeyError: id");
        assertThat(account.show("task status duration_ms compute error", "tasks"))
                .containsExactlyInAnyOrder(
                        "load failed 600000 0302-c KeyError: id",
                        "check failed 1800000 serverless Workload failed",
                        "send canceled 0 - -");
    }

    @Test
    void aReplyWithOnlyTheNewStatusIsRead() {
        List<String> codes =
                List.of("SUCCESS_WITH_FAILURES", "USER_CANCELED", "MAX_CONCURRENT_RUNS_EXCEEDED", "DRIVER_ERROR");
        for (String code : codes) {
            ObjectNode run = reply(codes.indexOf(code), "02:10", "02:40", "FAILED");
            run.remove("state");
            run.set("status", Stores.json("{'state': 'TERMINATED', 'termination_details': {'code': '" + code + "'}}"));
        }

        assertThat(account.show("status", "runs", "--sort=run_id"))
                .containsExactly("succeeded", "canceled", "canceled", "failed");
    }

    @Test
    void theUsualIsTheMedianOfThreeOrMoreEarlierSuccessesWhateverTheWindow() {
        account.slice("ancient", "-900:00", "-899:00", "SUCCEEDED");
        account.slice("a", "01:00", "01:10", "SUCCEEDED");
        account.slice("b", "02:00", "02:12", "SUCCEEDED");
        account.slice("c", "03:00", "03:01", "FAILED");
        account.slice("d", "04:00", "04:50", "SUCCEEDED");
        account.slice("other", "04:00", "04:59", "SUCCEEDED").put("workspace_id", "12");
        account.slice("e", "25:00", "25:36", "SUCCEEDED");

        assertThat(account.show("usual_ms", "runs", "--filter=-run_id:e")).containsOnly("-");
        assertThat(account.show("run_id usual_ms times_usual", "slow-runs", "--from=2026-03-03"))
                .containsExactly("e 720000 3");
    }

    @Test
    void aJobIsFoundFailedUntilItIsRepairedOrSucceeds() {
        account.slice("1", "01:00", "01:10", "SUCCEEDED");
        account.slice("2", "02:00", "02:10", "FAILED").put("termination_code", "DRIVER_ERROR");
        account.slice("3", "03:00", "03:10", "TIMED_OUT");
        account.task("3", "load", "03:00", "03:10", "TIMED_OUT", "c");
        account.slice("4", "04:00", "04:00", "SKIPPED");
        account.slice("3", "05:00", "05:10", "SUCCEEDED");
        account.task("3", "load", "05:00", "05:10", "SUCCEEDED", "c");

        assertThat(failedJobs("--to=2026-03-02T02:30Z"))
                .containsExactly("medium The job 7 failed at 2026-03-02 02:10: DRIVER_ERROR.");
        assertThat(failedJobs("--from=2026-03-02T02:30Z", "--to=2026-03-02T04:30Z"))
                .containsExactly("high The job 7 failed at 2026-03-02 03:10 in load, 2 runs in a row.");
        assertThat(failedJobs("--to=2026-03-02T05:05Z"))
                .singleElement()
                .asString()
                .startsWith("medium")
                .contains("a repair has begun");
        assertThat(failedJobs()).isEmpty();
    }

    @Test
    void namesakesAreToldApartAndOneOffRunsOfOneNameAreOneJob() {
        reply(1, "02:00", "02:10", "FAILED", task(11, 0, "02:00", "02:10", "FAILED"));
        account.add(
                "output",
                "{'metadata': {'run_id': 11}, 'error': 'wrapped', 'error_trace': "
                        + "'java.lang.RuntimeException: wrapped\\n\\tat a.B.c(B.java:1)\\nCaused by: java.io.IOException: disk full\\n\\tat a.B.d(B.java:2)'}");
        reply(2, "02:00", "02:10", "FAILED").put("job_id", 8);
        reply(3, "02:00", "02:10", "FAILED")
                .put("job_id", 9)
                .put("run_type", "SUBMIT_RUN")
                .put("run_name", "once");
        reply(4, "03:00", "03:10", "SUCCESS")
                .put("job_id", 10)
                .put("run_type", "SUBMIT_RUN")
                .put("run_name", "once");

        assertThat(failedJobs())
                .containsExactlyInAnyOrder(
                        "medium The job orders (job 11/7) failed at 2026-03-02 02:10 in load: java.io.IOException: disk full.",
                        "medium The job orders (job 11/8) failed at 2026-03-02 02:10: Workload failed.");
    }

    private List<String> failedJobs(String... window) {
        return account
                .run(Stream.concat(Stream.of("findings", "--format=jsonl"), Stream.of(window))
                        .toArray(String[]::new))
                .records()
                .stream()
                .filter(finding -> finding.path("rule").asText().equals("job-failed"))
                .map(finding -> finding.path("severity").asText() + " "
                        + finding.path("summary").asText())
                .toList();
    }

    private ObjectNode repaired(int id) {
        ObjectNode run = reply(
                id,
                "02:10",
                "06:05",
                "SUCCESS",
                task(id * 10 + 1, 0, "02:10", "02:40", "FAILED"),
                task(id * 10 + 2, 1, "05:50", "06:05", "SUCCESS"));
        run.putArray("repair_history")
                .add(course(at("02:10"), at("02:40"), "FAILED"))
                .add(course(at("05:50"), at("06:05"), "SUCCESS"));
        return run;
    }

    private ObjectNode reply(int id, String from, String to, String result, ObjectNode... tasks) {
        return account.add(
                "replies",
                JobReplies.run(id, at(from), at(to.isEmpty() ? from : to), result, tasks)
                        .toString());
    }

    private static ObjectNode task(int id, int attempt, String from, String to, String result) {
        return JobReplies.task(id, "load", attempt, at(from), at(to), result);
    }
}
