package inquest.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import inquest.cli.Cli;
import inquest.cost.Answers;
import inquest.model.Platform;
import inquest.model.Work;
import inquest.store.Home;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The BigQuery demo's bill, slots and ingestion agree with its jobs. */
final class DemoMetersTest {
    private static final String BEFORE_TODAY = " --to 2026-03-25";
    private static Cli cli;

    @BeforeAll
    static void write(@TempDir Path folder) {
        Demo.write(new Home(folder), Platform.BIGQUERY, 1500, 7, Instant.parse("2026-03-25T14:30:00Z"), Work.silent());
        cli = new Cli(folder);
    }

    private static double total(String column, String arguments) {
        return Answers.of(cli, column, arguments + BEFORE_TODAY).stream()
                .filter(value -> !value.equals("-"))
                .mapToDouble(Double::parseDouble)
                .sum();
    }

    @Test
    void theTimelineHoldsTheSlotTimeOfTheJobs() {
        assertThat(total("slot_ms", "job-timeline --by project"))
                .isPositive()
                .isEqualTo(total("slot_ms", "cost --by project"));
    }

    @Test
    void theBillIsNearTheEstimates() {
        assertThat(total("gross", "billed-skus --filter sku:Analysis"))
                .isCloseTo(total("cost", "cost --by sku --filter sku:On*"), withinPercentage(10));
        assertThat(total("cost", "billed-services --filter service:*Reservation*"))
                .isCloseTo(total("cost", "reservations --by reservation"), withinPercentage(0.1))
                .isGreaterThan(total("cost", "cost --by sku --filter sku:Slots*"));
        assertThat(total("gross", "billed --by kind --filter kind:ingestion"))
                .isCloseTo(total("cost", "ingestion --by method"), withinPercentage(1));
        double month = Answers.of(cli, "cost", "storage --by project").stream()
                .mapToDouble(Double::parseDouble)
                .sum();
        assertThat(total("cost", "billed-storage --from 2026-03-24") / 24 * 730).isCloseTo(month, withinPercentage(2));
        assertThat(total("credits", "billed-services")).isNegative();
        assertThat(total("cost", "billed-services --filter service:Vertex*")).isPositive();
    }
}
