package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.ingest.Demo;
import inquest.ingest.Import;
import inquest.model.Platform;
import inquest.model.Work;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class StorageCostTest extends WithStorage {
    private static final String COSTS = "table logical_cost physical_cost";
    private static final String MARCH = "'storage_last_modified_time': '2026-03-01 00:00:00 UTC'";
    private static final String APRIL = "'storage_last_modified_time': '2026-04-01 00:00:00 UTC'";

    @Test
    void physicalBillingChargesForFailSafeAndNoWindowHidesATable() {
        load(lines(table("d.t", "100 200 10 20 5", "")));

        assertThat(show("storage --by table --from 2026-11-01 --to 2026-11-02", COSTS))
                .containsExactly("p.d.t | 4 | 1");
        assertThat(caveats("storage")).contains("as of 2026-01-01 00:00 (for a file");
    }

    @Test
    void aDeletedTableCostsOnlyUnderPhysicalBillingAndBesideItsSuccessor() {
        load(lines(
                table("d.t", "100 0 10 0 15", "'deleted': true"),
                table("d.t", "50 0 5 0 0", "'creation_time': '2026-02-01 00:00:00 UTC'")));

        assertThat(show("storage", "deleted shards logical_cost physical_cost")).containsExactly("false | 1 | 1 | 1.2");
    }

    @Test
    void clonesAndSnapshotsAreUnpricedRatherThanCountedInFull() {
        load(
                lines(
                        table("d.base", "100 0 10 0 0", ""),
                        table("d.copy", "100 0 10 0 0", "'table_type': 'CLONE'"),
                        table("d.saved", "100 0 10 0 0", "'table_type': 'SNAPSHOT'")),
                lines(model("d", "LOGICAL")));

        assertThat(show("dearest-datasets", "cost unpriced")).containsExactly("2 | 2");
        assertThat(show("dataset-billing-model", "saving left_out")).containsExactly("1.6 | 2");
        assertThat(caveats("storage")).contains("Unpriced: 2 tables, billed only for what differs");
    }

    @Test
    void theBillingModelIsLogicalOnlyWhereOptionsWereReadAndNameNone() {
        load(lines(
                table("absent.t", "100 0 10 0 0", ""),
                table("plain.t", "200 0 10 0 0", ""),
                table("packed.t", "300 0 10 0 0", "")));
        String labels = "{'catalog_name': 'p', 'schema_name': 'plain', 'option_name': 'labels', 'option_value': '[]'}";

        assertThat(load(lines(labels))).contains("SCHEMATA_OPTIONS").doesNotContain("listed_time");
        assertThat(show("dearest-datasets", "dataset billing_model cost"))
                .containsExactly("p.packed | - | -", "p.plain | - | -", "p.absent | - | -");
        assertThat(show("dearest-tables", "table")).containsExactly("p.packed.t", "p.plain.t", "p.absent.t");
        assertThat(show("dataset-billing-model", "dataset cheaper saving"))
                .first()
                .isEqualTo("p.packed | physical | -");

        load(lines(model("packed", "PHYSICAL")));
        assertThat(show("dearest-datasets", "dataset billing_model cost"))
                .containsExactly("p.plain | logical | 4", "p.packed | physical | 0.4", "p.absent | - | -");
        assertThat(caveats("storage")).doesNotContain("Nothing was fetched");

        load(lines(model("packed", "LOGICAL")));
        assertThat(show("storage --filter dataset:p.packed", "billing_model")).containsExactly("-");
    }

    @Test
    void aSwitchMovesTheWholeDatasetWithTheTablesThatLose() {
        load(
                lines(
                        table("d.gains", "100 0 10 0 0", ""),
                        table("d.loses", "10 0 30 0 30", ""),
                        table("e.churns", "10 0 30 0 30", "")),
                lines(model("d", "LOGICAL"), model("e", "PHYSICAL")));

        assertThat(show("dataset-billing-model", "dataset cheaper saving"))
                .containsExactly("p.e | logical | 2.2", "p.d | logical | -0.6");
        assertThat(show("table-billing-model", "table saving dataset_saving"))
                .containsExactly("p.e.churns | 2.2 | 2.2", "p.d.gains | 1.6 | -0.6", "p.d.loses | -2.2 | -0.6");
    }

    @Test
    void aFileWithoutFailSafeBytesLeavesThePhysicalCostAndTheSavingUnknown() {
        load(file(".csv", """
                        TABLE_CATALOG,table_schema,table_name,active_logical_bytes,long_term_logical_bytes,active_physical_bytes
                        p,d,narrow,107374182400,0,1
                        """), lines(table("d.whole", "100 0 10 0 0", "")), lines(model("d", "LOGICAL")));

        assertThat(show("dearest-tables", COSTS)).containsExactly("p.d.narrow | 2 | -", "p.d.whole | 2 | 0.4");
        assertThat(show("dataset-billing-model", "saving")).containsExactly("-");
        assertThat(caveats("storage")).contains("a file with no date");
    }

    @Test
    void aLocationHasItsOwnPricesAndThoseOfTheUsStandInForTheRest() {
        run(
                "import",
                "--location",
                "US-Central1",
                lines(table("d.t", "100 100 10 0 0", "")).toString());

        assertThat(show("storage", COSTS)).containsExactly("p.d.t | 3.9 | 0.4");
        assertThat(caveats("storage")).contains("US storage prices stand in where none is set: us-central1");

        Prices.LIST
                .with(Map.of("storage.physical-active.us-central1", "0.05"))
                .with(Map.of("storage.physical-long-term.us-central1", "0.03"))
                .with(Map.of("discount.storage", "10"))
                .save(new Home(folder.resolve(home)), Import.DEFAULT_SOURCE);
        assertThat(show("storage", COSTS)).containsExactly("p.d.t | 3.51 | 0.45");
        assertThat(caveats("storage")).contains("your prices").doesNotContain("stand in");
    }

    @Test
    void shardsFoldAndTinyTablesAreNotRoundedAway() {
        load(lines(IntStream.rangeClosed(10, 25)
                .mapToObj(day -> table("d.events_202603" + day, "0 0 0 0 0", "'active_logical_bytes': " + GIB / 16))
                .toArray(String[]::new)));

        assertThat(show("dearest-tables", "table shards logical_cost")).containsExactly("p.d.events_* | 16 | 0.02");
    }

    @Test
    void theNewestStateOfEachTableCountsWhateverTheOrderAndOverlapOfImports() {
        String remade = "'creation_time': '2026-04-01 00:00:00.5 UTC'";
        List<Path> files = new ArrayList<>(List.of(
                lines(
                        table("d.grown", "100 0 10 0 0", MARCH),
                        table("d.aged", "100 0 10 0 0", ""),
                        table("d.remade", "100 0 10 0 0", ""),
                        table("d.dropped", "100 0 10 0 0", ""),
                        table("d.long_gone", "0 0 99 0 0", "'deleted': true, 'table_deletion_time': '2026-02-28'")),
                lines(
                        table("d.grown", "200 0 20 0 0", APRIL),
                        table("d.aged", "0 100 0 10 0", ""),
                        table("d.remade", "50 0 5 0 0", remade),
                        table("d.dropped", "100 0 10 0 0", "'deleted': true")),
                lines(table("d.aged", "0 100 0 10 0", "")),
                lines(table("d.remade", "50 0 5 0 0", "'creation_time': '2026-04-01 00:00:00'"))));
        Random random = new Random(4);

        for (int round = 0; round < 4; round++) {
            home = "order-" + round;
            Collections.shuffle(files, random);
            load(Stream.concat(files.stream(), Stream.of(files.get(0))).toArray(Path[]::new));

            assertThat(show("storage --by table --sort table", COSTS))
                    .containsExactly(
                            "p.d.aged | 1 | 0.2",
                            "p.d.dropped | 0 | 0.4",
                            "p.d.grown | 4 | 0.8",
                            "p.d.remade | 1 | 0.2");
            assertThat(show("storage --by project", "logical_cost physical_cost"))
                    .containsExactly("6 | 1.6");
        }
    }

    @Test
    void aProjectsComputeIsThatOfTheWindowAndStandsBesideAMonthOfStorage() {
        String job =
                "{'job_id': '%s', 'project_id': '%s', 'creation_time': '%s', 'state': 'DONE', 'error_result': null,"
                        + " 'statement_type': 'SELECT', 'total_bytes_billed': 1099511627776}";
        load(
                lines(table("d.a", "100 0 0 0 0", ""), table("d.b", "100 0 0 0 0", "")),
                lines(model("d", "LOGICAL")),
                lines(
                        job.formatted("old", "p", "2026-01-05T00:00:00Z"),
                        job.formatted("new", "p", "2026-03-05T00:00:00Z"),
                        job.formatted("one", "q", "2026-03-05T00:00:00Z"),
                        job.formatted("two", "q", "2026-03-06T00:00:00Z")));

        assertThat(show("project-summary --from 2026-03-01", "project jobs compute_cost storage_cost"))
                .containsExactly("q | 2 | 12.5 | -", "p | 1 | 6.25 | 4");
    }

    @Test
    void theDemoHasTheSizeOfJustTheTablesInItsCatalog() {
        Home demo = new Home(folder.resolve(home));
        Demo.write(demo, Platform.BIGQUERY, 500, 1, Instant.parse("2026-11-10T12:30:00Z"), Work.silent());
        List<String> listed;
        try (Store store = demo.open(Demo.sourceName(Platform.BIGQUERY))) {
            listed =
                    Stores.rows(store, "SELECT name FROM catalog_objects WHERE kind = 'table' AND gone IS NULL")
                            .stream()
                            .map(row -> row.text("name").orElseThrow())
                            .toList();
        }

        assertThat(show("storage --filter deleted:false", "table"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(listed);
        assertThat(show("storage --by billing_model", "billing_model unpriced"))
                .containsExactly("logical | 0", "physical | 0");
    }

    @Test
    void everyQuestionIsAnsweredWhereNoStorageIsStored() {
        load(lines("{'job_id': 'j', 'creation_time': '2026-03-05T00:00:00Z', 'query': 'SELECT 1'}"));

        for (SavedQuestion question : StorageViews.QUESTIONS) {
            assertThat(run("show", question.name(), "--format", "jsonl").records())
                    .as(question.name())
                    .hasSize(question.view().equals("projects") ? 1 : 0);
        }
        assertThat(caveats("unused-tables")).contains("No table sizes are stored");
    }
}
