package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cli.Cli;
import inquest.findings.Finding;
import inquest.findings.Findings;
import inquest.findings.Rules;
import inquest.findings.Thresholds;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.bigquery.TokenCounts;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Jobs that call remote models, and their tokens. Times are seconds after noon. */
abstract class WithModels extends WithCost {
    static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    static final String EMBEDDER = "'model_user_id': 'gemini-embedding-001'";
    static final String INPUT = "'type': 'input'";

    static String leaky(String table) {
        return "INSERT d." + table + " SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, (SELECT * FROM d.s WHERE new))";
    }

    static String safe(String table) {
        return "INSERT d." + table + " SELECT * FROM ML.GENERATE_EMBEDDING(MODEL d.m, TABLE pending)";
    }

    /** An INSERT of 20 seconds, into the table that its text names. */
    static ObjectNode insert(String id, long second, String sql, long rows) {
        return job(id, """
                'statement_type': 'INSERT', 'creation_time': '%1$s', 'start_time': '%1$s', 'end_time': '%2$s',
                'dml_statistics': {'inserted_row_count': %3$d, 'updated_row_count': 0, 'deleted_row_count': 0}""".formatted(NOON.plusSeconds(second), NOON.plusSeconds(second + 20), rows))
                .put("query", sql);
    }

    /** A reply with one series, whose points are pairs of a start and tokens. */
    static JsonNode tokens(String resource, String metric, long period, long... points) {
        String listed = IntStream.range(0, points.length / 2)
                .mapToObj(i -> "{'interval': {'startTime': '%s', 'endTime': '%s'}, 'value': {'int64Value': '%d'}}"
                        .formatted(
                                NOON.plusSeconds(points[2 * i]),
                                NOON.plusSeconds(points[2 * i] + period),
                                points[2 * i + 1]))
                .collect(Collectors.joining(", "));
        return Stores.json("""
                {'timeSeries': [{'metric': {'type': '%s', 'labels': {%s}}, 'metricKind': 'DELTA',
                    'resource': {'labels': {%s, 'project_id': 'p'}}, 'points': [%s]}], 'unit': '1'}""".formatted(TokenCounts.METRIC, metric, resource, listed));
    }

    static JsonNode embedded(long... points) {
        return tokens(EMBEDDER, INPUT, 60, points);
    }

    List<String> show(String columns, String arguments) {
        return Answers.of(new Cli(folder.resolve("home")), columns, arguments);
    }

    List<Finding> found(String rule) {
        assertThat(run("findings").err()).doesNotContain("it failed");
        Home home = new Home(folder.resolve("home"));
        try (Store store = home.open("files")) {
            return store
                    .read(
                            Work.silent(),
                            db -> Findings.of(
                                    db,
                                    Rules.ALL.stream()
                                            .filter(one -> one.about().name().equals(rule))
                                            .toList(),
                                    Prices.of(home, "files"),
                                    Thresholds.USUAL,
                                    TimeWindow.ALL,
                                    ZoneOffset.UTC))
                    .found()
                    .stream()
                    .map(Findings.Found::finding)
                    .toList();
        }
    }
}
