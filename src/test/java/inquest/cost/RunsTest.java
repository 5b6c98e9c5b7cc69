package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.Coverage;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.source.databricks.RunTables;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsTest {
    private Account account;

    @BeforeEach
    void priceJobs(@TempDir Path folder) {
        account = new Account(folder);
        account.price("JOBS", "0.5");
    }

    private ObjectNode usage(String run, String clock, String dbus) {
        return account.usage("JOBS", clock, dbus, "'job_id': '7', 'job_run_id': '" + run + "'");
    }

    @Test
    void aRunIsWholeInEveryWindowThatItReachesInto() {
        account.slice("1", "02:50", "03:00", "");
        account.slice("1", "03:00", "04:00", "");
        account.slice("1", "04:00", "04:20", "FAILED");
        Stream.of("02:00", "03:00", "04:00").forEach(hour -> usage("1", hour, "10"));
        String columns = "start_time status duration_ms cost";
        List<String> whole = account.show(columns, "runs");
        assertThat(whole)
                .singleElement()
                .asString()
                .startsWith("2026-03-02T02:50:00")
                .endsWith("failed 5400000 15");
        assertThat(account.show(columns, "runs", "--to", "2026-03-02T03:00:00Z"))
                .isEqualTo(whole);
        assertThat(account.show(columns, "runs", "--from", "2026-03-02T04:10:00Z"))
                .isEqualTo(whole);
        assertThat(account.show(columns, "runs", "--from", "2026-03-02T04:20:00Z"))
                .isEmpty();
        assertThat(account.show(columns, "runs", "--to", "2026-03-02T02:00:00Z"))
                .isEmpty();
    }

    @Test
    void theLatestAttemptDecidesAndTheWaitForARepairIsNotWork() {
        account.slice("repaired", "06:00", "06:15", "SUCCEEDED");
        account.slice("repaired", "02:10", "02:40", "TIMED_OUT");
        account.slice("repairing", "02:10", "02:40", "FAILED");
        account.slice("repairing", "05:30", "06:00", "");
        account.slice("at once", "02:10", "02:10", "SKIPPED");
        account.slice("at once", "02:10", "02:11", "SUCCEEDED");
        account.slice("on the hour", "02:10", "03:00", "");
        account.slice("on the hour", "03:00", "03:00", "CANCELLED");
        account.task("repaired", "load", "02:10", "02:40", "TIMED_OUT", "c");
        account.task("repaired", "load", "06:00", "06:15", "SUCCEEDED", "c");
        account.task("repairing", "load", "02:10", "02:40", "FAILED", "c");
        assertThat(account.show("run_id status duration_ms attempts failed_tasks", "runs"))
                .containsExactlyInAnyOrder(
                        "repaired succeeded 2700000 2 -",
                        "repairing running 3600000 2 load",
                        "at once succeeded 60000 2 -",
                        "on the hour canceled 3000000 1 -");
        assertThat(account.show("run_id", "running-now", "--from", "2026-03-02T06:40:00Z"))
                .containsExactly("repairing");
    }

    @Test
    void aStateThatIsNotKnownIsNoStatus() {
        account.slice("1", "02:10", "02:40", "HIBERNATED");
        account.slice("2", "02:10", "02:40", "error");
        assertThat(account.show("status result", "runs")).containsExactlyInAnyOrder("- HIBERNATED", "failed ERROR");
    }

    @Test
    void oneIdInTwoWorkspacesIsTwoRunsEachWithItsJobsNewestName() {
        account.add("jobs", "{'job_id': '7', 'name': 'zz old', 'change_time': '2026-01-01T00:00:00Z'}");
        account.add(
                "jobs",
                "{'job_id': '7', 'name': 'orders', 'change_time': '2026-02-01T00:00:00Z',"
                        + " 'delete_time': '2026-02-01T00:00:00Z'}");
        account.slice("1", "02:10", "02:40", "SUCCEEDED");
        account.slice("1", "02:10", "02:20", "FAILED")
                .put("workspace_id", "22")
                .put("run_type", "SUBMIT_RUN")
                .put("run_name", "one-off");
        usage("1", "02:00", "10");
        usage("1", "02:00", "4").put("workspace_id", "22");
        assertThat(account.show("job job_key status cost", "dearest-runs"))
                .containsExactly("orders 11/7 succeeded 5", "one-off 22/7 failed 2");
        assertThat(account.show("job", "runs", "--filter", "job_key:22/7 run_id:1"))
                .containsExactly("one-off");
    }

    @Test
    void aRunWithUsageAndNoSlicesIsListed() {
        usage("1", "02:00", "10").putObject("identity_metadata").put("run_as", "ana@example.com");
        assertThat(account.show("job run_id user start_time status duration_ms attempts cost", "runs"))
                .containsExactly("7 1 ana@example.com - - - - 5");
    }

    @Test
    void aRunThatUsedSharedComputeAtAllHasNoCost() {
        account.add(
                "clusters",
                "{'cluster_id': 'c1', 'cluster_name': 'team', 'cluster_source': 'UI', 'change_time': '2026-01-01'}");
        account.add(
                "clusters",
                "{'cluster_id': 'c2', 'cluster_name': 'own', 'cluster_source': 'JOB', 'change_time': '2026-01-01'}");
        account.add(
                "clusters",
                "{'workspace_id': '22', 'cluster_id': 'c2', 'cluster_name': 'other', 'cluster_source': 'API'}");
        account.usage("JOBS", "02:00", "100", "'cluster_id': 'c3'").put("billing_origin_product", "ALL_PURPOSE");
        account.usage("JOBS", "02:00", "100", "'warehouse_id': 'w'");
        for (String run : List.of("named", "billed", "typed", "sent", "own")) {
            account.slice(run, "02:10", "02:40", "SUCCEEDED");
            account.task(run, "first", "02:10", "02:20", "SUCCEEDED", "c2");
            usage(run, "02:00", "10");
        }
        account.task("named", "second", "02:20", "02:40", "SUCCEEDED", "c1");
        account.task("billed", "second", "02:20", "02:40", "SUCCEEDED", "c3");
        account.task("typed", "second", "02:20", "02:40", "SUCCEEDED", "w2")
                .set("compute", Stores.json("[{'warehouse_id': 'w2'}]"));
        account.statement("s", "02:20", "02:21")
                .set("query_source", Stores.json("{'job_info': {'job_id': '7', 'job_run_id': 'sent'}}"));
        assertThat(account.show("run_id cost own_cost compute why_unpriced", "runs"))
                .containsExactlyInAnyOrder(
                        "named - 5 team ran on an all-purpose cluster",
                        "billed - 5 c3 ran on an all-purpose cluster",
                        "typed - 5 w2 ran on a SQL warehouse",
                        "sent - 5 w ran on a SQL warehouse",
                        "own 5 5 - -");
        assertThat(account.show("count cost unpriced", "runs", "--by", "job")).containsExactly("5 5 4");
    }

    @Test
    void everyOtherUnknownCostSaysWhy() {
        account.slice("unpriced", "02:10", "02:40", "SUCCEEDED");
        usage("unpriced", "02:00", "10");
        usage("unpriced", "02:00", "10").put("sku_name", "NEW");
        account.slice("child", "02:10", "02:40", "SUCCEEDED").put("run_type", "WORKFLOW_RUN");
        account.slice("skipped", "02:10", "02:10", "SKIPPED");
        account.slice("nameless", "02:10", "02:40", "SUCCEEDED");
        account.slice("early", "01:10", "02:00", "");
        account.slice("early", "02:00", "02:40", "SUCCEEDED");
        usage("early", "02:00", "10");
        account.slice("half", "13:10", "14:00", "");
        account.slice("half", "14:00", "14:40", "SUCCEEDED");
        usage("half", "13:00", "10");
        account.slice("new", "15:10", "15:40", "SUCCEEDED");
        account.slice("so far", "13:10", "14:00", "");
        account.slice("so far", "14:00", "15:00", "");
        usage("so far", "13:00", "10");
        account.fetched(
                Account.span(Topic.USAGE, "02:00", "04:00", Coverage.State.COMPLETE, ""),
                Account.span(Topic.USAGE, "04:00", "16:00", Coverage.State.SETTLING, ""));
        assertThat(account.show("run_id cost why_unpriced", "runs"))
                .containsExactlyInAnyOrder(
                        "unpriced - has usage with no price",
                        "child - billed to its parent run",
                        "skipped - never started",
                        "nameless - no usage names it",
                        "early - partly billed or fetched",
                        "half - partly billed or fetched",
                        "new - not billed yet, or not fetched",
                        "so far 5 -");
        assertThat(account.run("show", "runs").err()).contains("No task runs are stored");
    }

    @Test
    void aRunThatLaterFetchesLeftBehindIsNotCalledRunning() {
        account.slice("old", "02:10", "03:00", "");
        account.slice("new", "70:10", "71:00", "");
        account.fetched(Account.span(Topic.RUNS, "48:00", "72:00", Coverage.State.SETTLING, ""));
        assertThat(account.show("run_id status", "runs")).containsExactly("new running", "old -");
    }

    @Test
    void overlappingExportsInAnyOrderGiveTheSameRuns(@TempDir Path folder) {
        List<String> slices = List.of(
                "{'run_id': '1', 'period_start_time': '2026-03-02T02:10:00Z', 'period_end_time': '2026-03-02T03:00:00Z'}",
                "{'run_id': '1', 'period_start_time': '2026-03-02T03:00:00Z', 'period_end_time': '2026-03-02T03:05:00Z'}",
                "{'run_id': '1', 'period_start_time': '2026-03-02T03:00:00Z', 'period_end_time': '2026-03-02T03:20:00Z',"
                        + " 'result_state': 'FAILED', 'compute_ids': ['c']}");
        Random random = new Random(3);
        Set<List<Row>> dumps = new HashSet<>();
        for (int round = 0; round < 4; round++) {
            List<String> order = new ArrayList<>(slices);
            order.add(slices.get(random.nextInt(3)));
            Collections.shuffle(order, random);
            try (Store store = Stores.open(folder.resolve("round" + round))) {
                order.forEach(slice -> Stores.load(store, RunTables.JOBS, slice));
                dumps.add(Stores.rows(
                        store, "SELECT time, end_time, state, compute_ids::VARCHAR FROM run_slices ORDER BY ALL"));
            }
        }
        assertThat(dumps)
                .singleElement()
                .satisfies(rows -> assertThat(rows).map(row -> row.get("state")).containsExactly(null, "FAILED"));
    }
}
