package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.Work;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoCostTest {
    private static final Instant NOW = Instant.parse("2026-03-25T14:30:00Z");
    private static final String LAST_DAY = " --from 2026-03-24T14:30:00Z";

    private static Cli databricks;
    private static Cli bigQuery;

    @BeforeAll
    static void write(@TempDir Path folder) {
        databricks = demo(folder, Platform.DATABRICKS);
        bigQuery = demo(folder, Platform.BIGQUERY);
    }

    private static Cli demo(Path folder, Platform platform) {
        Path home = folder.resolve(platform.id());
        Demo.write(new Home(home), platform, 3_000, 5, NOW, Work.silent());
        return new Cli(home);
    }

    @Test
    void theDatabricksSpikeLeadsToOneRunWithItsUserClusterAndStatements() {
        assertThat(Answers.of(databricks, "job user compute status", "dearest-runs --limit 1"))
                .containsExactly(
                        "attribution search | scientist-03@example.com | attribution search (96 workers) | succeeded");
        List<String> dearest = Answers.of(databricks, "run cost", "cost --by run --limit 1" + LAST_DAY);
        assertThat(Answers.of(databricks, "run_id cost", "dearest-runs --limit 1"))
                .isEqualTo(dearest);
        String run = dearest.get(0).split(" ", -1)[0];
        assertThat(Answers.of(databricks, "user compute count", "queries --by user,compute --filter run_id:" + run))
                .containsExactly("scientist-03@example.com | attribution-search-xl | 4");
    }

    @Test
    void databricksUsageAgreesWithItsRunsAndStatements() {
        assertThat(Answers.of(databricks, "day", "cost --by day")).hasSizeGreaterThanOrEqualTo(35);
        assertThat(Answers.of(databricks, "run_id", "runs --filter=-status:*")).isEmpty();
        assertThat(Answers.of(databricks, "job", "running-now")).containsExactly("sessions backfill");
        assertThat(Answers.of(databricks, "why_unpriced", "runs --by why_unpriced"))
                .contains("-", "ran on a SQL warehouse", "ran on an all-purpose cluster");
        assertThat(Answers.of(databricks, "kind", "shares --by kind")).containsExactlyInAnyOrder("statement", "idle");
        assertThat(Answers.of(databricks, "product", "cost --by product"))
                .containsExactlyInAnyOrder("SQL", "JOBS", "DLT", "ALL_PURPOSE", "INTERACTIVE", "MODEL_SERVING");
    }

    @Test
    void databricksHasACorrectionAChangeOfPriceAndAnUnpricedSku() {
        assertThat(Answers.of(databricks, "record_type count", "cost --by record_type --filter record_type:RE*"))
                .containsExactlyInAnyOrder("RETRACTION | 1", "RESTATEMENT | 1");
        assertThat(Answers.of(databricks, "sku cost", "cost --by sku --filter why_unpriced:*"))
                .containsExactly("PREMIUM_MODEL_SERVING_PREVIEW | -");
        try (Store store = new Home(databricks.home()).open(Demo.sourceName(Platform.DATABRICKS))) {
            assertThat(Stores.rows(
                            store, "SELECT DISTINCT price FROM usage WHERE sku = 'PREMIUM_JOBS_SERVERLESS_COMPUTE'"))
                    .hasSize(2);
        }
    }

    @Test
    void theBigQuerySpikeIsOneUsersNewFingerprintThatStillRuns() {
        String fingerprint = Answers.of(bigQuery, "fingerprint", "cost --by fingerprint --limit 1" + LAST_DAY)
                .get(0);
        String spike = "cost --by user,status,tag:team --filter fingerprint:" + fingerprint;
        assertThat(Answers.of(bigQuery, "user status tag:team count", spike))
                .containsExactly(
                        "scientist-03@example.com | succeeded | data-science | 15",
                        "scientist-03@example.com | running | data-science | 1");
        assertThat(Answers.of(bigQuery, "count", spike + " --to 2026-03-25T11:00:00Z"))
                .isEmpty();
    }

    @Test
    void bigQueryHasBothWaysToPayAndHiddenBytes() {
        assertThat(Answers.of(bigQuery, "basis", "cost --by basis"))
                .containsExactlyInAnyOrder("list price", "slot allocation");
        assertThat(Answers.of(bigQuery, "user cost", "cost --by user --filter why_unpriced:bytes*"))
                .containsExactly("people-ops-01@example.com | -");
    }
}
