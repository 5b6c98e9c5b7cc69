package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.logs.Logs;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StrainRulesTest extends WithFindings {
    private static final long GIB = 1L << 30;

    @TempDir
    Path files;

    @Test
    void aStageIsSkewedOnlyIfItsLongestTaskIsBothManyTimesAndMuchLonger() {
        String log = Logs.application("app-1")
                + stage(0, 0, 1_000, 1_000, 1_000, 50_000)
                + stage(1, 0, 100_000, 100_000, 100_000, 400_000)
                + stage(2, 0, 1_000, 1_000, 700_000)
                + stage(3, 3 * GIB, 10_000, 10_000, 10_000, 700_000);
        run("import", Logs.write(files.resolve("eventlog"), log).toString());
        assertThat(found("task-skew", "severity subject duration_ms"))
                .containsExactly("high | stage 3 of app-1 | 690000");
        assertThat(found("spill", "severity subject")).containsExactly("medium | stage 3 of app-1");
        assertThat(found("heavy-shuffle", "subject")).containsExactly("stage 3 of app-1");
        assertThat(evidence("task-skew")).containsExactly("app-1/3/0");
    }

    @Test
    void aStageWhoseEndIsNotStoredSaysSo() {
        String whole = Logs.application("app-1") + stage(3, 0, 10_000, 10_000, 10_000, 700_000);
        Path file = files.resolve("eventlog");
        run(
                "import",
                Logs.write(file, whole.substring(0, whole.stripTrailing().lastIndexOf('\n') + 1))
                        .toString());
        assertThat(found("task-skew", "summary").get(0)).contains("Some of its tasks may not be stored");
        run("import", Logs.write(file, whole).toString());
        assertThat(found("task-skew", "summary").get(0)).doesNotContain("not be stored");
    }

    @Test
    void runsOfOneStatementAreOneFinding() {
        load(
                spilling("a", "SELECT x FROM t WHERE d = 1", 20 * GIB),
                spilling("b", "SELECT x FROM t WHERE d = 2", 200 * GIB),
                spilling("c", "SELECT y FROM u", 9 * GIB));
        assertThat(found("spill", "severity summary"))
                .singleElement()
                .asString()
                .startsWith("high")
                .contains("SELECT x FROM t WHERE d = 2", "200.0 GiB", "worst of 2");
        assertThat(evidence("spill")).containsExactly("b", "a");
    }

    @Test
    void bigQueryIsSkewedByItsWorkersOrByItsOwnInsight() {
        String ran = "'end_time': '2026-03-10 12:10:00', 'start_time': '2026-03-10 12:00:00', ";
        load(
                job(
                        "slow",
                        ran + "'query': 'SELECT a', 'job_stages': [{'compute_ms_avg': 1000, 'compute_ms_max': 91000}]"),
                job(
                        "even",
                        ran
                                + "'query': 'SELECT b', 'job_stages': [{'compute_ms_avg': 90000, 'compute_ms_max': 200000}]"),
                job(
                        "told",
                        ran + "'query': 'SELECT c', 'query_info': {'performance_insights': {"
                                + "'stage_performance_standalone_insights': [{'stage_id': 1, 'partition_skew': {'skew_sources': [{}]}}]}}"));
        assertThat(found("task-skew", "subject summary"))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("SELECT a").contains("1 m 30 s longer"),
                        second -> assertThat(second).startsWith("SELECT c").contains("BigQuery reports"));
    }

    @Test
    void statementsWithoutTheFiguresAreNotChecked() {
        load(job("a", ""));
        assertThat(run("findings").err()).contains("no statement in it reports its spill", "reports its stages");
    }

    private static ObjectNode spilling(String id, String sql, long bytes) {
        return job(id, "'query': '" + sql + "', 'job_stages': [{'shuffle_output_bytes_spilled': " + bytes + "}]");
    }

    private static String stage(int id, long spilled, long... millis) {
        return Logs.submitted(id, 0)
                + IntStream.range(0, millis.length)
                        .mapToObj(i -> Logs.task(id, 0, 10 * id + i, i, millis[i], "Success", spilled))
                        .collect(Collectors.joining())
                + Logs.completed(id, 0, ", 'Number of Tasks': " + millis.length);
    }
}
