package inquest.source.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.cli.Cli;
import inquest.cost.Answers;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.bigquery.rig.NativeRows;
import inquest.store.Home;
import inquest.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The topics that are fetched on request, from the command line to an answer. */
final class TimelineReadersTest {
    private static final String PROJECT = BigQueryRig.PROJECT;
    private static final String SLOTS = """
            period_start TIMESTAMP, period_slot_ms INT64, project_id STRING, user_email STRING, job_id STRING,
            job_type STRING, statement_type STRING, job_creation_time TIMESTAMP, job_start_time TIMESTAMP,
            job_end_time TIMESTAMP, state STRING, reservation_id STRING, total_bytes_billed INT64""";
    private static final String RESERVATIONS = """
            period_start TIMESTAMP, project_id STRING, reservation_id STRING, reservation_name STRING, edition STRING,
            slots_assigned INT64, autoscale STRUCT<current_slots INT64, max_slots INT64>,
            per_second_details ARRAY<STRUCT<autoscale_current_slots INT64, slots_assigned INT64>>""";
    private static final String WRITES = """
            start_timestamp TIMESTAMP, project_id STRING, dataset_id STRING, table_id STRING, error_code STRING,
            total_requests INT64, total_rows INT64, total_input_bytes INT64""";

    @RegisterExtension
    final BigQueryRig google = new BigQueryRig();

    @TempDir
    Path folder;

    private final Instant start = Instant.now().minusSeconds(7200).truncatedTo(ChronoUnit.HOURS);
    private Cli cli;

    @BeforeEach
    void connect() {
        cli = new Cli(folder.resolve("home"));
        new Home(cli.home()).save(google.settings(folder).toSpec("prod"));
        google.cloud()
                .jobs(PROJECT, "US", List.of(NativeRows.job("a", start, "'reservation_id': 'acme-admin:US.batch'")));
        google.cloud().view(PROJECT, "region-us", "RESERVATIONS_TIMELINE", RESERVATIONS, List.of());
    }

    private Stream<JsonNode> seconds(String job, String type, int from, int to, String state, long slotMs) {
        return IntStream.range(from, to)
                .mapToObj(second -> Stores.json("""
                {'period_start': '%s', 'job_id': '%s', 'project_id': 'acme-prod', 'statement_type': %s, 'state': '%s',
                 'period_slot_ms': %s, 'job_creation_time': '%s'}""".formatted(
                                start.plusSeconds(second),
                                job,
                                type,
                                state,
                                slotMs,
                                job.equals("old") ? start.minus(Duration.ofHours(30)) : start)));
    }

    private Cli.Result fetch(String... options) {
        Cli.Result result =
                cli.run(Stream.concat(Stream.of("fetch"), Stream.of(options)).toArray(String[]::new));
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return result;
    }

    @Test
    void anOrdinaryFetchAsksNoTimeline() {
        assertThat(fetch().out()).contains("INFORMATION_SCHEMA.JOBS,").doesNotContain("TIMELINE");
        assertThat(google.executedJobs().toString()).doesNotContain("TIMELINE");
    }

    @Test
    void fetchedMinutesAndImportedSecondsGiveOneAnswerApartAndTogether() throws IOException {
        List<JsonNode> rows = Stream.of(
                        seconds("script", "'SCRIPT'", 50, 70, "RUNNING", 3000),
                        seconds("old", "'MERGE'", 50, 70, "RUNNING", 3000),
                        seconds("load", "null", 0, 61, "PENDING", 0),
                        seconds("load", "null", 61, 65, "RUNNING", 6000))
                .flatMap(job -> job)
                .toList();
        google.cloud().view(PROJECT, "region-us", "JOBS_TIMELINE_BY_PROJECT", SLOTS, rows);
        String file = Files.write(
                        folder.resolve("timeline.jsonl"),
                        rows.stream().map(JsonNode::toString).toList())
                .toString();
        String figures = "slot_ms peak_slots queued_ms peak_queued";
        Cli files = new Cli(folder.resolve("files"));
        files.run("import", file);
        assertThat(Answers.of(files, figures, "slots --by project")).containsExactly("84000 | 9 | 61000 | 1");

        // A window that starts and ends within a minute reads all of it.
        assertThat(fetch(
                                "--only",
                                "slots",
                                "--from",
                                start.plusSeconds(55).toString(),
                                "--to",
                                start.plusSeconds(62).toString())
                        .out())
                .contains("JOBS_TIMELINE, acme-prod (US): 4 rows");
        assertThat(Answers.of(cli, figures, "slots --by project")).containsExactly("84000 | 9 | 61000 | 1");
        assertThat(cli.run("--source", "prod", "import", file).exit()).isZero();
        fetch("--only", "slots", "--again");
        assertThat(Answers.of(cli, figures, "slots --by project")).containsExactly("84000 | 9 | 61000 | 1");
        assertThat(Answers.of(cli, "statement_id slot_ms duration_ms", "job-timeline"))
                .containsExactly("load | 24000 | 4000", "old | 60000 | 20000");
        String hour = " --from " + start + " --to " + start.plusSeconds(3600);
        assertThat(Answers.of(cli, "count mean_slots", "slots-over-time" + hour))
                .containsExactly("60 | 0.023333");
    }

    @Test
    void reservationsComeFromTheAdminProjectOnceAJobNamesIt() {
        String minute = "{'period_start': '%s', 'reservation_id': 'acme-admin:US.batch', 'edition': 'STANDARD',"
                + " 'slots_assigned': 150, 'per_second_details': [%s]}";
        String details =
                String.join(",", Collections.nCopies(60, "{'slots_assigned': 50, 'autoscale_current_slots': 250}"));
        google.cloud()
                .view(
                        "acme-admin",
                        "region-us",
                        "RESERVATIONS_TIMELINE",
                        RESERVATIONS,
                        List.of(
                                Stores.json(minute.formatted(start, "")),
                                Stores.json(minute.formatted(start.plusSeconds(60), details))));
        google.cloud().deny("RESERVATIONS_TIMELINE", PROJECT);
        assertThat(fetch("--only", "reservations").err()).contains("No reservation seen");

        fetch("--only", "queries");
        assertThat(fetch("--only", "reservations").out()).contains("RESERVATIONS_TIMELINE, US: 2 rows");
        assertThat(Answers.of(cli, "baseline_slots autoscaled_slots cost", "reservations --sort time"))
                .containsExactly("150 | 0 | 0.1", "50 | 250 | 0.2");

        google.cloud().deny("RESERVATIONS_TIMELINE", "acme-admin");
        Cli.Result denied = cli.run("fetch", "--only", "reservations");
        assertThat(denied.exit()).isEqualTo(1);
        assertThat(denied.err()).contains("roles/bigquery.resourceViewer on acme-admin");
    }

    @Test
    void readsBothWaysOfIngestionOnce() {
        String minute = "{'start_timestamp': '" + start
                + "', 'project_id': 'acme-prod', 'dataset_id': 'raw', 'table_id': 'clicks',"
                + " 'total_requests': 1, 'total_rows': 1, 'total_input_bytes': %s}";
        google.cloud()
                .view(
                        PROJECT,
                        "region-us",
                        "STREAMING_TIMELINE_BY_PROJECT",
                        WRITES,
                        List.of(Stores.json(minute.formatted(200 << 20))));
        google.cloud()
                .view(
                        PROJECT,
                        "region-us",
                        "WRITE_API_TIMELINE_BY_PROJECT",
                        WRITES + ", stream_type STRING",
                        List.of(Stores.json(
                                minute.formatted((1 << 30) + ", 'stream_type': 'DEFAULT', 'error_code': 'OK'"))));
        fetch("--only", "ingestion");
        fetch("--only", "ingestion", "--again");
        assertThat(Answers.of(cli, "method cost", "ingestion-by-table"))
                .containsExactly("write-api | 0.025", "streaming | 0.01");
    }
}
