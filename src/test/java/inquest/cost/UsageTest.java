package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import inquest.source.Feed;
import inquest.source.files.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which sums over {@code system.billing} go wrong. */
class UsageTest {
    @TempDir
    Path folder;

    private Account account;

    @BeforeEach
    void open() {
        account = new Account(folder);
    }

    private List<String> total() {
        return account.show("cost unpriced", "cost", "--by", "platform");
    }

    @Test
    void aRetractionCancelsItsOriginalEvenUnderTheSameId() {
        account.price("A", "0.5");
        account.usage("A", "02:00", "100", "").put("record_id", "r");
        account.usage("A", "02:00", "-100", "")
                .put("record_id", "r")
                .put("record_type", "RETRACTION")
                .put("ingestion_date", "2026-03-09");
        account.usage("A", "02:00", "30", "").put("record_type", "RESTATEMENT").put("ingestion_date", "2026-03-09");
        assertThat(account.show("day cost dbus", "cost", "--by", "day")).containsExactly("2026-03-02 15 30");
    }

    @Test
    void onlyThePriceOfItsCloudUnitAndCurrencyApplies() {
        account.price("A", "0.5");
        account.price("A", "7").put("cloud", "AZURE");
        account.price("A", "11").put("currency_code", "EUR");
        account.price("A", "0.02").put("usage_unit", "DSU");
        account.usage("A", "02:00", "10", "");
        account.usage("A", "02:00", "1000", "").put("usage_unit", "DSU");
        account.usage("A", "02:00", "10", "").put("cloud", "GCP");
        assertThat(account.show("cost dbus unpriced currency", "cost", "--by", "sku"))
                .containsExactly("25 20 1 USD");
    }

    @Test
    void thePriceInForceAtTheEndOfTheUsageAppliesOnce() {
        String change = Account.at("03:00").toString();
        account.price("A", "1").put("price_end_time", change);
        account.price("A", "2")
                .put("price_start_time", change)
                .put("price_end_time", Account.at("05:00").toString());
        Stream.of("01:00", "02:00", "03:00", "04:00").forEach(hour -> account.usage("A", hour, "10", ""));
        assertThat(account.show("cost", "cost", "--sort", "time")).containsExactly("10", "20", "20", "-");
    }

    @Test
    void aPriceThatALaterExportClosesDoesNotCountTwice() {
        account.usage("A", "02:00", "10", "");
        account.price("A", "1");
        assertThat(total()).containsExactly("10 0");
        account.price("A", "1").put("price_end_time", "2026-03-01T00:00:00Z");
        account.price("A", "3").put("price_start_time", "2026-03-01T00:00:00Z");
        assertThat(total()).containsExactly("30 0");
    }

    @Test
    void theQuantityAlreadyIncludesTimeAndOneSkuServesSeveralProducts() {
        account.price("A", "0.5");
        account.usage("A", "02:00", "10", "")
                .put("billing_origin_product", "JOBS")
                .put("usage_end_time", Account.at("02:10").toString());
        account.usage("A", "02:00", "4", "").put("billing_origin_product", "DLT");
        assertThat(account.show("product cost", "cost", "--by", "product")).containsExactly("JOBS 5", "DLT 2");
    }

    @Test
    void namesNeitherMultiplyNorDropUsage() {
        account.price("A", "1");
        for (String name : List.of("zz first", "second", "newest")) {
            String time = "'change_time': '2026-01-0" + (name.equals("newest") ? 9 : name.length()) + "'";
            account.add("jobs", "{'job_id': '7', 'name': '" + name + "', " + time + "}");
            account.add("pipelines", "{'pipeline_id': 'p', 'name': '" + name + " p', " + time + "}");
            account.add("clusters", "{'cluster_id': 'c', 'cluster_name': '" + name + " c', " + time + "}");
            account.add("warehouses", "{'warehouse_id': 'w', 'warehouse_name': '" + name + " w', " + time + "}");
        }
        account.add("workspaces", "{'workspace_name': 'prod', 'workspace_url': 'https://prod.example.com'}");
        String ids = "'job_id': '7', 'dlt_pipeline_id': 'p', 'cluster_id': 'c', 'warehouse_id': 'w'";
        account.usage("A", "02:00", "10", ids);
        account.usage("A", "02:00", "3", ids).put("workspace_id", "22");
        account.usage("A", "02:00", "1", "'cluster_id': 'c'");
        assertThat(account.show(
                        "workspace job pipeline cluster warehouse cost",
                        "cost",
                        "--by",
                        "workspace,job,pipeline,cluster,warehouse"))
                .containsExactly("prod newest newest p newest c newest w 10", "22 7 p c w 3", "prod - - newest c - 1");
    }

    @Test
    void csvMayHoldJsonCellsDottedColumnsOrOnlyDates() throws IOException {
        Path prices = Files.writeString(folder.resolve("prices.csv"), """
                sku_name,cloud,usage_unit,currency_code,price_start_time,price_end_time,pricing.default,pricing.effective_list.default
                A,AWS,DBU,USD,2025-01-01T00:00:00.000+00:00,null,9,0.25
                """);
        Path plain = Files.writeString(folder.resolve("plain.csv"), """
                sku_name,price_start_time,price_end_time,pricing
                B,2025-01-01,2026-01-01,7
                B,2026-01-01,,0.5
                """);
        Path usage = Files.writeString(folder.resolve("usage.csv"), """
                record_id,workspace_id,sku_name,cloud,usage_unit,usage_start_time,usage_end_time,usage_quantity,usage_metadata,custom_tags
                1,11,A,AWS,DBU,2026-03-02 02:00:00,2026-03-02 03:00:00,8.000000000000000000,"{""job_id"":7,""cluster_id"":null}","{""team"":""a""}"
                """);
        Path daily = Files.writeString(folder.resolve("daily.csv"), """
                workspace_id,sku_name,usage_date,usage_quantity,usage_metadata.job_id
                11,B,2026-03-02,3,8
                11,B,2026-03-02,3,8
                """);
        Path runs = Files.writeString(folder.resolve("runs.csv"), """
                workspace_id,job_id,run_id,period_start_time,period_end_time,result_state,compute_ids,compute
                11,7,1,2026-03-02 02:00:00,2026-03-02 02:01:00,SUCCEEDED,[],"[{""warehouse_id"":""w""}]"
                11,7,2,2026-03-02 02:00:00,2026-03-02 03:00:00,null,null,null
                """);
        Cli cli = new Cli(folder.resolve("csv"));
        for (Path file : List.of(usage, daily, prices, runs, plain, daily)) {
            Cli.Result result = cli.run("--source", "test", "import", file.toString());
            assertThat(result.exit()).as(result.err()).isZero();
        }
        assertThat(cli.run("show", "cost", "--by", "job,tag:team", "--format", "jsonl")
                        .records())
                .map(row -> row.get("job").asText() + " " + row.get("tag:team").asText() + " "
                        + row.get("cost").asDouble())
                .containsExactly("8 null 3.0", "7 a 2.0");
        assertThat(cli.run("show", "cost", "--zone", "America/Los_Angeles").err())
                .contains("Only a UTC date is known of 2 records");
        assertThat(cli.run("show", "runs", "--format", "jsonl").records())
                .map(row ->
                        row.get("status").asText() + " " + row.get("compute").asText())
                .containsExactly("succeeded w", "running null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -2e10 | 1 | usage_quantity is "-20000000000", which is beyond the limit of 9 billion
            3.000 | 2,5 | line 2: usage_quantity is "3.000", which is not a number
            3.000 | 2.5 |""")
    void aQuantityThatIsTooLargeOrInDoubtIsRefused(String first, String second, @Nullable String cause)
            throws IOException {
        Path usage = Files.writeString(
                folder.resolve("usage.csv"),
                "sku_name;usage_date;usage_quantity\nA;2026-03-02;%s\nA;2026-03-02;%s\n".formatted(first, second));
        Cli cli = new Cli(folder.resolve("csv"));
        Cli.Result result = cli.run("import", usage.toString());
        if (cause == null) {
            assertThat(Answers.of(cli, "quantity", "cost --sort quantity")).containsExactly("2.5", "3");
        } else {
            assertThat(result.exit()).isEqualTo(2);
            assertThat(result.err()).contains(cause);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            system.lakeflow.jobs | workspace_id job_id name creator_id tags run_as change_time delete_time trigger_type
            system.lakeflow.jobs | workspace_id job_id name
            system.lakeflow.pipelines | workspace_id pipeline_id pipeline_type name created_by run_as change_time
            system.compute.clusters | workspace_id cluster_id cluster_name owned_by cluster_source change_time
            system.compute.warehouses | warehouse_id workspace_id warehouse_name change_time created_by
            system.access.workspaces_latest | workspace_id workspace_name workspace_url create_time status
            system.lakeflow.job_run_timeline | workspace_id job_id run_id period_start_time period_end_time name
            system.lakeflow.job_task_run_timeline | workspace_id job_id run_id period_start_time task_key job_run_id
            system.billing.usage | workspace_name job_id name sku_name usage_date usage_quantity pricing
            system.query.history | statement_id start_time warehouse_name workspace_name
            INFORMATION_SCHEMA.JOBS | job_id creation_time user_email total_bytes_billed name
            none | workspace_id job_id task_key depends_on_keys change_time delete_time
            none | workspace_id job_id run_id period_start_time task_key
            system.lakeflow.pipeline_update_timeline | workspace_id pipeline_id update_id period_start_time period_end_time result_state
            none | workspace_id cluster_id instance_id start_time end_time
            none | workspace_id warehouse_id event_type event_time
            none | workspace_id instance_pool_id instance_pool_name change_time
            none | workspace_id workspace_name usage_date list_cost
            """)
    void eachTableIsKnownByItsColumnsAndItsNeighboursAreNot(String table, String columns) {
        assertThat(new Header(List.of(columns.split(" ", -1)))
                        .feed()
                        .map(Feed::title)
                        .orElse("none"))
                .isEqualTo(table);
    }
}
