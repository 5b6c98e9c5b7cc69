package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class BilledTest extends MeteredCostTest {
    private static String charge(String service, String sku, String cost, String more) {
        return """
                {'service': {'id': 'x', 'description': '%s'}, 'sku': {'description': '%s'}, 'cost': %s, \
                'usage_start_time': '2026-11-10 08:00:00 UTC', 'export_time': '2026-11-11 03:00:00.25 UTC', \
                'project': {'id': 'acme-prod'}%s%s}""".formatted(service, sku, cost, more.contains("currency") ? "" : ", 'currency': 'USD'", more);
    }

    @Test
    void netsCreditsAndKeepsOnlyBigQueryAndVertexUnderBothNames() {
        String said = load(
                "jsonl",
                List.of(
                        charge("BigQuery", "Analysis", "10.1", ", 'credits': [{'amount': -6.25}, {'amount': '-0.05'}]"),
                        charge("BigQuery Reservation API", "Enterprise Edition", "2", ", 'credits': []"),
                        charge("Vertex AI", "Embeddings", "0.3", ""),
                        charge("Gemini Enterprise Agent Platform", "Embeddings", "4e-06", ""),
                        charge("Vertex AI Search", "Queries", "50", ""),
                        charge("Compute Engine", "Cores", "900", "")));
        assertThat(said).contains("Cloud Billing export", "6 rows, 4 new", "Left out: 2 rows of services other than");
        assertThat(show("service cost gross credits currency", "billed-services"))
                .containsExactly(
                        "BigQuery | 3.8 | 10.1 | -6.3 | USD",
                        "BigQuery Reservation API | 2 | 2 | 0 | USD",
                        "Vertex AI | 0.3 | 0.3 | 0 | USD",
                        "Gemini Enterprise Agent Platform | 0.000004 | 0.000004 | 0 | USD");
        assertThat(show("cost", "cost")).isEmpty();
    }

    @Test
    void twinsBothCountAndAnotherSpellingOfThemDoesNot() {
        String twin = charge(
                "BigQuery",
                "Analysis",
                "0.50",
                ", 'credits': [{'amount': -0.1}], 'labels': [{'key': 'b', 'value': '2'}, {'key': 'a', 'value': '1'}]");
        load("jsonl", List.of(twin, twin));
        String head = "service.description,sku.description,usage_start_time,export_time,project.id,currency,cost,";
        String row = "BigQuery,Analysis,2026-11-10 08:00:00,2026-11-11 03:00:00,acme-prod,USD,0.5,";
        assertThat(load(
                        "csv",
                        List.of(
                                head + "credits.0.amount,labels.0.key,labels.0.value,labels.1.key,labels.1.value",
                                row + "-0.1,a,1,b,2")))
                .contains("0 new");
        assertThat(
                        load(
                                "csv",
                                List.of(
                                        head + "credits,labels",
                                        row + "'{''credits'':[{''amount'':''-0.1''}]}',"
                                                + "'{''labels'':[{''key'':''a'',''value'':''1''},{''key'':''b'',''value'':''2''}]}'")))
                .contains("0 new");
        assertThat(show("tag:a count cost", "billed --by tag:a")).containsExactly("1 | 2 | 0.8");
    }

    @Test
    void neverAddsTwoCurrencies() {
        load(
                "jsonl",
                List.of(
                        charge("BigQuery", "Analysis", "1", ""),
                        charge("BigQuery", "Analysis", "150", ", 'currency': 'JPY'")));
        assertThat(show("cost currency", "billed-skus")).containsExactly("150 | JPY", "1 | USD");
        assertThat(show("billed_compute billed_currency", "daily-spend")).containsExactly("- | JPY, USD");
    }

    @Test
    void aLabelWithNoValueDoesNotTakeThatOfTheNext() {
        load(
                "jsonl",
                List.of(charge("BigQuery", "Analysis", "1", ", 'labels': [{'key': 'a'}, {'key': 'b', 'value': 'x'}]")));
        assertThat(show("tag:b cost", "billed --by tag:b")).containsExactly("x | 1");
    }

    @Test
    void aDaySaysWhetherItsWholeBillIsStored() {
        load("csv", """
                service_description,sku_description,usage_start_time,cost
                BigQuery,Analysis,2026-11-09 23:00:00,1
                BigQuery,Analysis,2026-11-10 00:00:00,2
                BigQuery,Analysis,2026-11-10 23:00:00,3""");
        assertThat(show("day billed_compute billed_whole", "daily-spend"))
                .containsExactly("2026-11-10 | 5 | true", "2026-11-09 | 1 | false");
    }

    @Test
    void storageIsNotTheStorageApi() {
        load(
                "jsonl",
                List.of(
                        charge(
                                "BigQuery",
                                "Active Logical Storage",
                                "3",
                                ", 'usage': {'pricing_unit': 'gibibyte month'}"),
                        charge("BigQuery", "Long-Term Physical Storage", "1", ""),
                        charge("BigQuery Storage API", "BigQuery Storage API - Read", "7", ""),
                        charge("BigQuery", "Analysis", "9", "")));
        assertThat(show("sku cost", "billed-storage"))
                .containsExactly("Active Logical Storage | 3", "Long-Term Physical Storage | 1");
    }

    @Test
    void anExtractThatCannotBeMatchedIsSaidToCountTwice() {
        load("jsonl", List.of(charge("BigQuery", "Analysis", "2", "")));
        assertThat(cli.run("show", "billed").err()).doesNotContain("twice");
        assertThat(load("csv", """
                service_description,sku_description,usage_start_time,project_id,cost
                BigQuery,Analysis,2026-11-10 08:00:00,acme-prod,2""")).contains("no credits", "no currency", "no export_time");
        assertThat(cli.run("show", "billed").err()).contains("May count twice: 1 hour");
    }

    @Test
    void orderAndOverlapNeverChangeTheTotal() {
        Random random = new Random(4);
        List<String> rows = IntStream.range(0, 40)
                .mapToObj(i -> charge("BigQuery", "Analysis", "0.01", ", 'resource': {'name': 'job-" + i + "'}"))
                .toList();
        for (int round = 0; round < 2; round++) {
            loadInPieces(rows, random);
            assertThat(show("count cost", "billed-services")).containsExactly("40 | 0.4");
        }
    }
}
