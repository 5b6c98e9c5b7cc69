package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TrendRulesTest extends WithFindings {
    private static final Duration DAY = Duration.ofDays(1);

    private static Stream<ObjectNode> lasting(Stream<ObjectNode> jobs, int queuedMinutes, int minutes) {
        return jobs.map(job -> {
            Instant start = Instant.parse(job.get("creation_time").asText()).plusSeconds(60L * queuedMinutes);
            return job.put("start_time", start.toString())
                    .put("end_time", start.plusSeconds(60L * minutes).toString());
        });
    }

    private static String merging(String table, String source, int rows) {
        return ("'statement_type': 'MERGE', 'query': 'MERGE d.%1$s USING d.%2$s ON true',"
                        + " 'destination_table': {'project_id': 'p', 'dataset_id': 'd', 'table_id': '%1$s'},"
                        + " 'referenced_tables': [{'project_id': 'p', 'dataset_id': 'd', 'table_id': '%2$s'}],"
                        + " 'dml_statistics': {'inserted_row_count': %3$d, 'updated_row_count': 0, 'deleted_row_count': 0}")
                .formatted(table, source, rows);
    }

    @Test
    void withoutABaselineNothingIsClaimedToBeChecked() {
        load(jobs("first", "2026-03-01T12:00:00Z", 1, DAY, merging("t", "s", 5)));
        assertThat(run("findings").err()).contains("Not checked: slower-than-usual, since nothing in this window");
        load(jobs("hourly", "2026-03-01T13:00:00Z", 4 * 24, Duration.ofHours(1), merging("t", "s", 5)));
        assertThat(run("findings").err())
                .contains(
                        "Partly checked: slower-than-usual", "Partly checked: table-late", "Partly checked: cost-spike")
                .contains("Partly checked: zero-rows-written, since what is stored starts at 2026-03-01 12:00");
        load(jobs("more", "2026-03-05T13:00:00Z", 4 * 24, Duration.ofHours(1), merging("t", "s", 5)));
        assertThat(run("findings", "--from=2026-03-08").err())
                .doesNotContain("slower-than-usual", "table-late", "cost-spike", "zero-rows-written");
    }

    @Test
    void aSlowRunIsHeldAgainstEarlierRunsAndQueueTimeIsNotSlowness() {
        load(lasting(jobs("usual", "2026-03-01T12:00:00Z", 6, DAY, ""), 0, 2));
        load(lasting(jobs("queued", "2026-03-08T12:00:00Z", 1, DAY, ""), 40, 2));
        assertThat(found("slower-than-usual", "subject")).isEmpty();
        load(lasting(jobs("slow", "2026-03-09T12:00:00Z", 1, DAY, ""), 0, 12));
        assertThat(found("slower-than-usual", "summary duration_ms"))
                .containsExactly(
                        "SELECT 1 took 12 m 00 s from 2026-03-09 12:00, where it usually takes 2 m 00 s. | 600000");
    }

    @Test
    void aJobRunIsHeldAgainstItsEarlierSuccesses() {
        List<Integer> minutes = List.of(10, 11, 12, 50);
        load(IntStream.range(0, minutes.size()).mapToObj(day -> record("""
                'workspace_id': '1', 'job_id': '7', 'run_id': '%d', 'run_name': 'nightly', 'result_state': 'SUCCEEDED',
                'period_start_time': '2026-03-1%<dT02:00:00Z', 'period_end_time': '2026-03-1%<dT02:%d:00Z'""".formatted(day, minutes.get(day)), "")));
        assertThat(found("slower-than-usual", "subject duration_ms")).containsExactly("nightly | 2340000");
        assertThat(found("slower-than-usual", "subject", "--to=2026-03-13")).isEmpty();
    }

    @Test
    void cacheHitsDoNotMakeAStatementUsuallyQuick() {
        load(lasting(jobs("hit", "2026-03-01T12:00:00Z", 20, Duration.ofHours(1), "'cache_hit': true"), 0, 0));
        load(lasting(jobs("real", "2026-03-03T12:00:00Z", 6, DAY, ""), 0, 12));
        assertThat(found("slower-than-usual", "subject")).isEmpty();
    }

    @Test
    void aDayUnderWayIsHeldAgainstTheSameHours() {
        load(jobs("hourly", "2026-03-01T00:30:00Z", 5 * 24 + 3, Duration.ofHours(1), ""));
        assertThat(found("cost-spike", "subject")).isEmpty();
        // Still less than a usual day of $150.
        load(job("big", "'creation_time': '2026-03-06 02:10:00', 'total_bytes_billed': " + 16 * TIB));
        assertThat(found("cost-spike", "summary stake"))
                .containsExactly(
                        "On 2026-03-06 the estimated cost is $118.75 so far, where a usual day costs $18.75 by that"
                                + " hour and $150.00 in all. | $100.00 above usual");
    }

    @ParameterizedTest
    @CsvSource({"Z, 2026-03-10T00:00:00Z", "+09:00, 2026-03-10T00:00:00+09:00", "GMT-3, 2026-03-10T00:00:00-03:00"})
    void aZoneMayBeOnlyAnOffset(String zone, OffsetDateTime start) {
        load(job("a", ""));
        run("prices", "budget=1");
        assertThat(found("over-budget", "time", "--zone=" + zone))
                .map(OffsetDateTime::parse)
                .containsExactly(start);
    }

    @Test
    void aWeeklyBatchIsNoSpikeOnceItHasComeTwice() {
        load(jobs("daily", "2026-02-25T12:00:00Z", 24, DAY, ""));
        load(jobs("weekly", "2026-03-02T13:00:00Z", 3, Duration.ofDays(7), "'total_bytes_billed': " + 10 * TIB));
        assertThat(found("cost-spike", "subject")).containsExactly("2026-03-09", "2026-03-02");
    }

    @Test
    void aTableBehindALateOneIsOfLowSeverityAndARetiredOneIsLeftOut() {
        Duration step = Duration.ofHours(4);
        load(jobs("raw", "2026-03-01T00:00:00Z", 60, step, merging("raw", "feed", 100)));
        load(jobs("mart", "2026-03-01T01:00:00Z", 64, step, merging("mart", "raw", 50))
                .map(job -> {
                    boolean isStarved =
                            Integer.parseInt(job.get("job_id").asText().substring(4)) >= 60;
                    ((ObjectNode) job.get("dml_statistics")).put("inserted_row_count", isStarved ? 0 : 50);
                    return job;
                }));
        assertThat(found("table-late", "subject severity duration_ms")).containsExactly("p.d.raw | high | 46800000");
        assertThat(found("zero-rows-written", "subject severity stake next"))
                .containsExactly(
                        "p.d.mart | low | about 200 rows missing | Start with p.d.raw, which it is written from and is broken too.");
        assertThat(evidence("table-late")).isNotEmpty().allMatch(id -> id.startsWith("raw"));
        assertThat(found("table-late", "subject", "--to=2026-03-10")).isEmpty();

        load(jobs("other", "2026-03-11T00:00:00Z", 80, step, ""));
        assertThat(found("table-late", "subject", "--from=2026-03-23")).isEmpty();
    }

    @Test
    void aFailedWriteIsAmongATablesWrites() {
        String failed =
                "'statement_type': 'MERGE', 'error_result': {'reason': 'invalidQuery'}, 'query': 'MERGE d.%s USING d.%s ON true'";
        load(job("mine", failed.formatted("raw", "feed")), job("theirs", failed.formatted("mart", "raw")));
        assertThat(cells("id", "show", "queries", "--filter=writes:p.d.raw")).containsExactly("mine");
        assertThat(cells("id", "show", "queries", "--filter=-writes:p.d.raw")).containsExactly("theirs");
    }
}
