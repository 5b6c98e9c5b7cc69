package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Work;
import inquest.question.Lead;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import inquest.triage.TriageTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MatchTest extends WithFindings {
    private static final String MISSING = "Not found: Table p:d.orders was not found in location US";

    @BeforeEach
    void loadRecords() {
        load(
                job("bquxjob_1a2b_3c4d", "'error_result': {'reason': 'notFound', 'message': '" + MISSING + "'}"),
                job(
                        "later_77001",
                        "'creation_time': '2026-03-11 12:00:00', 'error_result': {'reason': 'notFound', 'message': '"
                                + MISSING + "'}"),
                job("101", ""));
        load(record("""
                'workspace_id': '4242', 'job_id': '880011', 'run_id': '990022', 'result_state': 'FAILED',
                'period_start_time': '2026-03-10T10:00:00Z', 'period_end_time': '2026-03-10T10:20:00Z'""", ""));
        load(record("""
                'workspace_id': '4242', 'job_id': '880011', 'job_run_id': '990022', 'run_id': '770033', 'task_key': 'load',
                'period_start_time': '2026-03-10T10:00:00Z', 'period_end_time': '2026-03-10T10:20:00Z'""", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bquxjob_1a2b_3c4d                                                                   | queries id:bquxjob_1a2b_3c4d
            p:US.bquxjob_1a2b_3c4d                                                              | queries id:bquxjob_1a2b_3c4d
            https://console.cloud.google.com/bigquery?project=p&j=bq%3AUS%3Abquxjob_1a2b_3c4d   | queries id:bquxjob_1a2b_3c4d
            https://console.cloud.google.com/bigquery?ws=!1m5!1m4!1m3!1sp!2sbquxjob_1a2b_3c4d!3sUS | queries id:bquxjob_1a2b_3c4d
            https://w.example.com/sql/history?queryId=later_77001&o=101                         | queries id:later_77001
            https://w.example.com/jobs/880011/runs/990022?o=4242                                | runs run_id:990022 job_id:880011; runs job_id:880011
            https://w.example.com/?o=4242#job/880011/run/770033                                 | runs run_id:990022 job_id:880011; runs job_id:880011
            Failed, see <https://console.cloud.google.com/bigquery?j=bq%3AUS%3Abquxjob_1a2b_3c4d>. | queries id:bquxjob_1a2b_3c4d
            Look (https://w.example.com/jobs/880011/runs/990022?o=101), it broke | runs run_id:990022 job_id:880011; runs job_id:880011
            Alert: Run ID: 990022 has failed                                                    | runs run_id:990022 job_id:880011
            Syntax error at line 101 of the script                                              |
            TABLE P:D.ORDERS  was not found                                                     | queries id:later_77001
            Database Error in model x Not found: Table p:d.orderswas not found in location US compiled code | queries id:later_77001
            Not found: Table p:d.other was not found in location US                             |
            was not found                                                                       |
            """)
    void aPastedTextFindsItsRecord(String text, String leads) {
        assertThat(matches(text).stream()
                        .map(match -> match.lead().view() + " " + match.lead().filter())
                        .collect(Collectors.joining("; ")))
                .isEqualTo(leads == null ? "" : leads);
    }

    @Test
    void aRunOfAJobWithNoStoredNameIsNamedByThatJobsId() {
        assertThat(matches("990022").get(0).lead().title()).isEqualTo("Run of job 880011, 2026-03-10 10:00, failed");
    }

    @Test
    void anErrorIsFoundInStagesAndInStoredLogs(@TempDir Path logs) throws IOException {
        Files.writeString(Files.createDirectory(logs.resolve("driver")).resolve("log4j-active.log"), """
                26/03/10 10:05:00 ERROR Writer: The write was given up
                java.lang.RuntimeException: wrapped
                Caused by: java.io.IOException: No space left on device
                """);
        assertThat(run("import", logs.toString()).exit()).isZero();
        load(Stores.json("""
                {'Event': 'SparkListenerStageCompleted', 'Stage Info': {'Stage ID': 4, 'Stage Attempt ID': 0,
                    'Stage Name': 'save', 'Submission Time': 1773137100000, 'Completion Time': 1773137160000,
                    'Failure Reason': 'Job aborted due to stage failure: Task 3 failed 4 times'}}"""));
        for (String text : List.of("IOException: No space left on device", "Job aborted due to stage failure")) {
            Lead lead = matches(text).get(0).lead();
            assertThat(lead.view()).isEqualTo(text.startsWith("Job") ? "stages" : "logs");
            assertThat(cells("id", "show", lead.view(), "--filter=" + lead.filter()))
                    .hasSize(1);
        }
    }

    @Test
    void anIdLeadsToTheTriageRowOfItsError() {
        assertThat(TriageTable.load()
                        .search(matches("bquxjob_1a2b_3c4d").get(0).words())
                        .get(0)
                        .id())
                .isEqualTo("table-missing");
        assertThat(TriageTable.load()
                        .search(matches("990022").get(0).words())
                        .get(0)
                        .id())
                .isEqualTo("batch-failed");
        assertThat(matches("101").get(0).words()).isEmpty();
        assertThat(matches(MISSING).get(0).lead().title())
                .isEqualTo("Statement of ana, 2026-03-11 12:00, the newest of 2 with this error");
    }

    @ParameterizedTest
    @CsvSource({
        "Is (https://w.example.com/explore/data/c/s/t) late?, c.s.t",
        "https://w.example.com/explore/data/c/s/t?o=1, c.s.t",
        "https://console.cloud.google.com/bigquery?t=t&p=p-1&d=d&page=table, p-1.d.t",
        "https://console.cloud.google.com/bigquery?ws=%211m5%211m4%214m3%211sp%212sd%213st&x=1, p.d.t"
    })
    void aLinkNamesItsTable(String link, String table) {
        assertThat(Pasted.of(link).table()).contains(table);
    }

    private List<Match> matches(String text) {
        Home home = home();
        try (Store store = home.open(home.sourceNames().get(0))) {
            return store.read(Work.silent(), db -> Match.all(db, Pasted.of(text), ZoneOffset.UTC));
        }
    }
}
