package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.findings.Finding;
import inquest.model.Platform;
import inquest.model.Work;
import inquest.source.live.CatalogObject;
import inquest.source.live.Details.Detail;
import inquest.source.live.Listing;
import inquest.store.CatalogWriter;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelCallsTest extends WithModels {
    private static final String RULE = "remote-model-in-dml";

    @Test
    void aScriptAndItsStatementCountOnceAndAScriptAloneCounts() {
        load(
                insert("script", 0, "SELECT 1;\n" + leaky("a"), 0).put("statement_type", "SCRIPT"),
                insert("child", 1, leaky("a"), 0).put("parent_job_id", "script"),
                insert("alone", 600, leaky("b") + ";\n" + safe("c"), 0).put("statement_type", "SCRIPT"),
                insert("refused", 900, leaky("e"), 0).set("error_result", Stores.json("{'reason': 'invalidQuery'}")),
                insert("trial", 950, leaky("f").replace("INSERT d.f ", ""), 0).put("statement_type", "SELECT"));
        assertThat(show("statement_id table verdict", "model-calls"))
                .containsExactlyInAnyOrder(
                        "child | p.d.a | risky",
                        "alone | p.d.b | risky",
                        "alone | p.d.c | safe",
                        "trial | - | risky in DML");
        assertThat(found(RULE)).extracting(Finding::subject).containsExactly("p.d.b", "p.d.a");
        assertThat(found(RULE).get(0).fixes())
                .hasSize(3)
                .first()
                .extracting(Finding.Fix::text)
                .isEqualTo("""
                CREATE OR REPLACE TEMP TABLE model_input AS
                SELECT * FROM d.s WHERE new;

                INSERT d.b SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, (SELECT * FROM model_input))""");
    }

    @Test
    void aRoutineIsNotClearedUntilItIsKnownAndTheNewestDefinitionCounts() {
        load(insert("j", 0, "INSERT d.t SELECT d.f(x) FROM d.s WHERE new", 5));
        assertThat(found(RULE)).isEmpty();
        assertThat(run("findings").err()).contains("Partly checked: " + RULE, "whether p.d.f is remote");

        load(Stores.json(
                "{'routine_catalog': 'p', 'routine_schema': 'd', 'routine_name': 'f', 'routine_type': 'FUNCTION',"
                        + " 'connection': 'p.us.c', 'last_altered': '2026-01-01 00:00:00'}"));
        assertThat(found(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.summary()).contains("p.d.t calls d.f with a filter");
            assertThat(finding.fixes()).isNotEmpty();
        });

        load(insert("local", -200, "CREATE OR REPLACE FUNCTION d.f(x STRING) AS (x)", 0)
                .put("statement_type", "CREATE_FUNCTION"));
        assertThat(found(RULE)).isEmpty();
        assertThat(run("findings").err()).doesNotContain(RULE);

        load(insert(
                        "far",
                        -100,
                        "CREATE OR REPLACE FUNCTION `p.d.f`(x STRING) RETURNS STRING REMOTE WITH CONNECTION `us.c`",
                        0)
                .put("statement_type", "CREATE_FUNCTION"));
        assertThat(found(RULE)).hasSize(1);
    }

    @Test
    void textThatCannotBeParsedIsSaid() {
        ObjectNode broken = insert("j", 0, leaky("t").substring(0, 70), 0);
        load(broken.<ObjectNode>set(
                "destination_table", Stores.json("{'project_id': 'p', 'dataset_id': 'd', 'table_id': 't$2026'}")));
        assertThat(found(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.subject()).isEqualTo("p.d.t");
            assertThat(finding.summary()).contains("could not be checked");
        });
        assertThat(run("findings").err()).contains("the text of 1 statement");
    }

    @Test
    void textThatIsCutWhereItLooksSafeIsNotCleared() {
        load(Stores.json("""
                {'insertId': 'e', 'timestamp': '2026-03-10T12:00:00Z', 'protoPayload': {'metadata': {'jobChange': {'job': {
                    'jobName': 'projects/p/jobs/j', 'jobStatus': {'jobState': 'DONE'},
                    'jobStats': {'createTime': '2026-03-10T12:00:00Z'},
                    'jobConfig': {'type': 'QUERY', 'queryConfig': {'statementType': 'INSERT', 'queryTruncated': true,
                        'query': 'INSERT d.t SELECT AI.GENERATE(x).result FROM d.s'}}}}}}}"""));
        assertThat(show("table verdict reason", "model-calls")).containsExactly("p.d.t | unknown | its text is cut");
    }

    @Test
    void theCatalogsRoutinesAndARemoteModelsDefinitionAreKnownToo() {
        load(
                insert("f", 0, "INSERT d.a SELECT d.f(x) FROM d.s WHERE new", 5),
                insert("far", 1, "INSERT d.b SELECT * FROM ML.PREDICT(MODEL d.far, (SELECT * FROM d.s WHERE new))", 5),
                insert(
                        "near",
                        2,
                        "INSERT d.c SELECT * FROM ML.PREDICT(MODEL d.near, (SELECT * FROM d.s WHERE new))",
                        5),
                insert("model", -99, "CREATE MODEL d.far REMOTE WITH CONNECTION DEFAULT OPTIONS (endpoint = 'e')", 0));
        CatalogObject routine = CatalogObject.of("p.d.f", CatalogObject.Kind.ROUTINE)
                .with(
                        Detail.DEFINITION,
                        "CREATE FUNCTION `p`.d.f(x STRING) RETURNS STRING\nREMOTE WITH CONNECTION `p.us.c`;");
        try (Store store = new Home(folder.resolve("home")).open("files")) {
            store.write(Work.silent(), db -> {
                CatalogWriter.write(
                        db,
                        Platform.BIGQUERY,
                        List.of(Listing.of("p.d", Listing.Part.ROUTINES, List.of(routine))),
                        NOON);
                return true;
            });
        }
        assertThat(found(RULE)).extracting(Finding::subject).containsExactlyInAnyOrder("p.d.a", "p.d.b");
    }

    @Test
    void safeRunsSinceLowerTheFinding() {
        load(insert("a", 0, leaky("t"), 0), insert("b", 100, leaky("t"), 0), insert("c", 200, leaky("t"), 0));
        assertThat(found(RULE)).extracting(Finding::severity).containsExactly(Finding.Severity.HIGH);
        load(insert("d", 300, safe("t"), 0));
        assertThat(found(RULE)).extracting(Finding::severity).containsExactly(Finding.Severity.LOW);
    }

    @Test
    void theCommandNeedsNoSource() throws IOException {
        String file = Files.writeString(
                        folder.resolve("q.sql"),
                        "\ufeffSELECT 1;\r\nINSERT d.t SELECT d.f(x) AS y FROM s WHERE new;\r\n")
                .toString();
        assertThat(cells("line verdict", "check-sql", file)).containsExactly("2 | unknown");
        assertThat(cells("line verdict target", "check-sql", "--remote", "d.f", file))
                .containsExactly("2 | risky | d.t");
        Path safe = Files.writeString(
                folder.resolve("safe.sql"),
                run("check-sql", "--remote=d.f", "--rewrite=table", file).out());
        assertThat(safe).content().contains("SELECT 1;", "CREATE OR REPLACE TABLE `d.t__model_input`");
        assertThat(cells("verdict", "check-sql", "--remote=d.f", safe.toString()))
                .containsExactly("safe");
        assertThat(run("check-sql", folder.resolve("none.sql").toString()).exit())
                .isEqualTo(2);
    }
}
