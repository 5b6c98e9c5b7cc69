package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class JobLocationTest extends MeteredCostTest {
    private static final String JOBS = """
            job_id,creation_time,state,error_result,statement_type,total_bytes_billed
            a,2026-11-10 08:00:00,DONE,,SELECT,1099511627776""";

    @Test
    void anImportSaysWhereItWasPricedAndALocationCorrectsIt() {
        assertThat(load("csv", JOBS))
                .contains("Priced as US", "no reservation_id, so all its jobs are priced on demand");
        assertThat(show("cost", "cost")).containsExactly("6.25");
        assertThat(load("csv", JOBS, "--location", "europe-west2")).contains("Priced as europe-west2.");
        assertThat(show("cost", "cost")).containsExactly("7.8125");
    }

    @Test
    void aLocationReachesTimelinesToo() {
        load("csv", "period_start,job_id,period_slot_ms\n2026-11-10 08:00:00,a,1", "--location", "eu");
        assertThat(show("location", "slot-use")).containsExactly("EU");
    }

    @Test
    void olderRecordsNameTheirReservationOnlyInItsUsage() {
        String job = """
                {'jobReference': {'jobId': '%s', 'location': 'US'}, 'status': {'state': 'DONE'}, 'statistics': {'edition': '%s', \
                'creationTime': '1794297600000', 'totalSlotMs': '3600000', 'reservationUsage': [{'name': '%s'}], \
                'query': {'totalBytesBilled': '1099511627776'}}}""";
        assertThat(load(
                        "jsonl",
                        List.of(
                                job.formatted("a", "STANDARD", "projects/admin/locations/US/reservations/batch"),
                                job.formatted("b", "RESERVATION_EDITION_UNSPECIFIED", "unreserved"))))
                .doesNotContain("Priced as");
        load("jsonl", """
                {'insertId': 'x', 'timestamp': '2026-11-10T08:00:00Z', 'protoPayload': {'metadata': {'jobChange': {'job': {\
                'jobName': 'projects/p/jobs/c', 'jobStatus': {'jobState': 'DONE'}, 'jobStats': {'totalSlotMs': '5', \
                'queryStats': {'totalBilledBytes': '9'}, 'reservationUsage': [{'name': 'admin:US.bi'}]}}}}}}""");
        assertThat(show("id reservation cost", "cost --sort id"))
                .containsExactly("a | admin:US.batch | 0.04", "b | - | 6.25", "c | admin:US.bi | -");
    }
}
