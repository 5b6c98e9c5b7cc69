package inquest.source.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.ingest.FeedOutcome;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.databricks.rig.FakeSystemTables;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.live.Subject;
import inquest.store.LookupLog;
import inquest.store.Stores;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pipelines, read with the real driver and client. */
class EventLogFetchTest extends WithEvents {
    private static final String COLUMNS = """
            id STRING, `timestamp` TIMESTAMP, message STRING, level STRING, event_type STRING, details STRING, origin %s, error %s""";
    private static final String STRUCTS = COLUMNS.formatted(
            "STRUCT<pipeline_id: STRING, update_id: STRING, flow_name: STRING>",
            "STRUCT<exceptions: ARRAY<STRUCT<message: STRING>>>");
    private static final String EVENTS =
            "SELECT concat_ws(' ', id, time, flow, dropped, cause) FROM pipeline_events ORDER BY id";
    private static final String READ = "e1 2026-11-05 10:00:00.123 clean 50 boom";

    @Test
    void theOwnerReadsThroughTheFunction() {
        pipeline("p", FakeWorkspace.USER, "");
        table(
                FakeSystemTables.EVENT_LOG_OF + "p",
                STRUCTS,
                event("e1", "p"),
                event("old", "p").put("timestamp", "2026-11-01T00:00:00Z"));

        assertThat(notes(lookup().ask(Subject.pipeline("p").during(DAY)))).isEqualTo("Read from event_log().");
        assertThat(stored(EVENTS)).containsExactly(READ);
        assertThat(check("dropped-records")).containsExactly("Partly checked", "clean");
    }

    @Test
    void aPublishedTableIsReadFirstAndMayHoldTextAndOtherPipelines() {
        pipeline("p-1", "owner@example.com", "'catalog': 'shop', 'schema': 'ops', 'event_log': {'name': 'log'}");
        table(
                "shop.ops.log",
                COLUMNS.formatted("STRING", "STRING"),
                asText(event("e1", "p-1")),
                asText(event("e2", "q-2")));

        assertThat(notes(lookup().ask(Subject.pipeline("p-1")))).isEqualTo("Read from shop.ops.log.");
        assertThat(stored(EVENTS)).containsExactly(READ);
    }

    @Test
    void someoneElseIsToldWhoOwnsItAndGetsEveryPageOfTheApiWithoutAWarehouse() {
        workspace.warehouse.states("STOPPED");
        pipeline("p", "owner@example.com", "");
        workspace.events.add(
                "p", event("old", "p").put("timestamp", "2026-11-01T00:00:00Z").toString());
        IntStream.rangeClosed(1, 5)
                .forEach(i -> workspace.events.add("p", event("e" + i, "p").toString()));

        assertThat(notes(lookup().ask(Subject.pipeline("p").during(DAY))))
                .contains(
                        "Only the pipeline's owner may call event_log(), and that is owner@example.com.",
                        "Read from the API");
        assertThat(stored(EVENTS)).hasSize(5).contains(READ);
        assertThat(questions).isEmpty();
    }

    @Test
    void aDeniedTableAndADeniedFunctionFallBackOnTheApi() {
        pipeline("p", FakeWorkspace.USER, "'event_log': {'catalog': 'shop', 'schema': 'ops', 'name': 'log'}");
        workspace.tables.deny("shop.ops.log", "event_log(");
        workspace.events.add("p", event("e1", "p").toString());

        assertThat(notes(lookup().ask(Subject.pipeline("p"))))
                .contains("You may not read shop.ops.log", "Only the pipeline's owner may call", "Read from the API");
        assertThat(stored(EVENTS)).containsExactly(READ);
    }

    @Test
    void whoMayNotSeeThePipelineCanNameItsTable() {
        workspace.events.deny("p");
        table("shop.ops.log", STRUCTS, event("e1", "p"));

        assertThat(lookup().ask(Subject.pipeline("p")).get(0).problem().orElseThrow())
                .contains("CAN VIEW", "owner");
        assertThat(store.<List<LookupLog.Entry>>read(Work.silent(), db -> LookupLog.of(db, Subject.pipeline("p"))))
                .extracting(LookupLog.Entry::state)
                .containsExactly(LookupLog.State.DENIED);
        lookup().askEventLog(Subject.pipeline("p"), " `shop`.ops.log ");
        assertThat(stored(EVENTS)).containsExactly(READ);
    }

    @Test
    void idsAndTableNamesStayText() {
        assertThatThrownBy(() -> lookup().ask(Subject.pipeline("p') --")))
                .hasMessageContaining("is not the id of a pipeline");
        assertThatThrownBy(() -> lookup().askEventLog(Subject.pipeline("p"), "log"))
                .hasMessageContaining("catalog.schema.table");

        assertThat(lookup().askEventLog(Subject.pipeline("p"), "shop.ops.log WHERE 1=1 --")
                        .get(0)
                        .problem()
                        .orElseThrow())
                .contains("TABLE_OR_VIEW_NOT_FOUND");
        assertThat(workspace.statements.received())
                .singleElement()
                .asString()
                .contains("`shop`.`ops`.`log WHERE 1=1 --`");
    }

    @Test
    void theApiIsReadNoFurtherThanItsLimit() {
        pipeline("p", "owner@example.com", "");
        workspace.events.pageSize(5_000);
        IntStream.rangeClosed(0, EventPages.MOST_EVENTS)
                .forEach(i -> workspace.events.add("p", "{'id': " + i + ", 'timestamp': '2026-11-05T10:00:00Z'}"));

        assertThat(notes(lookup().ask(Subject.pipeline("p")))).contains("Only the newest 10,000 events");
        assertThat(stored("SELECT min(id::INT)::VARCHAR FROM pipeline_events")).containsExactly("1");
    }

    @Test
    void aFetchAsksAboutEachPipelineWithAnUpdateAndAboutTheWarehouseOnce() {
        workspace.warehouse.states("STOPPED");
        for (String id : List.of("p", "q")) {
            pipeline(id, FakeWorkspace.USER, "");
            workspace.events.add(id, event("e" + id, id).toString());
        }
        workspace.events.pipeline("""
                {'pipeline_id': 'idle', 'latest_updates': [{'update_id': 'u', 'state': 'COMPLETED', 'creation_time': '2026-10-01T00:00:00Z'}]}""");

        assertThat(fetch(Topic.PIPELINE_EVENTS)).noneMatch(FeedOutcome::isLost);
        assertThat(stored("SELECT id FROM pipeline_events ORDER BY id")).containsExactly("ep", "eq");
        assertThat(workspace.requests()).noneMatch(request -> request.contains("idle"));
        assertThat(questions).hasSize(1);
        assertThat(workspace.warehouse.starts()).isZero();
        assertThat(check("dropped-records")).containsExactly("Partly checked", "clean");

        workspace.events.deny("q");
        assertThat(notes(fetch(Topic.PIPELINE_EVENTS))).contains("Only 1 of the 2 pipelines");
        assertThat(check("dropped-records")).containsExactly("Partly checked", "clean");
    }

    @Test
    void updatesComeWithTheirBaseline() {
        for (String day : List.of("09-01", "10-10", "11-05")) {
            workspace.tables.add(PipelineFeeds.UPDATES.title(), """
                    {'workspace_id': '1', 'pipeline_id': 'p', 'update_id': '%1$s', 'result_state': 'FAILED',
                    'compute': {'cluster_id': '0-c'}, 'trigger_details': {'job_task': {'job_id': '7'}},
                    'period_start_time': '2026-%1$sT01:00:00Z', 'period_end_time': '2026-%1$sT01:05:00Z'}""".formatted(day));
        }

        assertThat(fetch(Topic.UPDATES)).allMatch(outcome -> outcome.problem().isEmpty());
        assertThat(stored("SELECT concat_ws(' ', update_id, state, cluster_id, job_id) FROM update_slices ORDER BY 1"))
                .containsExactly("10-10 FAILED 0-c 7", "11-05 FAILED 0-c 7");
    }

    private void pipeline(String id, String owner, String spec) {
        workspace.events.pipeline("""
                {'pipeline_id': '%s', 'name': 'orders', 'run_as_user_name': '%s', 'spec': {%s},
                'latest_updates': [{'update_id': 'u', 'state': 'FAILED', 'creation_time': '2026-11-05T09:55:00.000Z'}]}""".formatted(id, owner, spec));
    }

    private void table(String name, String columns, ObjectNode... events) {
        workspace.tables.define(name, columns, "");
        workspace.tables.set(name, List.of(events));
    }

    private static ObjectNode event(String id, String pipeline) {
        return ((ObjectNode) Stores.json("""
                        {'id': '%s', 'timestamp': '2026-11-05T10:00:00.123Z', 'level': 'ERROR', 'event_type': 'flow_progress',
                        'origin': {'pipeline_id': '%s', 'update_id': 'u', 'flow_name': 'clean'},
                        'error': {'exceptions': [{'message': 'boom'}]}}""".formatted(id, pipeline)))
                .put("details", "{\"flow_progress\": {\"data_quality\": {\"dropped_records\": 50}}}");
    }

    private static ObjectNode asText(ObjectNode event) {
        return event.put("origin", event.get("origin").toString())
                .put("error", event.get("error").toString());
    }

    private static String notes(List<FeedOutcome> outcomes) {
        return outcomes.stream()
                .flatMap(outcome -> Stream.concat(outcome.notes().stream(), outcome.problem().stream()))
                .collect(Collectors.joining(" "));
    }
}
