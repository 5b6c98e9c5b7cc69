package inquest.runs;

import static inquest.source.logs.Logs.application;
import static inquest.source.logs.Logs.completed;
import static inquest.source.logs.Logs.submitted;
import static inquest.source.logs.Logs.task;
import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import inquest.cost.WithCost;
import inquest.source.logs.Logs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagesTest extends WithCost {
    private static final String FIGURES = "stage_id attempt status tasks max_ms median_ms spill_bytes";

    @TempDir
    Path files;

    @Test
    void onlyTasksThatSucceededMakeTheLongestAndTheMedianButAllSpill() {
        imported(
                "app",
                application("app-1")
                        + Logs.event("JobStart", "'Stage Infos': [{'Stage ID': 9}], 'Stage IDs': [9, 1]")
                        + submitted(1, 0)
                        + task(1, 0, 0, 0, 100, "Success", 1)
                        + task(1, 0, 0, 0, 100, "Resubmitted", 1)
                        + task(1, 0, 1, 1, 9_000, "ExceptionFailure", 10)
                        + task(1, 0, 2, 1, 300, "Success", 0)
                        + task(1, 0, 3, 2, 8_000, "TaskKilled", 100)
                        + task(1, 0, 4, 2, 900, "Success", 0)
                        + completed(1, 0, ", 'Failure Reason': 'FetchFailed'")
                        + submitted(1, 1)
                        + task(1, 1, 5, 3, 10, "Success", 0)
                        + task(1, 1, 6, 4, 30, "Success", 0)
                        + completed(1, 1, "")
                        + Logs.event("StageCompleted", "'Stage Info': {'Stage ID': 8, 'Stage Attempt ID': 0}")
                        + submitted(2, 0));
        assertThat(cells(FIGURES + " failed_attempts killed_attempts lost_max_ms", "show", "stages", "--sort=time"))
                .containsExactly(
                        "1 | 0 | failed | 3 | 900 | 300 | 111 | 1 | 1 | 9000",
                        "1 | 1 | succeeded | 2 | 30 | 20 | 0 | 0 | 0 | -",
                        "2 | 0 | running | 0 | - | - | - | - | - | -");
    }

    @ParameterizedTest
    @CsvSource({
        "eventlog-2026-03-11--20-00.gz, eventlog-2026-03-11--21-00.gz, eventlog, 2 1 0 1",
        "events_1_app-1, events_2_app-1.gz, events_10_app-1, 1 0 2",
        "a.json, b.json, c.json, 0 2 1 2"
    })
    void partsGiveTheSameStageInAnyOrder(String first, String second, String third, String order) {
        List<Path> parts = List.of(
                Logs.write(files.resolve(first), application("app-1")),
                Logs.write(files.resolve(second), submitted(0, 0) + task(0, 0, 0, 0, 100, "Success", 1)),
                Logs.write(
                        files.resolve(third),
                        task(0, 0, 1, 1, 200, "Success", 2)
                                + task(0, 0, 2, 2, 900, "Success", 4)
                                + completed(0, 0, "")));
        Stream.of(order.split(" ", -1))
                .forEach(part -> run("import", parts.get(Integer.parseInt(part)).toString()));
        assertThat(cells(FIGURES + " application", "show", "stages"))
                .containsExactly("0 | 0 | succeeded | 3 | 900 | 200 | 7 | app-1");
    }

    @Test
    void aStageWhoseEarlierPartIsMissingSaysSo() {
        String end = task(0, 0, 1, 1, 200, "Success", 0) + completed(0, 0, ", 'Number of Tasks': 2");
        assertThat(imported("eventlog", end).out()).contains("1 stage began in an earlier part");
        assertThat(cells("tasks is_partial", "show", "stages")).containsExactly("1 | true");
        imported("eventlog-2026-03-11--20-00.gz", submitted(0, 0) + task(0, 0, 0, 0, 100, "Success", 0));
        assertThat(cells("tasks is_partial", "show", "stages")).containsExactly("2 | false");
    }

    @Test
    void applicationsKeepTheirOwnStageNumbers() {
        imported("one", application("app-1") + submitted(0, 0) + task(0, 0, 0, 0, 100, "Success", 0));
        imported("two", application("app-2") + submitted(0, 0) + task(0, 0, 0, 0, 500, "Success", 0));
        assertThat(cells("application max_ms", "show", "stages")).containsExactly("app-1 | 100", "app-2 | 500");
    }

    @Test
    void aCutLastLineIsLeftOutAndADamagedOneIsRefused() {
        String start = application("app-1") + submitted(0, 0) + task(0, 0, 0, 0, 100, "Success", 0);
        String cut = task(0, 0, 1, 1, 500, "Success", 0).substring(0, 150);
        assertThat(imported("eventlog", start + cut).out()).contains("last line is cut off");
        Cli.Result refused = imported("eventlog", start + cut + "\n" + completed(0, 0, ""));
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("line 4");
        assertThat(cells("status tasks", "show", "stages")).containsExactly("running | 1");
        assertThat(imported("app-1.zstd", "packed").err()).contains("Unpack it first");
    }

    private Cli.Result imported(String name, String text) {
        return run("import", Logs.write(files.resolve(name), text).toString());
    }
}
