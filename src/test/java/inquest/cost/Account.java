package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cli.Cli;
import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.store.CoverageLog;
import inquest.store.Home;
import inquest.store.Sql;
import inquest.store.Store;
import inquest.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Databricks account's exports for 2 March 2026, imported and asked through the command line. */
final class Account {
    static final String WORKSPACE = "11";

    private final Path folder;
    private final Cli cli;
    private final Map<String, List<ObjectNode>> files = new LinkedHashMap<>();
    private boolean isImported;

    Account(Path folder) {
        this.folder = folder;
        cli = new Cli(folder.resolve("home"));
    }

    /** {@code clock} is {@code HH:mm}, and may lie beyond 24 hours. */
    static Instant at(String clock) {
        String[] parts = clock.split(":", 2);
        return Instant.parse("2026-03-02T00:00:00Z")
                .plus(Duration.ofHours(Long.parseLong(parts[0])).plusMinutes(Long.parseLong(parts[1])));
    }

    /** Adds a row, in which single quotes may stand for double ones. It can be changed until the first question. */
    ObjectNode add(String file, String json) {
        ObjectNode row = (ObjectNode) Stores.json(json);
        row.putIfAbsent("workspace_id", row.textNode(WORKSPACE));
        files.computeIfAbsent(file, name -> new ArrayList<>()).add(row);
        isImported = false;
        return row;
    }

    ObjectNode price(String sku, String dollars) {
        return add("prices", """
                {'sku_name': '%s', 'cloud': 'AWS', 'usage_unit': 'DBU', 'currency_code': 'USD',
                 'price_start_time': '2025-01-01T00:00:00Z', 'pricing': {'default': '99', 'effective_list': {'default': '%s'}}}
                """.formatted(sku, dollars));
    }

    /** An hour's record. {@code metadata} is the inside of {@code usage_metadata}. */
    ObjectNode usage(String sku, String clock, String quantity, String metadata) {
        ObjectNode row = add("usage", "{'usage_metadata': {" + metadata + "}}");
        return row.put("record_id", "record-" + files.get("usage").size())
                .put("sku_name", sku)
                .put("cloud", "AWS")
                .put("usage_unit", "DBU")
                .put("record_type", "ORIGINAL")
                .put("usage_quantity", quantity)
                .put("usage_start_time", at(clock).toString())
                .put("usage_end_time", at(clock).plusSeconds(3600).toString());
    }

    /** A slice of a run of job 7. An empty state is none. */
    ObjectNode slice(String run, String from, String to, String state) {
        return timed(add("runs", "{'job_id': '7', 'run_type': 'JOB_RUN'}"), from, to, state)
                .put("run_id", run);
    }

    ObjectNode task(String run, String key, String from, String to, String state, String computeId) {
        ObjectNode row = timed(add("tasks", "{'job_id': '7', 'compute_ids': ['" + computeId + "']}"), from, to, state);
        return row.put("job_run_id", run).put("run_id", run + key + from).put("task_key", key);
    }

    /** A statement on the warehouse {@code w}, by a user of the same name. */
    ObjectNode statement(String id, String from, String to) {
        return add("history", "{'execution_status': 'FINISHED', 'compute': {'warehouse_id': 'w'}}")
                .put("statement_id", id)
                .put("executed_by", id)
                .put("statement_text", "SELECT " + id)
                .put("start_time", at(from).toString())
                .put("end_time", at(to).toString());
    }

    /** Puts these in place of what the import recorded of their topic. */
    void fetched(Coverage... spans) {
        importOnce();
        try (Store store = new Home(cli.home()).open("test")) {
            store.write(Work.silent(), db -> {
                db.update(Sql.of(
                        "DELETE FROM coverage WHERE topic = ?", spans[0].topic().name()));
                Stream.of(spans).forEach(span -> CoverageLog.record(db, span));
                return true;
            });
        }
    }

    static Coverage span(Topic topic, String from, String to, Coverage.State state, String limit) {
        return new Coverage(
                topic, "databricks." + state + limit, "host", new TimeWindow(at(from), at(to)), state, limit, "");
    }

    /** The rows of {@code show}, each as these columns with a space between them. Unknown is a dash. */
    List<String> show(String columns, String... arguments) {
        List<String> all = new ArrayList<>(List.of("show", "--format", "jsonl"));
        all.addAll(List.of(arguments));
        return run(all.toArray(String[]::new)).records().stream()
                .map(record -> Stream.of(columns.split(" ", -1))
                        .map(column -> Answers.text(record.required(column)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    Cli.Result run(String... arguments) {
        importOnce();
        return cli.run(Stream.concat(Stream.of("--source", "test"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private void importOnce() {
        if (isImported) {
            return;
        }
        isImported = true;
        try {
            Path exports = Files.createDirectories(folder.resolve("exports"));
            for (Map.Entry<String, List<ObjectNode>> file : files.entrySet()) {
                Files.write(
                        exports.resolve(file.getKey() + ".jsonl"),
                        file.getValue().stream().map(ObjectNode::toString).toList());
            }
            Cli.Result result = run("import", exports.toString());
            assertThat(result.exit()).as(result.err()).isZero();
            assertThat(result.err()).doesNotContain("skipped");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode timed(ObjectNode row, String from, String to, String state) {
        return row.put("period_start_time", at(from).toString())
                .put("period_end_time", at(to).toString())
                .put("result_state", state.isEmpty() ? null : state);
    }
}
