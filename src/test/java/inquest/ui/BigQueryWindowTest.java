package inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Topic;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.bigquery.rig.NativeRows;
import inquest.store.Stores;
import inquest.ui.control.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class BigQueryWindowTest extends LiveWindowTest {
    @RegisterExtension
    final BigQueryRig google = new BigQueryRig();

    @BeforeEach
    void plantJob() {
        Instant created = Instant.now().minusSeconds(7200).truncatedTo(ChronoUnit.SECONDS);
        google.cloud().dataset(BigQueryRig.PROJECT + ".sales", "US");
        google.cloud()
                .jobs(BigQueryRig.PROJECT, "US", List.of(NativeRows.job("job-1", created, "'query': 'SELECT 42'")));
    }

    @Test
    void connectsTestsFetchesAndEdits() {
        google.cloud().deny("logging.logEntries.list", BigQueryRig.PROJECT);
        open("empty");
        command("Connect to BigQuery");
        choose("#sign-in", 1);
        type("#key-file", google.keyFile(folder).toString());
        type("#projects", BigQueryRig.PROJECT);
        pressAndSettle("Save");
        assertThat(shown("#problem")).contains("one region");
        pressAndSettle("Suggest");
        assertThat(texts("#regions")).containsExactly("US");
        pressAndSettle("Test");
        assertThat(shown("#outcomes"))
                .contains("INFORMATION_SCHEMA.JOBS: works", "roles/logging.privateLogViewer on acme-prod");
        type("#name", "empty");
        pressAndSettle("Save");
        assertThat(shown("#problem")).contains("already called empty");
        type("#name", "prod");
        pressAndSettle("Save");
        pushF5();
        pressAndSettle("Close");
        assertThat(texts(".explorer-grid")).contains("SELECT 42");
        assertThat(shown("#coverage")).contains("Queries: complete to", "Audit: could not be read");

        command("Edit this connection");
        type("#regions", "EU");
        pressAndSettle("Save");
        assertThat(BigQuerySettings.of(home().find("prod").orElseThrow()).regions())
                .containsExactly("US");
        pressAndSettle("Save and keep them");
        assertThat(BigQuerySettings.of(session().source()).regions()).containsExactly("EU");
        assertThat(texts(".explorer-grid")).contains("SELECT 42");
        assertThat(shown("#coverage")).contains("Queries: not fetched");
    }

    @Test
    void aTopicOnRequestIsFetchedAloneAndItsFailureIsReported() {
        google.cloud().view(BigQueryRig.PROJECT, "region-us", "JOBS_TIMELINE_BY_PROJECT", "job_id STRING", List.of());
        google.cloud().deny("JOBS_TIMELINE_BY_PROJECT", BigQueryRig.PROJECT);
        openSaved();
        robot.interact(() -> session()
                .fetchTopics()
                .orElseThrow()
                .accept(Set.of(Topic.SLOTS), session().window()));
        settle();
        assertThat(shown(".dialog-pane")).contains("JOBS_TIMELINE", "roles/bigquery.resourceViewer");
        assertThat(google.executedJobs()).isEmpty();
    }

    @Test
    void theBillingExportIsCheckedAndSaved() {
        openSaved();
        command("Edit this connection");
        type("#billing-export", "export");
        pressAndSettle("Save");
        assertThat(shown("#problem")).contains("is not a billing export");
        type("#billing-export", "acme-billing.export.usage");
        pressAndSettle("Save");
        command("Edit this connection");
        assertThat(texts("#billing-export")).containsExactly("acme-billing.export.usage");
    }

    @Test
    void jobsThatNameNoLocationCanBePricedAtOne() throws IOException {
        open("empty");
        Path file = Files.writeString(
                folder.resolve("jobs.csv"), "job_id,creation_time,total_bytes_billed\na,2026-11-03,10485760\n");
        robot.interact(() -> shell.importFiles(List.of(file)));
        settle();
        assertThat(shown("#import-report")).contains("Priced as US");
        pressAndSettle("Choose the location…");
        type(".dialog-pane .text-field", "no place");
        pressAndSettle("Price them there");
        assertThat(shown(".dialog-pane")).contains("is not a location");
        type(".dialog-pane .text-field", "europe-west2");
        pressAndSettle("Price them there");
        assertThat(shown("#import-report")).contains("0 new", "Priced as europe-west2.");
        assertThat(Stores.rows(session().store(), "SELECT rate FROM statements"))
                .extracting(row -> row.text("rate").orElseThrow())
                .containsExactly("on-demand.europe-west2");
    }

    @Test
    void aDearFetchRunsOnlyWithConsent() {
        google.cloud().bytesPerTable(1L << 40);
        openSaved();
        pushF5();
        await(() -> robot.lookup("Fetch anyway").tryQuery().isPresent());
        pressAndSettle("Cancel");
        assertThat(shown("#notice")).contains("Stopped without consent");
        assertThat(google.executedJobs()).isEmpty();
        pushF5();
        press("Fetch anyway");
        // The rig prices each chunk like a whole scan, so the estimate grows once the chunks are known.
        await(() -> robot.lookup((Node node) -> node instanceof Label label
                        && String.valueOf(label.getText()).contains("is now estimated"))
                .tryQuery()
                .isPresent());
        pressAndSettle("Fetch anyway");
        assertThat(texts(".explorer-grid")).contains("SELECT 42");
    }

    @Test
    void cancelInTheStatusBarStopsTheJobAndAllStoredTimeAsksForAStart() throws InterruptedException {
        CountDownLatch running = google.stallNextRead();
        openSaved();
        command("All stored time");
        pushF5();
        assertThat(shown(".dialog-pane")).contains("has no start");
        press("Fetch");
        assertThat(running.await(2, TimeUnit.MINUTES)).isTrue();
        click("#cancel-work");
        assertThat(google.cancelledJobs()).isEqualTo(1);
        assertThat(shown("#notice")).contains("the next fetch goes on from there");
    }

    @Test
    void quittingWaitsUntilTheJobIsCancelled() throws InterruptedException {
        CountDownLatch running = google.stallNextRead();
        openSaved();
        pushF5();
        assertThat(running.await(2, TimeUnit.MINUTES)).isTrue();
        shell.stop();
        assertThat(google.cancelledJobs()).isEqualTo(1);
    }

    @Test
    void checkNowUsesOnlyFreeCallsAndTellsOfADenialOnce() {
        String table = BigQueryRig.PROJECT + ".sales.注文 2026";
        google.cloud().table(table, "id INT64", "note STRING").row("['1', 'only-in-the-sample']");
        openSaved();
        go(Place.catalog(table).with(Place.PANEL, "check"));
        assertThat(google.callers()).isEmpty();

        pressAndSettle("Ask the warehouse");
        assertThat(shown("#check")).contains("1 row", "It is not partitioned.", "BigQuery has no Delta history");
        assertThat(texts("#check-sample")).contains("only-in-the-sample");
        assertThat(google.executedJobs()).isEmpty();

        google.cloud().deny("bigquery.tables.get", BigQueryRig.PROJECT + ".sales");
        pressAndSettle("Ask the warehouse");
        assertThat(shown("#check"))
                .containsOnlyOnce("roles/bigquery.metadataViewer")
                .doesNotContain("1 row", "only-in-the-sample");
    }

    private void openSaved() {
        home().save(google.settings(folder).toSpec("prod"));
        open("prod");
    }
}
