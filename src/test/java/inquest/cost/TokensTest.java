package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.findings.Finding;
import inquest.store.Stores;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TokensTest extends WithModels {
    private static final String RULE = "remote-model-waste";
    private static final long LEAK = 20_000_000;

    @Test
    void aRunWithAsManyTokensAsBeforeIsNoFixThoughItsRowsExplainThem() {
        load(insert("a", 0, safe("t"), 0), insert("b", 3600, safe("t"), 0), insert("c", 7200, safe("t"), 5000));
        load(embedded(0, LEAK, 3600, LEAK, 7200, LEAK));
        assertThat(found(RULE)).extracting(Finding::severity).containsExactly(Finding.Severity.HIGH);
    }

    @Test
    void aSafeStatementThatRunsBesideALeakyOneIsNoFixUntilItRunsAlone() {
        for (int hour = 0; hour < 3; hour++) {
            load(
                    insert("leaky" + hour, hour * 3600L, leaky("t"), 0),
                    insert("safe" + hour, hour * 3600L + 900, safe("t"), 0));
        }
        load(embedded(0, LEAK, 3600, LEAK, 7200, LEAK));
        List<String> rules = List.of(RULE, "remote-model-in-dml");
        assertThat(rules)
                .flatMap(this::found)
                .extracting(Finding::severity)
                .containsExactly(Finding.Severity.HIGH, Finding.Severity.HIGH);
        load(insert("alone", 11_700, safe("t"), 0));
        assertThat(rules)
                .flatMap(this::found)
                .extracting(Finding::severity)
                .containsExactly(Finding.Severity.LOW, Finding.Severity.LOW);
    }

    @Test
    void runsWithoutTokensOrRowCountsLeaveItPartlyChecked() {
        load(insert("a", 0, leaky("t"), 0).putNull("dml_statistics"), insert("b", 3600, leaky("t"), 0));
        load(embedded(0, LEAK));
        assertThat(run("findings").err())
                .contains("Partly checked: " + RULE
                        + ", since no token series is stored for the time of 1 run, and no row"
                        + " count is known for the tokens of 1 run.");
    }

    @Test
    void tokensWithNoRowsCostARunAndAMonthAndNothingInTheEstimate() {
        load(
                insert("a", 0, leaky("t"), 0),
                insert("b", 3600, leaky("t"), 30),
                insert("c", 7200, leaky("t"), 0),
                insert("fine", 1800, leaky("u"), 40));
        assertThat(run("findings").err()).contains("Not checked: " + RULE);
        String estimate = total();
        load(embedded(0, LEAK, 1800, 40_000, 3600, LEAK, 7200, LEAK));
        assertThat(total()).isEqualTo(estimate);
        assertThat(found(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.summary())
                    .isEqualTo("3 runs into p.d.t took 60,000,000 tokens of gemini-embedding-001 and changed 30 rows,"
                            + " 2 of the runs none. They match by time alone.");
            assertThat(finding.stake().text()).isEqualTo("$3.00 a run, $2,160.00 a month at this pace");
        });
    }

    @Test
    void afterAFixTokensAreZeroAndPastTheFileTheyAreUnknown() {
        load(
                insert("a", 0, leaky("t"), 0),
                insert("b", 3600, safe("t"), 0),
                insert("c", 7200, safe("t"), 2),
                insert("d", 10_800, safe("t"), 0));
        load(embedded(0, LEAK, 7200, 800));
        assertThat(show("tokens cost match", "tokens-against-rows --sort time"))
                .containsExactly("20000000 | 3 | by time", "0 | 0 | no tokens", "800 | 0.00012 | by time", "- | - | -");
        assertThat(found(RULE)).extracting(Finding::severity).containsExactly(Finding.Severity.LOW);
    }

    @Test
    void noOrderGroupingOrAlignmentCountsATokenTwice() {
        List<JsonNode> replies = new ArrayList<>(List.of(
                tokens(EMBEDDER + ", 'location': 'a'", INPUT, 60, 0, 100, 60, 10),
                tokens(EMBEDDER + ", 'location': 'a'", INPUT, 60, 60, 20, 4000 - 40, 7),
                tokens(EMBEDDER + ", 'location': 'b'", INPUT, 60, 0, 3),
                embedded(0, 103, 60, 20),
                tokens(EMBEDDER, "", 60, 0, 103),
                tokens(EMBEDDER, INPUT, 60, -25, 50, 35, 73),
                tokens(EMBEDDER, INPUT, 3600, 0, 123, 3600, 1007),
                tokens("'location': 'a'", "", 86_400, -43_200, 1127)));
        Collections.shuffle(replies, new Random(5));
        replies.forEach(this::load);
        load(replies.stream());
        assertThat(show("model tokens input", "tokens-by-model")).containsExactly("gemini-embedding-001 | 1130 | 1130");
    }

    @Test
    void anotherMetricOrARateIsNotTokens() {
        load(insert("a", 0, leaky("t"), 0));
        String other = embedded(0, LEAK)
                .toString()
                .replace("publisher/online_serving/token_count", "prediction/online/prediction_count");
        assertThat(run("import", file(Stream.of(Stores.json(other))).toString()).exit())
                .isEqualTo(2);
        load(Stores.json(embedded(0, LEAK)
                .toString()
                .replace("int64Value", "doubleValue")
                .replace("DELTA", "GAUGE")));
        assertThat(run("findings").err()).contains("Not checked: " + RULE);
        load(embedded(600, 5), Stores.json(other));
        assertThat(show("tokens", "tokens")).containsExactly("5");
    }

    @Test
    void aModelWithNoPriceIsUnpricedAndTakesOnlyItsOwnKindOfCall() {
        String generate = "INSERT d.g SELECT AI.GENERATE(x, endpoint => 'gemini-9.1-flash').result FROM s WHERE new";
        load(insert("g", 0, generate, 0), insert("e", 0, safe("e"), 0));
        load(
                tokens("'model_user_id': 'gemini-9.1-flash'", INPUT, 60, 0, 2_000_000),
                tokens("'model_user_id': 'gemini-9.1-flash'", "'type': 'output'", 60, 0, 1_000_000),
                tokens("'model_user_id': 'gemini-9.1-pro'", INPUT, 60, 0, 5_000_000));
        assertThat(show("table tokens cost", "model-runs --sort table"))
                .containsExactly("p.d.e | - | -", "p.d.g | 3000000 | -");
        assertThat(found(RULE).get(0).stake().text()).contains("no price set for gemini-9.1-flash");
        run("prices", "tokens.input.gemini-9.1-flash=0.30");
        assertThat(show("cost", "model-runs --filter table:p.d.g")).containsExactly("-");
        run("prices", "tokens.output.gemini-9.1-flash=2.50");
        assertThat(show("cost", "model-runs --filter table:p.d.g")).containsExactly("3.1");
    }

    @Test
    void overlappingRunsShareTokensAndAnInnocentOneIsNotBlamed() {
        load(
                insert("idle", 0, leaky("idle"), 0),
                insert("busy", 10, safe("busy"), 50_000),
                insert("leak", 600, leaky("leak"), 0),
                insert("beside", 610, safe("beside"), 0),
                insert("empty", 1200, leaky("empty"), 0),
                insert("select", 1210, safe("x").replace("INSERT d.x ", ""), 0)
                        .put("statement_type", "SELECT")
                        .without("dml_statistics"));
        load(embedded(0, LEAK, 600, LEAK, 1200, LEAK));
        assertThat(show("match count tokens", "model-runs --by match"))
                .containsExactly("overlapping runs | 6 | 60000000");
        assertThat(found(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.subject()).isEqualTo("p.d.leak");
            assertThat(finding.summary()).contains("1 overlapping other runs");
        });
    }

    @Test
    void steadyUseByOthersIsNoWaste() {
        load(insert("a", 600, safe("quiet"), 0), insert("b", 1800, leaky("leak"), 0));
        load(embedded(LongStream.range(0, 60)
                .flatMap(minute -> LongStream.of(minute * 60, minute == 30 ? LEAK : 500_000))
                .toArray()));
        assertThat(found(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.subject()).isEqualTo("p.d.leak");
            assertThat(finding.summary()).contains("amid other use");
        });
    }

    @Test
    void theBillConfirmsOrContradictsAMatch() {
        load(insert("Job_A", 0, leaky("sure"), 0), insert("job_b", 600, leaky("cleared"), 0));
        load(embedded(0, LEAK, 600, LEAK));
        load(Stream.of("job_a'}], 'cost': 3", "job_b'}], 'cost': 0.001")
                .map(rest -> Stores.json(
                        "{'usage_start_time': '2026-03-10 12:00:00', 'service': {'description': 'Vertex AI'}, 'currency': 'USD',"
                                + " 'labels': [{'key': 'bigquery_job_id_prefix', 'value': '" + rest + "}")));
        assertThat(show("match billed_cost", "model-runs --sort time"))
                .containsExactly("billed | 3", "billed less | 0.001");
        assertThat(found(RULE))
                .singleElement()
                .extracting(Finding::summary)
                .asString()
                .contains("p.d.sure", "billing export confirms");
    }
}
