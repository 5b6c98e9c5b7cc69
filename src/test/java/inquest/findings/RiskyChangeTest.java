package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class RiskyChangeTest extends WithFindings {
    private static ObjectNode read(String id, String time, String user, String table) {
        return event(
                id,
                time,
                user,
                "generateTemporaryTableCredential",
                "'table_full_name': '" + table + "', 'operation': 'READ'");
    }

    private static ObjectNode grant(
            String id, String time, String object, String principal, String verb, String privilege) {
        ObjectNode event = event(id, time, "admin", "updatePermissions", "'securable_full_name': '" + object + "'");
        ((ObjectNode) event.get("request_params"))
                .put("changes", "[{\"principal\": \"%s\", \"%s\": [\"%s\"]}]".formatted(principal, verb, privilege));
        return event;
    }

    @Test
    void aTableIsUnusedOnlyIfEnoughReadsAreStored() {
        load(event("drop", "2026-03-10T10:00:00Z", "bo", "deleteTable", "'full_name_arg': 'c.s.t'"));
        assertThat(run("findings").err()).contains("Not checked: risky-change, since no read of a table is stored");
        load(read("recent", "2026-03-09T10:00:00Z", "ana", "c.s.other"));
        assertThat(run("findings").err())
                .contains("only from 2026-03-09 10:00, too late to tell that nobody uses c.s.t.");
        load(read("old", "2026-02-01T10:00:00Z", "ana", "c.s.other"));
        assertThat(run("findings").err()).doesNotContain("nobody uses");
    }

    @Test
    void onlyADropOfWhatOthersReadAndNobodyMadeAgainCounts() {
        load(Stream.of("used", "own", "remade", "stale")
                .flatMap(table -> Stream.of(
                        read(
                                "r" + table,
                                table.equals("stale") ? "2026-01-01T10:00:00Z" : "2026-03-09T10:00:00Z",
                                table.equals("own") ? "bo" : "ana",
                                "c.s." + table),
                        event(
                                "d" + table,
                                "2026-03-10T10:00:00Z",
                                "bo",
                                "deleteTable",
                                "'full_name_arg': 'c.s." + table + "'"))));
        load(read("again", "2026-03-10T11:00:00Z", "ana", "c.s.remade"));
        assertThat(found("risky-change", "subject severity fix"))
                .containsExactly("c.s.used | high | UNDROP TABLE `c`.`s`.`used`;");
        assertThat(evidence("risky-change")).containsExactly("dused");
    }

    @Test
    void aGrantIsBroadIfToEverybodyOrOfEverything() {
        load(Stream.of("a", "b", "c", "d", "e")
                .map(schema -> read("r" + schema, "2026-03-09T10:00:00Z", "ana", "c." + schema + ".t")));
        load(
                grant("1", "2026-03-10T10:00:00Z", "c.a", "account users", "add", "SELECT"),
                grant("2", "2026-03-10T10:00:00Z", "c.b.t", "eve", "add", "ALL_PRIVILEGES"),
                grant("3", "2026-03-10T10:00:00Z", "c.c.t", "eve", "add", "SELECT"),
                grant("4", "2026-03-10T10:00:00Z", "c.d.t", "account users", "add", "SELECT"),
                grant("5", "2026-03-10T11:00:00Z", "c.d.t", "account users", "remove", "SELECT"),
                grant("6", "2026-03-10T10:00:00Z", "c.unread.t", "account users", "add", "SELECT"));
        load(IntStream.range(0, 3)
                .mapToObj(i ->
                        grant("hook" + i, "2026-03-10T1" + i + ":00:00Z", "c.e.t", "account users", "add", "SELECT")));
        assertThat(found("risky-change", "subject severity"))
                .containsExactly("c.a | high", "c.b.t | medium", "c.d.t | low");
    }

    @Test
    void withoutAnAuditLogTheSqlTells() {
        String reads =
                "'referenced_tables': [{'project_id': 'p', 'dataset_id': 'd', 'table_id': 't'}, {'project_id': 'p', 'dataset_id': 'd', 'table_id': 'u'}]";
        String later = "'creation_time': '2026-03-11 12:00:00', 'user_email': 'bo', 'statement_type': ";
        load(
                job("read", reads),
                job("drop", later + "'DROP_TABLE', 'query': 'drop table if exists d.t'"),
                job("grant", later + "'GRANT'")
                        .put(
                                "query",
                                "GRANT `roles/bigquery.dataViewer` ON TABLE d.u TO 'user:x', \"specialGroup:allUsers\""));
        assertThat(found("risky-change", "summary"))
                .containsExactlyInAnyOrder(
                        "bo dropped p.d.t at 2026-03-11 12:00. ana had used it. No use of it has succeeded since.",
                        "bo granted specialGroup:allUsers roles/bigquery.dataViewer on p.d.u at 2026-03-11 12:00. ana had used it.");
    }

    @Test
    void aDatasetOpenedToTheWorldIsReadFromTheAuditLog() {
        load(job("read", "'referenced_tables': [{'project_id': 'p', 'dataset_id': 'd', 'table_id': 't'}]"));
        load(record("""
                'insertId': 'i', 'timestamp': '2026-03-11T12:00:00Z', 'logName': 'projects/p/logs/activity', 'protoPayload': {
                    'resourceName': 'projects/p/datasets/d', 'authenticationInfo': {'principalEmail': 'bo'},
                    'methodName': 'google.cloud.bigquery.v2.DatasetService.PatchDataset', 'metadata': {'datasetChange': {
                        'accessChanges': [{'action': 'ADD', 'access': {'role': 'READER', 'specialGroup': 'allAuthenticatedUsers'}}]}}}""", ""));
        assertThat(found("risky-change", "subject severity")).containsExactly("p.d | high");
    }
}
