package inquest.cost;

import static inquest.source.bigquery.rig.NativeRows.flow;
import static org.assertj.core.api.Assertions.assertThat;

import inquest.source.bigquery.rig.NativeRows;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class TableUseTest extends WithStorage {
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
    private static final String USE = "table reads use";

    @Test
    void aJobReadsATableOnceWhateverItsShardsAndAScriptAddsNothing() {
        load(
                tables("sales.events_20260301", "sales.events_20260302", "sales.orders"),
                lines(
                        job("script", 0, flow("SCRIPT", null, "sales.orders")),
                        job("child", 0, "'parent_job_id': 'script', " + flow("SELECT", null, "sales.orders")),
                        job("shards", 1, flow("SELECT", null, "sales.events_20260301", "sales.events_20260302")),
                        job("wildcard", 2, flow("SELECT", null, "sales.events_*", "other.unlisted")),
                        job(
                                "failed",
                                2,
                                "'error_result': {'reason': 'invalid'}, " + flow("SELECT", null, "sales.orders"))));

        assertThat(show("most-read-tables --from 2026-11-01", "table reads last_read logical_cost"))
                .containsExactly(
                        "acme-prod.sales.events_* | 2 | 2026-03-03T00:00:00.000Z | 4",
                        "acme-prod.other.unlisted | 1 | 2026-03-03T00:00:00.000Z | -",
                        "acme-prod.sales.orders | 1 | 2026-03-01T00:00:00.000Z | 2");
    }

    @Test
    void changingATableOrInquestsOwnLookIsNoUseOfIt() {
        load(
                tables("sales.merged", "sales.orders", "sales.checked", "sales.altered"),
                lines(table(
                        "sales.streamed",
                        "1 0 0 0 0",
                        "'project_id': 'acme-prod', 'storage_last_modified_time': '2026-03-20'")),
                lines(
                        job("merge", 0, flow("MERGE", "sales.merged", "sales.merged", "sales.orders")),
                        job("again", 1, flow("DELETE", "sales.merged$20260301", "sales.merged")),
                        job("alter", 1, flow("ALTER_TABLE", "sales.altered", "sales.altered")),
                        job("inquest_1", 2, flow("SELECT", null, "sales.checked")),
                        job("late", 60, flow("SELECT", null, "sales.orders"))));

        assertThat(show("unused-tables --sort table", USE))
                .containsExactly(
                        "acme-prod.sales.altered | 0 | none seen in 4 days",
                        "acme-prod.sales.checked | 0 | none seen in 4 days",
                        "acme-prod.sales.merged | 0 | none seen in 4 days",
                        "acme-prod.sales.streamed | 0 | none seen in 4 days");
        assertThat(show("write-only-tables", "table"))
                .containsExactly("acme-prod.sales.merged", "acme-prod.sales.streamed");
        assertThat(caveats("unused-tables")).contains("in 4 days of stored jobs", "other projects", "Storage Read API");
    }

    @Test
    void noTableIsUnusedWithoutJobsThatTellTheirSources() {
        load(tables("sales.orders", "sales.behind_a_view"));
        assertThat(show("table-use", "reads use")).containsOnly("- | not checked");

        load(lines(job("text", 0, "'query': 'SELECT * FROM sales.orders'")));
        assertThat(show("table-use", USE))
                .containsExactly(
                        "acme-prod.sales.orders | 1 | read", "acme-prod.sales.behind_a_view | - | not checked");
        assertThat(show("unused-tables", "table")).isEmpty();
        assertThat(caveats("unused-tables")).contains("Not checked");
    }

    @Test
    void jobsOfOneRegionSayNothingOfAnotherAndAWildcardLeavesADoubt() {
        run("import", "--location", "EU", tables("abroad.orders").toString());
        run(
                "import",
                "--location",
                "US",
                tables("sales.events_intraday_20260301", "sales.idle").toString(),
                lines(job("j", 0, flow("SELECT", null, "sales.events_*"))).toString());

        assertThat(show("table-use --sort table", USE))
                .containsExactly(
                        "acme-prod.abroad.orders | - | not checked",
                        "acme-prod.sales.events_* | 1 | read",
                        "acme-prod.sales.events_intraday_* | - | maybe by a wildcard",
                        "acme-prod.sales.idle | 0 | none seen in under a day");
    }

    @Test
    void theAuditLogAddsOnlyTheReadsThatJobsDoNotTell() {
        String session = "'tableDataRead': {'reason': 'CREATE_READ_SESSION'}";
        String change = "'tableDataChange': {'jobName': 'projects/other/jobs/their-merge'}";
        load(
                tables("sales.orders"),
                lines(
                        job("stored", 0, flow("SELECT", null, "sales.orders")),
                        job("by-text", 0, "'query': 'SELECT * FROM sales.orders'")),
                lines(Stream.of(
                                NativeRows.read("stored", START),
                                NativeRows.read("by-text", START),
                                NativeRows.read("inquest_1", START),
                                NativeRows.read("theirs", START),
                                NativeRows.read("theirs", START).put("insertId", "second-entry"),
                                NativeRows.read("their-merge", START),
                                NativeRows.entry("change", START, "data_access", change),
                                NativeRows.entry("session", START, "data_access", session))
                        .map(Object::toString)
                        .toArray(String[]::new)));

        assertThat(show("table-use", "reads written")).containsExactly("4 | true");
    }

    private Path tables(String... names) {
        return lines(Stream.of(names)
                .map(name -> table(name, "100 0 10 0 0", "'project_id': 'acme-prod'"))
                .toArray(String[]::new));
    }

    private static String job(String id, int day, String fields) {
        return NativeRows.job(id, START.plus(Duration.ofDays(day)), fields).toString();
    }
}
