package inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.app.Main;
import inquest.model.Work;
import inquest.source.bigquery.GoogleTransport;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.bigquery.rig.NativeRows;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.databricks.rig.UsualWorkspace;
import inquest.source.live.Consent;
import inquest.store.Home;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code connect} and {@code fetch}. What needs an environment or a signal runs in a process of its own. */
final class LiveCommandsTest {
    @RegisterExtension
    final BigQueryRig google = new BigQueryRig();

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void plantJobs() {
        cli = new Cli(folder.resolve("home"));
        google.cloud().dataset(BigQueryRig.PROJECT + ".sales", "US");
        google.cloud().jobs(BigQueryRig.PROJECT, "US", List.of(job("today", 2), job("yesterday", 30)));
    }

    @Test
    void connectsTestsAndFetchesADayOfBigQuery() {
        Cli.Result tested = connectBigQuery("--test");
        assertThat(tested.exit()).as(tested.err()).isZero();
        assertThat(tested.err()).contains("datasets are in US");
        assertThat(tested.out().lines()).hasSize(3).allMatch(line -> line.endsWith(": works"));
        assertThat(ids()).isEmpty();

        Cli.Result fetched = cli.run("fetch");
        assertThat(fetched.exit()).as(fetched.err()).isZero();
        assertThat(fetched.out()).contains("INFORMATION_SCHEMA.JOBS, acme-prod (US): 1 row");
        assertThat(ids()).containsExactly("today");
        assertThat(cli.run("fetch", "--from", "48h").exit()).isZero();
        assertThat(ids()).containsExactly("today", "yesterday");
        assertThat(cli.run("fetch").out()).contains("INFORMATION_SCHEMA.JOBS, acme-prod (US): 0 rows");
        assertThat(cli.run("fetch", "--again").out()).contains("INFORMATION_SCHEMA.JOBS, acme-prod (US): 1 row");

        Cli.Result moved = connectBigQuery("--region", "EU");
        assertThat(moved.exit()).isEqualTo(2);
        assertThat(moved.err()).contains("acme-prod (US)", "--keep-rows");
        assertThat(connectBigQuery("--region", "EU", "--keep-rows").exit()).isZero();
    }

    @Test
    void onlyAFeedThatNothingStandsInForFailsTheCommand() {
        google.cloud().deny("bigquery.jobs.listAll", BigQueryRig.PROJECT);
        connectBigQuery();
        Cli.Result limited = cli.run("fetch");
        assertThat(limited.exit()).as(limited.out()).isZero();
        assertThat(limited.out()).contains("failed; \"own jobs only\" stands in");
        assertThat(limited.err()).contains("roles/bigquery.resourceViewer on acme-prod");

        google.cloud().deny("logging.logEntries.list", BigQueryRig.PROJECT);
        Cli.Result denied = cli.run("fetch");
        assertThat(denied.exit()).isEqualTo(1);
        assertThat(denied.err()).contains("roles/logging.privateLogViewer");
    }

    @Test
    void onlyReadsTheTopicsThatAreNamed() {
        google.cloud().deny("logging.logEntries.list", BigQueryRig.PROJECT);
        connectBigQuery();
        Cli.Result jobs = cli.run("fetch", "--only", "Queries");
        assertThat(jobs.out())
                .contains("INFORMATION_SCHEMA.JOBS, acme-prod (US): 1 row")
                .doesNotContain("Lineage");
        assertThat(cli.run("fetch", "--only", "usage,billed").err()).contains("no feed of usage or billed");
        Cli.Result unknown = cli.run("fetch", "--only", "sloths");
        assertThat(unknown.exit()).isEqualTo(2);
        assertThat(unknown.err()).contains("no topic is called sloths", "slots, reservations");
    }

    @Test
    void aDearFetchNeedsItsOwnFlag() {
        google.cloud().bytesPerTable(1L << 40);
        connectBigQuery();
        Cli.Result refused = cli.run("fetch", "--allow-many-rows", "--start-warehouse");
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("pass --allow-cost");
        assertThat(google.executedJobs()).isEmpty();
        assertThat(cli.run("fetch", "--allow-cost").exit()).isZero();
        assertThat(ids()).containsExactly("today");
    }

    @ParameterizedTest
    @CsvSource({"y,true", "' YES',true", "n,false", "'',false", "yesterday,false"})
    void aTerminalIsAsked(String typed, boolean given) {
        PrintStream unseen = new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8);
        Terminal terminal = new Terminal(
                new ByteArrayInputStream((typed + "\ny\n").getBytes(StandardCharsets.UTF_8)), unseen, unseen, true);
        Consent consent = new ConsentOptions().consent(terminal, Work.silent());
        assertThat(consent.given(Consent.Subject.COST, "Go on?")).isEqualTo(given);
        assertThat(consent.given(Consent.Subject.MANY_ROWS, "Go on?")).isTrue();
        assertThat(consent.given(Consent.Subject.START_WAREHOUSE, "Nobody answers this."))
                .isFalse();
    }

    @Test
    void anInterruptCancelsTheRemoteJob() throws Exception {
        connectBigQuery();
        CountDownLatch running = google.stallNextRead();
        Process fetch = start("fetch");
        assertThat(running.await(2, TimeUnit.MINUTES)).isTrue();
        fetch.destroy();
        assertThat(outputOf(fetch)).contains("Cancelling").doesNotContain("Exception");
        assertThat(google.cancelledJobs()).isEqualTo(1);
    }

    @Test
    void databricksTakesItsTokenFromTheEnvironmentAndStartsAWarehouseOnlyByFlag() throws Exception {
        try (FakeWorkspace workspace = UsualWorkspace.start()) {
            workspace.warehouse.states("STOPPED");
            cli.run(
                    "connect",
                    "databricks",
                    "--host",
                    workspace.host(),
                    "--sign-in",
                    "token",
                    "--warehouse",
                    FakeWarehouse.ID);
            assertThat(workspace.requests()).isEmpty();

            assertThat(outputOf(start("fetch")))
                    .contains("pass --start-warehouse", "system.access.audit, 127.0.0.1: failed");
            assertThat(workspace.warehouse.starts()).isZero();
            assertThat(ids()).containsExactly("recent", "earlier");

            Process started = start("fetch", "--start-warehouse");
            assertThat(outputOf(started))
                    .contains("GRANT SELECT ON TABLE system.access.audit TO `oncall@example.com`;")
                    .doesNotContain(FakeLogin.TOKEN);
            assertThat(started.exitValue()).isEqualTo(1);
            assertThat(workspace.warehouse.starts()).isEqualTo(1);
            assertThat(UsualWorkspace.filesWithToken(folder)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "connect databricks --host a.example.com --token s3cret,never taken as arguments",
        "connect databricks --host a.example.com --client-secret=s3cret,never taken as arguments",
        "connect databricks --host a.example.com --profile prod,either --profile",
        "connect databricks --host http://a.example.com,not a workspace's address",
        "connect databricks --host a.example.com --sign-in service-principal,client id",
        "connect bigquery --project Acme --region US,not a project id",
        "connect,subcommand",
        "fetch,Add one with connect"
    })
    void badInputIsExplainedAndSavesNothing(String arguments, String message) {
        Cli.Result result = cli.run(arguments.split(" ", -1));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("s3cret");
        assertThat(new Home(cli.home()).sourceNames()).isEmpty();
    }

    private static ObjectNode job(String id, int hoursAgo) {
        return NativeRows.job(
                id,
                Instant.now().minus(Duration.ofHours(hoursAgo)).truncatedTo(ChronoUnit.SECONDS),
                "'total_slot_ms': 40");
    }

    private Cli.Result connectBigQuery(String... more) {
        String key = google.keyFile(folder).toString();
        return cli.run(Stream.concat(
                        Stream.of(
                                "--source",
                                "prod",
                                "connect",
                                "bigquery",
                                "--project",
                                BigQueryRig.PROJECT,
                                "--key-file",
                                key),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    private List<String> ids() {
        return cli.run("show", "queries", "--format", "jsonl").records().stream()
                .map(row -> row.get("id").asText())
                .toList();
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-D" + GoogleTransport.LOOPBACK_PORT + "=" + google.port(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--home=" + cli.home()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        process.environment().remove("DATABRICKS_HOST");
        process.environment().put("DATABRICKS_TOKEN", FakeLogin.TOKEN);
        return process.start();
    }

    private String outputOf(Process process) throws Exception {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        return Files.readString(folder.resolve("output"));
    }
}
