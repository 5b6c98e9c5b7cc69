package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class CapacityTest extends MeteredCostTest {
    private static final Instant EIGHT = Instant.parse("2026-11-10T08:00:00Z");
    private static final String BATCH = ", 'reservation_id': 'admin:US.batch'";

    /** A job's seconds, of which the last is DONE. */
    private static List<String> job(String id, int createdAt, int queued, int ran, long slotMs, String more) {
        return IntStream.range(0, queued + ran)
                .mapToObj(second -> """
                        {'period_start': '%s', 'job_id': '%s', 'project_id': 'acme-prod', 'user_email': '%s@example.com', \
                        'period_slot_ms': '%s', 'state': '%s', 'total_bytes_billed': 99, 'job_creation_time': '%s'%s}""".formatted(
                                EIGHT.plusSeconds(createdAt + second),
                                id,
                                id,
                                second < queued ? 0 : slotMs,
                                second < queued ? "PENDING" : second < queued + ran - 1 ? "RUNNING" : "DONE",
                                EIGHT.plusSeconds(createdAt),
                                more))
                .toList();
    }

    private static List<String> timeline() {
        return Stream.of(
                        job("script", 50, 0, 20, 3000, ", 'statement_type': 'SCRIPT'"),
                        job("child", 50, 0, 20, 3000, ", 'statement_type': 'MERGE'" + BATCH),
                        job("load", 0, 61, 4, 6000, ", 'job_type': 'LOAD'" + BATCH),
                        job("late", 240, 0, 60, 600, ", 'statement_type': 'SELECT'" + BATCH))
                .flatMap(List::stream)
                .toList();
    }

    @Test
    void countsEverySecondButAScriptsAndIdleMinutesToo() {
        assertThat(load("jsonl", timeline())).contains("JOBS_TIMELINE", "Left out: 20 rows of scripts");
        assertThat(show("slot_ms mean_slots peak_slots queued_ms peak_queued", "slots-over-time"))
                .containsExactly("120000 | 0.4 | 9 | 61000 | 1");
        assertThat(show("slot_ms", "slots --sort time")).containsExactly("30000", "54000", "0", "0", "36000");
        assertThat(show("user slot_ms jobs", "slot-users"))
                .containsExactly(
                        "child@example.com | 60000 | 1",
                        "late@example.com | 36000 | 1",
                        "load@example.com | 24000 | 1");
        assertThat(show("id", "queries")).isEmpty();
    }

    @Test
    void orderAndOverlapNeverChangeAFigureEvenWhereFilesSplitAMinute() {
        loadInPieces(timeline(), new Random(7));
        assertThat(show("slot_ms peak_slots queued_ms", "queueing-over-time")).containsExactly("120000 | 9 | 61000");
    }

    @Test
    void bandsRestOnTheWholeJobWhereverTheWindowEnds() {
        load(
                "jsonl",
                Stream.of(
                                job("edge", 0, 60, 300, 400, ""),
                                job("slow", 0, 61, 301, 800, ""),
                                job("stuck", 0, 301, 0, 0, ""),
                                job(
                                        "long",
                                        0,
                                        0,
                                        2,
                                        900,
                                        ", 'job_start_time': '2026-11-10T08:00:00Z', 'job_end_time': '2026-11-10T09:00:01Z'"))
                        .flatMap(List::stream)
                        .toList());
        assertThat(show(
                        "statement_id queue_band duration_band slot_band mean_slots",
                        "job-timeline --to 2026-11-10T08:00:30Z"))
                .containsExactly(
                        "edge | up to 1 min | up to 5 min | up to 0.4 | 0.4",
                        "long | up to 1 min | over 1 h | over 0.8 | 0.9",
                        "slow | 1 min to 5 min | 5 min to 1 h | 0.4 to 0.8 | 0.8",
                        "stuck | over 5 min | - | - | -");
        assertThat(show("count", "queue-bands --from 2026-11-10T08:02:00Z")).isEmpty();
    }

    @Test
    void aFileWithoutTypesFindsScriptsByTheirChildrenOrSaysThatItCannot() {
        load("csv", """
                period_start,job_id,parent_job_id,period_slot_ms
                2026-11-10 08:00:00,script,,500
                2026-11-10 08:00:00,child,script,500""");
        assertThat(show("slot_ms queued_ms", "slots")).containsExactly("500 | -");
        assertThat(load("csv", "period_start,job_id,period_slot_ms\n2026-11-10 08:00:00,other,1"))
                .contains("the slots of any script count twice");
    }

    @Test
    void capacityIsPricedByWhatWasHeldAndUseIsUnknownUntilItIsStored() {
        String minute = "{'period_start': '2026-11-10T08:0%s:00Z', 'project_id': 'admin', 'edition': 'ENTERPRISE',"
                + " 'slots_assigned': 100, 'autoscale': {'current_slots': 50}" + BATCH + "%s}";
        String details =
                String.join(",", Collections.nCopies(60, "{'slots_assigned': 200, 'autoscale_current_slots': 100}"));
        assertThat(load(
                        "jsonl",
                        List.of(
                                minute.formatted(0, ", 'period_autoscale_slot_seconds': 600"),
                                minute.formatted(1, ", 'per_second_details': [" + details + "]"),
                                minute.formatted(2, ", 'per_second_details': []"),
                                minute.formatted(9, ", 'is_creation_region': false"))))
                .contains("RESERVATIONS_TIMELINE");
        assertThat(show("baseline_slots autoscaled_slots used_slots cost", "reservations --sort time"))
                .containsExactly(
                        "100 | 10 | - | 0.11", "200 | 100 | - | 0.3", "100 | 50 | - | 0.15", "100 | 50 | - | 0.05");
        load("jsonl", timeline());
        assertThat(show("used_slots", "reservations --sort time")).containsExactly("0.5", "0.9", "0", "-");
        assertThat(show("baseline_slots used_slots utilisation cost", "reservations-over-time"))
                .containsExactly("125 | 0.466667 | 0.0025 | 0.61");
        assertThat(show("cost", "cost")).isEmpty();
    }

    @Test
    void aReservationWithoutAnEditionIsUnpricedAndNoneIsSaidCalmly() {
        load("csv", """
                period_start,reservation_id,slots_assigned,autoscale.current_slots
                2026-11-10 08:00:00,admin:US.flat,500,""");
        assertThat(show("baseline_slots cost unpriced", "reservations-over-time"))
                .containsExactly("500 | - | 1");
        assertThat(show("why_unpriced", "reservations")).containsExactly("no edition");
        assertThat(cli.run("show", "reservations", "--from", "2026-11-11").err())
                .contains("No reservation seen");
    }

    @Test
    void biEngineCountsAJobOnceWhateverItsReasons() {
        String job = "{'job_id': '%s', 'creation_time': '2026-11-10T08:00:00Z', 'state': 'DONE', 'error_result': null,"
                + " 'statement_type': 'SELECT', 'total_bytes_billed': 0, 'total_slot_ms': %s, 'bi_engine_statistics': %s}";
        load(
                "jsonl",
                List.of(
                        job.formatted("a", 1000, "{'bi_engine_mode': 'FULL', 'bi_engine_reasons': []}"),
                        job.formatted(
                                "b",
                                5001,
                                "{'acceleration_mode': 'PARTIAL_INPUT', 'bi_engine_reasons': [{'code': 'OTHER_REASON'},"
                                        + " {'code': 'INPUT_TOO_LARGE'}, {'code': 'OTHER_REASON'}]}"),
                        job.formatted("c", 9, "null")));
        load("json", """
                {'jobReference': {'jobId': 'd'}, 'status': {'state': 'DONE'}, 'statistics': {'creationTime': '1794297600000',
                 'totalSlotMs': '1001', 'query': {'biEngineStatistics': {'biEngineMode': 'DISABLED',
                 'biEngineReasons': [{'code': 'NO_RESERVATION', 'message': 'None'}]}}}}""");
        assertThat(show("mode reason slot_band count", "bi-engine-modes"))
                .containsExactly(
                        "full | none | up to 1 s | 1",
                        "partial | INPUT_TOO_LARGE, OTHER_REASON | over 5 s | 1",
                        "disabled | NO_RESERVATION | 1 s to 5 s | 1");
    }
}
