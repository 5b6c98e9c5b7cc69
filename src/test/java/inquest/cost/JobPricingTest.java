package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cli.Cli;
import inquest.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JobPricingTest extends WithCost {
    private static final String SLOTS = "'reservation_id': 'admin:US.prod', 'edition': 'ENTERPRISE'";
    private static final String SCRIPT = "'statement_type': 'SCRIPT', 'cache_hit': null";

    @Test
    void eachJobIsPricedByHowItRan() {
        load(
                job("01 on demand", ""),
                job("02 smallest", "'total_bytes_billed': 10485760"),
                job("03 in London", "'location': 'europe-west2'"),
                job("04 no price", "'location': 'me-west1'"),
                job("05 slots", SLOTS),
                job("06 plus", "'reservation_id': 'admin:US.prod', 'edition': 'ENTERPRISE_PLUS'"),
                job("07 no edition", "'reservation_id': 'admin:US.prod'"),
                job("08 failed", "'error_result': {'reason': 'invalidQuery'}"),
                job("09 failed on slots", SLOTS + ", 'error_result': {'reason': 'resourcesExceeded'}"),
                job("10 cancelled", "'error_result': {'reason': 'stopped'}"),
                job("11 cancelled unseen", "'error_result': {'reason': 'stopped'}, 'total_bytes_billed': null"),
                job("12 cached", "'cache_hit': true, 'total_bytes_billed': null"),
                job("13 row policy", "'total_bytes_billed': null"),
                job("14 running", "'state': 'RUNNING'"),
                job("15 copy", "'job_type': 'COPY', 'statement_type': null, 'total_bytes_billed': null"),
                job("16 load", "'job_type': 'LOAD', 'statement_type': null, 'reservation_id': 'default-pipeline'"),
                job("17 load on slots", "'job_type': 'LOAD', 'statement_type': null, " + SLOTS),
                job("18 drop", "'statement_type': 'DROP_TABLE', 'total_bytes_billed': null"),
                model("19 regression", "OPTIONS(MODEL_TYPE = \\\"linear_reg\\\")"),
                model("20 trees", "OPTIONS(model_type=\\\"BOOSTED_TREE_REGRESSOR\\\")"),
                model("21 untold", "OPTIONS(model_type=@kind)"),
                job("22 negative", "'total_bytes_billed': -1"),
                job("23 no edition", "'reservation_id': 'admin:US.prod', 'edition': 'RESERVATION_EDITION_UNSPECIFIED'"),
                job("24 failed script", SCRIPT + ", 'error_result': {'reason': 'invalid'}, 'total_bytes_billed': null"),
                job("25 own parent", "'parent_job_id': '25 own parent'"));

        assertThat(cells("id cost why_unpriced", "show", "cost", "--sort=id"))
                .containsExactly(
                        "01 on demand | 6.25 | -",
                        "02 smallest | 0.000059604644775391 | -",
                        "03 in London | 7.8125 | -",
                        "04 no price | - | no price set for on-demand.me-west1",
                        "05 slots | 0.06 | -",
                        "06 plus | 0.1 | -",
                        "07 no edition | - | no price set for slots.unknown",
                        "08 failed | 0 | -",
                        "09 failed on slots | 0.06 | -",
                        "10 cancelled | 6.25 | -",
                        "11 cancelled unseen | - | bytes billed not reported",
                        "12 cached | 0 | -",
                        "13 row policy | - | bytes billed not reported",
                        "14 running | - | still running",
                        "15 copy | 0 | -",
                        "16 load | 0 | -",
                        "17 load on slots | 0.06 | -",
                        "18 drop | 0 | -",
                        "19 regression | 312.5 | -",
                        "20 trees | 6.25 | -",
                        "21 untold | - | type of model not known",
                        "22 negative | - | bytes billed not reported",
                        "23 no edition | - | no price set for slots.unknown",
                        "24 failed script | - | bytes billed not reported",
                        "25 own parent | 6.25 | -");
    }

    @Test
    void jobsUnderHalfACentAddUpExactly() {
        load(IntStream.range(0, 1024).mapToObj(i -> job("j" + i, "'total_bytes_billed': 10485760")));
        assertThat(cells("count cost", "show", "cost", "--by=hour")).containsExactly("1024 | 0.06103515625");
    }

    @Test
    void aScriptCountsOnceHoweverManyOfItsStatementsAreStored() {
        load(job("s", SCRIPT + ", 'total_bytes_billed': " + 2 * TIB));
        assertThat(total()).isEqualTo("12.5 | 0");
        load(job("a", "'parent_job_id': 's'"));
        assertThat(total()).isEqualTo("12.5 | 0");
        load(job("b", "'parent_job_id': 's', 'creation_time': '2026-03-11 00:00:01'"));
        assertThat(cells("day count cost", "show", "cost", "--by=day"))
                .containsExactly("2026-03-10 | 1 | 6.25", "2026-03-11 | 1 | 6.25");
    }

    @Test
    void aScriptOnSlotsIsNotPricedOnDemandThoughItNamesNoReservation() {
        load(
                job("s", SCRIPT + ", 'total_bytes_billed': %d, 'total_slot_ms': %d".formatted(3 * TIB, 3 * HOUR)),
                job("a", "'parent_job_id': 's', " + SLOTS));
        assertThat(cells("basis cost", "show", "cost", "--by=basis")).containsExactly("slot allocation | 0.18");
    }

    @Test
    void aScriptsBytesAndTimeAreSummedOnceToo() {
        load(
                job("s", SCRIPT + ", 'total_bytes_billed': %d, 'total_slot_ms': %d".formatted(3 * TIB, 3 * HOUR)),
                job("a", "'parent_job_id': 's'"));
        assertThat(cells("cost billed_bytes slot_ms", "show", "cost", "--by=user"))
                .containsExactly("18.75 | " + 3 * TIB + " | " + HOUR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'state': 'RUNNING', 'total_slot_ms': 0", "'total_slot_ms': 0, 'cache_hit': true"})
    void anyStatementTellsThatItsScriptRanOnSlots(String statement) {
        load(
                job("s", SCRIPT + ", 'total_bytes_billed': null, 'total_slot_ms': " + 2 * HOUR),
                job("a", "'parent_job_id': 's', " + SLOTS + ", " + statement));
        assertThat(cells("cost", "show", "cost", "--by=user")).containsExactly("0.12");
    }

    @Test
    void aScriptWithinAScriptCountsOnceInAnyOrder() {
        load(job("a", "'parent_job_id': 'inner'"), job("outer", SCRIPT));
        load(job("inner", SCRIPT + ", 'parent_job_id': 'outer'"));
        assertThat(total()).isEqualTo("6.25 | 0");
    }

    @Test
    void aFileWithoutProjectsStillHoldsAScriptsStatements() {
        load(job("s", SCRIPT));
        load(job("a", "'parent_job_id': 's', 'project_id': null"));
        assertThat(total()).isEqualTo("6.25 | 0");
    }

    @Test
    void statementsThatNameNoParentAreToldByTheirIdSenderAndTime() {
        String script = SCRIPT + ", 'end_time': '2026-03-10 12:05:00'";
        load(job("s", script), job("same time", script), job("of another", script + ", 'user_email': 'bo'"));
        load(job("later", script + ", 'creation_time': '2026-03-10 12:02:00'"));
        String statement = "'creation_time': '2026-03-10 12:01:00'";
        load(job("script_job_1_0", statement));
        assertThat(cells("id", "show", "cost", "--sort=id")).containsExactly("later", "of another", "script_job_1_0");
        load(job("script_job_1_0", statement + ", 'parent_job_id': 's'"));
        assertThat(cells("id", "show", "cost", "--sort=id"))
                .containsExactly("later", "of another", "same time", "script_job_1_0");
    }

    @Test
    void aScriptInTheOldAuditLayoutCountsOnce() {
        load(oldAuditEntry("s", "SCRIPT"), oldAuditEntry("script_job_1_0", "SELECT"));
        assertThat(cells("count cost", "show", "cost", "--by=user")).containsExactly("1 | 7.8125");
        assertThat(cells("count billed_bytes", "show", "queries", "--by=user")).containsExactly("2 | " + TIB);
    }

    @Test
    void aFileThatCannotTellScriptsSaysSo() {
        assertThat(run(
                                "import",
                                file(Stream.of(job("s", "").<ObjectNode>without("statement_type")))
                                        .toString())
                        .out())
                .contains("the cost of any script counts twice");
    }

    @Test
    void aSnapshotOfQueriesCostsWhatItsSourceDid() throws IOException {
        load(job("s", SCRIPT), job("a", "'parent_job_id': 's', " + SLOTS), job("b", "'location': 'europe-west2'"));
        Path snapshot = Files.writeString(
                folder.resolve("snap.csv"), run("show", "queries").out());
        run("import", snapshot.toString());
        assertThat(cells("count cost", "--source=snap", "show", "cost", "--by=user"))
                .containsExactly("2 | 7.8725");
    }

    @Test
    void whatSucceededInAFailedScriptIsBilled() {
        load(job("s", SCRIPT + ", 'error_result': {'reason': 'invalidQuery'}"));
        assertThat(total()).isEqualTo("6.25 | 0");
    }

    @Test
    void aRunningJobTakesItsFinalFiguresInEitherOrder() {
        load(job("early", "'state': 'RUNNING', 'total_bytes_billed': 5"), job("late", ""));
        load(job("late", "'state': 'RUNNING', 'total_bytes_billed': 5"), job("early", ""));
        assertThat(total()).isEqualTo("12.5 | 0");
    }

    @Test
    void aJobFromTheAuditLogIsPricedAndCountsOnceWithJobs() {
        load(auditEntry("jobInsertion", "RUNNING"), auditEntry("jobChange", "DONE"));
        assertThat(cells("count cost", "show", "cost", "--by=user")).containsExactly("1 | 6.25");
        assertThat(run("show", "dearest-jobs").err()).contains("Known only from the audit log");
        load(job("j", ""));
        assertThat(cells("count cost", "show", "cost", "--by=user")).containsExactly("1 | 6.25");
        assertThat(run("show", "dearest-jobs").err()).doesNotContain("audit log");
    }

    @Test
    void oneIdInTwoProjectsIsTwoJobsAndNoMore() {
        load(job("j", ""), job("j", "'project_id': 'q'"));
        assertThat(cells("project cost", "show", "cost", "--by=project")).containsExactly("p | 6.25", "q | 6.25");
    }

    @Test
    void aJobWithSeveralLabelsOrTablesCountsOnce() {
        String table = "{'project_id': 'p', 'dataset_id': 'd', 'table_id': '%s'}";
        load(
                job(
                        "reads",
                        "'labels': [{'key': 'team', 'value': 'bi'}, {'key': 'env', 'value': 'prod'}], 'referenced_tables': ["
                                + table.formatted("b_20260310") + ", " + table.formatted("a") + "]"),
                job(
                        "writes",
                        "'referenced_tables': [" + table.formatted("a") + "], 'destination_table': "
                                + table.formatted("c$20260310")));

        assertThat(cells("table cost", "show", "cost", "--by=table"))
                .containsExactly("p.d.a, p.d.b_* | 6.25", "p.d.c | 6.25");
        assertThat(cells("cost", "show", "cost", "--by=user", "--filter=uses:p.d.a"))
                .containsExactly("12.5");
        assertThat(cells("key value cost", "show", "cost-by-tag"))
                .containsExactly("env | prod | 6.25", "env | - | 6.25", "team | bi | 6.25", "team | - | 6.25");
    }

    @Test
    void aDbtModelIsFoundInATrailingCommentAndOnTheStatementsOfAScript() {
        String comment = "/* {\\\"dbt_version\\\": \\\"1.9\\\", \\\"node_id\\\": \\\"model.shop.orders\\\"} */";
        load(job("a", "'parent_job_id': 's'"), job("t", "'query': 'SELECT 1 " + comment + "'"), job("other", ""));
        load(job("s", SCRIPT + ", 'query': '" + comment + " BEGIN SELECT 1; END'"));
        assertThat(cells("model cost", "show", "cost", "--by=model"))
                .containsExactly("model.shop.orders | 12.5", "- | 6.25");
    }

    @Test
    void filesWithNoLocationArePricedAsUsAndSaySoUnlessOneIsNamed() {
        load(job("j", ""));
        assertThat(run("show", "cost").err()).contains("Priced as US");
        load(Stream.of(job("j", "")), "--location=europe-west3");
        assertThat(total()).isEqualTo("8.125 | 0");
        assertThat(run("show", "cost").err()).doesNotContain("Priced as US");
    }

    @Test
    void pricesAndDiscountsAreTheUsersToSetAndToUndo() {
        load(job("a", ""), job("b", "'location': 'me-west1'"), job("c", SLOTS));
        assertThat(run("prices", "on-demand.me-west1=10", "discount.on-demand=20%", "slots.enterprise=0.05")
                        .exit())
                .isZero();
        assertThat(total()).isEqualTo("13.05 | 0");
        assertThat(run("show", "cost").err()).contains("at your prices");
        run("prices", "on-demand.me-west1=", "discount.on-demand=", "slots.enterprise=");
        assertThat(total()).isEqualTo("6.31 | 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "budget=1,000|with no commas",
                "budget=-5|an amount",
                "discount.slots=120|from 0 to 100",
                "ondemand.us=5|There is no price",
                "on-demand.x') --=5|There is no price"
            })
    void aBadPriceIsRefusedAndNothingIsSaved(String edit, String cause) {
        load(job("j", ""));
        Cli.Result result = run("prices", "on-demand.us=1", edit);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cause);
        assertThat(total()).isEqualTo("6.25 | 0");
    }

    private static ObjectNode model(String id, String options) {
        return job(id, "'statement_type': 'CREATE_MODEL', 'query': 'CREATE MODEL d.m " + options + " AS SELECT 1'");
    }

    private static JsonNode oldAuditEntry(String id, String type) {
        return Stores.json("""
                {'insertId': '%1$s', 'timestamp': '2026-03-10T12:00:00Z', 'protoPayload': {
                    'authenticationInfo': {'principalEmail': 'ana'}, 'serviceData': {'jobCompletedEvent': {'job': {
                        'jobName': {'projectId': 'p', 'jobId': '%1$s', 'location': 'europe-west2'},
                        'jobStatus': {'state': 'DONE'},
                        'jobConfiguration': {'query': {'query': 'SELECT 1', 'statementType': '%2$s'}},
                        'jobStatistics': {'totalBilledBytes': '%3$d'}}}}}}""".formatted(id, type, TIB));
    }

    private static JsonNode auditEntry(String event, String state) {
        return Stores.json("""
                {'insertId': '%s', 'timestamp': '2026-03-10T12:00:00Z', 'protoPayload': {
                    'authenticationInfo': {'principalEmail': 'ana'}, 'metadata': {'%1$s': {'job': {
                        'jobName': 'projects/p/jobs/j', 'jobStatus': {'jobState': '%s'},
                        'jobConfig': {'type': 'QUERY', 'queryConfig': {'query': 'SELECT 1', 'statementType': 'SELECT'}},
                        'jobStats': {'reservation': 'unreserved', 'totalSlotMs': '9', 'queryStats': {'totalBilledBytes': '%d'}}}}}}}""".formatted(event, state, TIB));
    }
}
