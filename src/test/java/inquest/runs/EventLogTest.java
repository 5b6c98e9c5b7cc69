package inquest.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cli.Cli;
import inquest.store.Stores;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLogTest extends WithFiles {
    private static final String FAILURE = """
            {'id': 'e', 'timestamp': '2026-11-05T10:00:00.000Z', 'level': 'ERROR', 'event_type': 'flow_progress',
            'origin': {'pipeline_id': 'p', 'pipeline_name': 'orders', 'update_id': 'u', 'flow_name': 'clean'},
            'message': 'Flow has FAILED fatally.', 'details': {'flow_progress': {'status': 'FAILED'}},
            'error': {'exceptions': [{'class_name': 'a.Outer', 'message': '[DIVIDE_BY_ZERO] Division by zero.',
                'stack': [{'declaring_class': 'a.B', 'method_name': 'run', 'file_name': 'B.scala', 'line_number': 7}]},
                {'class_name': 'a.Inner', 'message': 'deep'}]}}""";

    @ParameterizedTest
    @ValueSource(strings = {"structs", "text", "reply", "csv"})
    void theRealCauseIsReadFromEveryShape(String shape) {
        ObjectNode event = (ObjectNode) Stores.json(FAILURE);
        if (shape.equals("text") || shape.equals("csv")) {
            List.of("origin", "error", "details")
                    .forEach(name -> event.put(name, event.get(name).toString()));
        }
        switch (shape) {
            case "reply" ->
                assertThat(importedAs(
                                "json", "{\"events\": [" + event.toPrettyString() + "], \"next_page_token\": \"x\"}"))
                        .contains("further page");
            case "csv" ->
                importedAs(
                        "csv",
                        event.propertyStream().map(Map.Entry::getKey).collect(Collectors.joining(",", "", "\n"))
                                + event.valueStream()
                                        .map(value -> '"' + value.asText().replace("\"", "\"\"") + '"')
                                        .collect(Collectors.joining(",")));
            default -> importedAs("jsonl", event.toString());
        }

        assertThat(rows("pipeline flow state what error_class trace", "show", "pipeline-errors"))
                .containsExactly(
                        "orders|clean|FAILED|[DIVIDE_BY_ZERO] Division by zero.|DIVIDE_BY_ZERO|"
                                + "a.Outer: [DIVIDE_BY_ZERO] Division by zero.\n\tat a.B.run(B.scala:7)\nCaused by: a.Inner: deep");
    }

    @Test
    void anUpdateGivesItsFlowsErrorAndNotItsOwnBlandOne() {
        imported(FAILURE, """
                {'id': 'f', 'timestamp': '2026-11-05T10:00:05Z', 'level': 'ERROR', 'event_type': 'update_progress',
                'origin': {'pipeline_id': 'p', 'update_id': 'u'}, 'details': {'update_progress': {'state': 'FAILED'}},
                'message': 'Update u is FAILED.', 'error': {'exceptions': [{'message': 'Flow clean failed.'}]}}""");

        assertThat(rows("status cause", "show", "updates"))
                .containsExactly("failed|[DIVIDE_BY_ZERO] Division by zero.");
    }

    @Test
    void anErrorThatItsFlowGotOverIsNoCauseAndNoFlowOutlivesItsUpdate() {
        imported(
                FAILURE,
                counts("u", "clean", "10:01", "COMPLETED", 5, 0, 0),
                counts("u", "stream", "10:02", "RUNNING", 5, 0, 0),
                """
                {'id': 'f', 'timestamp': '2026-11-05T10:03:00Z', 'level': 'ERROR', 'event_type': 'update_progress',
                'origin': {'pipeline_id': 'p', 'update_id': 'u'}, 'details': {'update_progress': {'state': 'FAILED'}},
                'message': 'The driver was lost.'}""");

        assertThat(rows("status cause", "show", "updates")).containsExactly("failed|The driver was lost.");
        assertThat(rows("flow status cause", "show", "flows"))
                .containsExactly("stream|null|null", "clean|succeeded|null");
    }

    @Test
    void countersOfAnyStatusAreSummedOnceAndEachEventKeepsItsOwn() {
        String first = counts("u", "clean", "10:00", "RUNNING", 90, 10, 10);
        imported(counts("u", "clean", "10:01", "RUNNING", 70, 30, 30), first);
        imported(
                first,
                counts("u", "pipelines.flowTimeMetrics.missingFlowName", "10:01", "RUNNING", 1, 0, 0),
                FAILURE.replace("10:00:00", "10:02:00"));

        assertThat(rows("flow status rows_out dropped dropped_share most_dropped counted_events", "show", "flows"))
                .containsExactly("clean|failed|160|40|0.2|30|2");
        assertThat(rows("expectation passed failed failed_share", "show", "expectations", "--filter", "flow:*"))
                .containsExactly("valid_id|160|40|0.2");
        assertThat(rows("dropped expectations", "show", "pipeline-events", "--filter", "dropped>0"))
                .containsExactly("30|valid_id: 70 passed, 30 failed", "10|valid_id: 90 passed, 10 failed");
        assertThat(rows("dropped", "show", "flows", "--to", "2026-11-05T10:01:00Z"))
                .containsExactly("10");
    }

    @Test
    void aFlowThatCountsNothingHasUnknownCounts() {
        imported(FAILURE);

        assertThat(rows("rows_out dropped dropped_share", "show", "flows")).containsExactly("null|null|null");
    }

    @Test
    void aCounterThatIsNoNumberIsRefused() {
        String event = Stores.json(
                        counts("u", "f", "10:00", "RUNNING", 1, 77, 0).replace("77", "'many'"))
                .toString();

        Cli.Result result = cli().run("import", file("jsonl", event).toString());

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err() + result.out()).contains("dropped_records", "many");
    }

    static String counts(String update, String flow, String time, String status, int out, int dropped, int failed) {
        return """
                {'id': '%1$s%2$s%3$s', 'timestamp': '2026-11-05T%3$s:00Z', 'level': 'METRICS', 'event_type': 'flow_progress',
                'origin': {'pipeline_id': 'p', 'pipeline_name': 'orders', 'update_id': '%1$s', 'flow_name': '%2$s'},
                'details': {'flow_progress': {'status': '%4$s', 'metrics': {'num_output_rows': %5$s},
                    'data_quality': {'dropped_records': %6$s, 'expectations': [
                        {'name': 'valid_id', 'dataset': 'd', 'passed_records': %8$s, 'failed_records': %7$s}]}}}}""".formatted(update, flow, time, status, out, dropped, failed, out + dropped - failed);
    }
}
