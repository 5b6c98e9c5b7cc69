package inquest.runs;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.cli.Cli;
import inquest.cost.WithCost;
import inquest.source.logs.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogImportTest extends WithCost {
    private static final String SAME = "26/03/11 21:00:00 INFO A: same\n";

    @TempDir
    Path files;

    @Test
    void aDeliveredFolderIsReadWithItsNamesAndAStrayFileIsSkipped() {
        write("driver/log4j-active.log", Logs.FAILURE);
        write(
                "driver/log4j-2026-03-11-20.log.gz",
                "26/03/11 20:59:59 WARN A: token=dapi0123456789abcdef0123456789abcdef\n");
        write("driver/stdout", "{not json\n");
        write("driver/stderr", "");
        write("executor/app-1/0/stderr", SAME);
        write("executor/app-1/1/stderr", SAME);
        write("init_scripts/x_10_0_0_1/20260311_205000_00_a.sh.stderr.log", "E: no package\n");
        write("notes.txt", "We saw this:\n" + SAME + "and then nothing.\nAsk the team.\n");
        Cli.Result result = run("import", files.toString());
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.err()).contains("notes.txt: skipped");
        assertThat(cells("time level log root_cause", "show", "logs", "--filter=cluster:" + Logs.CLUSTER))
                .containsExactly(
                        "- | ERROR | Init script a.sh stderr on 10.0.0.1 | -",
                        "2026-03-11T20:59:59.000Z | WARN | Driver log4j | -",
                        "2026-03-11T21:00:00.000Z | INFO | Executor 0 stderr of app-1 | -",
                        "2026-03-11T21:00:00.000Z | INFO | Executor 1 stderr of app-1 | -",
                        "2026-03-11T21:01:15.000Z | ERROR | Driver log4j | " + Logs.CAUSE,
                        "- | - | Driver stdout | -");
        assertThat(cells("message", "show", "logs", "--filter=level:warn")).containsExactly("A: token=[masked]");
        assertThat(cells("logger", "show", "logs", "--filter=\"no space\"")).containsExactly("Writer");
    }

    @Test
    void growingRotatingAndCopyingDoubleNothingAndRepeatsStay() throws IOException {
        String whole = SAME + SAME + Logs.FAILURE + SAME;
        for (int length : List.of(20, 28, 40, 61, 130, 150, whole.length() - 5)) {
            imported(write("driver/log4j-active.log", whole.substring(0, length)));
        }
        imported(Logs.write(files.resolve("copy/driver.txt"), whole));
        write("driver/log4j-2026-03-11-21.log.gz", whole);
        write("driver/log4j-active.log", "26/03/11 22:00:00 INFO A: same\n");
        imported(files);
        imported(Files.writeString(files.resolve("copy/driver.txt"), whole.substring(0, 28)));
        assertThat(cells("line level root_cause", "show", "logs"))
                .containsExactly(
                        "1 | INFO | -", "2 | INFO | -", "8 | INFO | -", "3 | ERROR | " + Logs.CAUSE, "1 | INFO | -");
        assertThat(cells("message", "show", "logs", "--filter=level:INFO")).containsOnly("A: same");
        assertThat(cells("message", "show", "logs", "--filter=level:ERROR").get(0))
                .endsWith("... 3 more");
    }

    @Test
    void plainOutputThatIsTheSameEachHourIsKeptForEach() {
        imported(write("driver/stdout", "tick\n"));
        Path active = write("driver/stdout", "");
        write("driver/stdout--2026-03-11--18-00", "tick\ntick\n");
        write("driver/stdout--2026-03-11--19-00", "tick\ntick\n");
        write("driver/stderr", "tick\n");
        imported(active.getParent());
        imported(active.getParent());
        assertThat(cells("log count", "show", "logs", "--by=log"))
                .containsExactly("Driver stdout | 4", "Driver stderr | 1");
    }

    @Test
    void renamedDownloadsAreLogsAndATableCalledStdoutIsNot() {
        Logs.write(files.resolve("stdout (1)"), "one\n");
        Logs.write(files.resolve("nightly-stderr (2).txt"), "two\n");
        Logs.write(files.resolve("output.txt"), "three\nTraceback (most recent call last):\n  File\nKeyError: 1\n");
        Logs.write(files.resolve("stdout-history.csv"), "statement_id,statement_text\ns1,SELECT 1\n");
        imported(files);
        assertThat(cells("line root_cause", "show", "logs"))
                .containsExactlyInAnyOrder("1 | -", "1 | -", "1 | -", "2 | KeyError: 1");
    }

    @Test
    void aTableWhoseTextQuotesALogIsStillATable() {
        Path file = Logs.write(
                files.resolve("history.log"), "statement_id,statement_text\ns1,\"\n" + SAME + SAME + SAME + "\"\n");
        assertThat(run("import", file.toString()).out()).contains("system.query.history");
    }

    private Path write(String name, String text) {
        return Logs.write(files.resolve(Logs.CLUSTER).resolve(name), text);
    }

    private void imported(Path path) {
        Cli.Result result = run("import", path.toString());
        assertThat(result.exit()).as(result.err()).isZero();
    }
}
