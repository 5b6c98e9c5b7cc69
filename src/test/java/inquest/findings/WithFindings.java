package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cost.WithCost;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Imports native records, and asks the command line what one rule finds. */
abstract class WithFindings extends WithCost {
    static Stream<ObjectNode> jobs(String id, String first, int count, Duration step, String changes) {
        return IntStream.range(0, count)
                .mapToObj(i -> job(id + i, changes)
                        .put(
                                "creation_time",
                                Instant.parse(first).plus(step.multipliedBy(i)).toString()));
    }

    static ObjectNode event(String id, String time, String user, String action, String parameters) {
        return record("""
                'event_id': '%s', 'event_time': '%s', 'user_identity': {'email': '%s'}, 'service_name': 'unityCatalog',
                'action_name': '%s', 'response': {'status_code': 200}, 'request_params': {%s}""".formatted(id, time, user, action, parameters), "");
    }

    List<String> found(String rule, String columns, String... options) {
        String[] command = Stream.concat(Stream.of("findings", "--filter=rule:" + rule), Stream.of(options))
                .toArray(String[]::new);
        assertThat(run(command).err()).doesNotContain("it failed");
        return cells(columns, command);
    }

    /** The ids that the command in the first finding's evidence column shows. */
    List<String> evidence(String rule) {
        return cells(
                "id",
                Pattern.compile("'([^']*)'|\\S+")
                        .matcher(found(rule, "evidence").get(0))
                        .results()
                        .map(word -> word.group(1) == null ? word.group() : word.group(1))
                        .toArray(String[]::new));
    }
}
