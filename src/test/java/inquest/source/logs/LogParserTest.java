package inquest.source.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import inquest.model.TimeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogParserTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "26/03/11 21:01:15 ERROR Foo: bar; 2026-03-11T21:01:15Z; ERROR; Foo: bar",
                "2026-03-11 21:01:15,123 WARNING x; 2026-03-11T21:01:15.123Z; WARN; x",
                "2026-03-11 21:01:15,123 - app.io - CRITICAL - x; 2026-03-11T21:01:15.123Z; FATAL; - app.io - CRITICAL - x",
                "2026-03-11T23:01:15.5+02:00 [main] INFO x; 2026-03-11T21:01:15.500Z; INFO; [main] INFO x",
                "[2026-03-11T21:01:15.000+0000][info] Pause; 2026-03-11T21:01:15Z; INFO; Pause",
                "2026/03/11 21:01:15 no ERROR so far; 2026-03-11T21:01:15Z; NONE; no ERROR so far",
                "Wed Mar  4 21:01:15 2026 Connection to spark; 2026-03-04T21:01:15Z; NONE; Connection to spark",
                "26/02/30 21:01:15 INFO x; ; NONE; 26/02/30 21:01:15 INFO x",
                "'\u001b[32m2026-03-11 21:01:15\u001b[0m | \u001b[31mERROR\u001b[0m | x'; 2026-03-11T21:01:15Z; ERROR; x",
                "E: Unable to locate package; ; ERROR; E: Unable to locate package",
                "WARNING:root:slow; ; WARN; WARNING:root:slow",
                "# java.lang.OutOfMemoryError: Metaspace; ; ERROR; # java.lang.OutOfMemoryError: Metaspace",
                "# -XX:OnOutOfMemoryError=kill; ; NONE; # -XX:OnOutOfMemoryError=kill",
                "Fatal Python error: Aborted; ; ERROR; Fatal Python error: Aborted",
                "SyntaxError: invalid syntax; ; ERROR; SyntaxError: invalid syntax",
                "/a.sh: line 3: pip3: command not found; ; ERROR; /a.sh: line 3: pip3: command not found",
                "bash: line 1: warning: setlocale; ; NONE; bash: line 1: warning: setlocale",
                "curl: (6) Could not resolve host; ; ERROR; curl: (6) Could not resolve host",
                "Errors were counted; ; NONE; Errors were counted"
            })
    void readsTheHeadOfALine(String line, Instant time, Level level, String message) {
        LogRecord record = read("stdout", line).get(0);
        assertThat(record.time()).isEqualTo(Optional.ofNullable(time));
        assertThat(record.level()).isEqualTo(level);
        assertThat(record.message()).isEqualTo(message);
    }

    @Test
    void aLoggersRecordRunsToTheNextTime() {
        String text = "\ufeff26/03/11 21:01:14 INFO Plan: is\n== Physical Plan ==\nERROR: not one\n\n" + Logs.FAILURE;
        assertThat(read("stderr", text.replace("\n", "\r\n")))
                .extracting(LogRecord::line, LogRecord::level, LogRecord::rootCause)
                .containsExactly(
                        tuple(1L, Level.INFO, Optional.empty()), tuple(5L, Level.ERROR, Optional.of(Logs.CAUSE)));
    }

    @Test
    void aTraceUnderALineOfInformationMayBeTrouble() {
        assertThat(read("stderr", """
                26/03/11 21:01:14 INFO A: calm
                26/03/11 21:01:15 INFO A: busy
                java.lang.IllegalStateException: no
                \tat a.B.c(B.java:1)
                """)).extracting(LogRecord::mayBeTrouble).containsExactly(false, true);
    }

    @Test
    void onAConsoleOnlyTracesJoinAndATracebackIsAnError() {
        assertThat(read("stdout", """
                2026-03-11 21:01:14 INFO starting
                Traceback (most recent call last):
                  File "a.py", line 1
                KeyError: 'id'

                During handling of the above exception, another exception occurred:

                Traceback (most recent call last):
                  File "a.py", line 3
                RuntimeError: bad row
                one
                two
                Exception in thread "main" java.lang.IllegalStateException: closed
                \tat a.B.c(B.java:1)
                """))
                .extracting(
                        LogRecord::line,
                        LogRecord::level,
                        record -> record.rootCause().orElse(""))
                .containsExactly(
                        tuple(1L, Level.INFO, ""),
                        tuple(2L, Level.ERROR, "KeyError: 'id'; while handling it, RuntimeError: bad row"),
                        tuple(11L, Level.NONE, ""),
                        tuple(12L, Level.NONE, ""),
                        tuple(13L, Level.ERROR, "java.lang.IllegalStateException: closed"));
    }

    @Test
    void aWorkersTracebackBelongsToTheDriversThatAnnouncesIt() {
        assertThat(read("stderr", """
                Traceback (most recent call last):
                  File "a.py", line 1
                pyspark.errors.exceptions.captured.PythonException:
                  An exception was thrown from the Python worker. Please see the stack trace below.
                Traceback (most recent call last):
                  File "udf.py", line 3
                ZeroDivisionError: division by zero
                done
                #
                # java.lang.OutOfMemoryError: Java heap space
                """))
                .extracting(record -> record.rootCause().orElse(""))
                .containsExactly(
                        "ZeroDivisionError: division by zero", "", "", "java.lang.OutOfMemoryError: Java heap space");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE", "UTF-16BE"})
    void whatPowerShellRedirectedIsRead(String charset) throws IOException {
        String wide = "\ud83d\ude00".repeat(9_000);
        String text = "\ufeff26/03/11 21:01:14 INFO A: x" + wide + "\r\n" + Logs.FAILURE;
        Path file = Files.write(folder.resolve("saved.txt"), text.getBytes(charset));
        assertThat(Logs.records(List.of(LogFile.of(file)), folder))
                .extracting(record -> record.rootCause().orElse(record.message()))
                .containsExactly("A: x" + wide, Logs.CAUSE);
    }

    @Test
    void absurdLinesAndRecordsAreCutAndSaySo() {
        String head = "26/03/11 21:01:14 INFO A: ";
        List<LogRecord> records = read(
                "log4j-active.log",
                head + "x".repeat(3 << 20) + "\n" + head + "long\n" + "\tat a.B.c(B.java:1)\n".repeat(20_000)
                        + Logs.FAILURE);
        assertThat(records).extracting(LogRecord::isCut).containsExactly(true, true, false, false);
        assertThat(records.get(0).text()).hasSize(LogParser.LONGEST_LINE);
        assertThat(records.get(3).line()).isEqualTo(20_003);
    }

    @Test
    void rotatedPartsAreReadInTheOrderOfTime() {
        List<Log> logs = Log.among(Stream.of(
                        "executor/app-1/10/stderr",
                        "executor/app-1/2/stderr",
                        "executor/app-1/2/stderr--2026-03-11--18.gz",
                        "driver/log4j-active.log",
                        "driver/log4j-2026-03-11-17.log.gz",
                        "driver/log4j-2026-03-10-23.log.gz",
                        "driver/stacktrace.log",
                        "driver/2026-03-11-17.stacktrace.log.gz",
                        "init_scripts/" + Logs.CLUSTER + "_10_0_0_1/20260311_210115_00_my_setup.sh.stderr.log",
                        "app.log",
                        "app.log.2",
                        "app.log.10.gz")
                .map(name -> LogFile.of(folder.resolve(Logs.CLUSTER).resolve(name)))
                .toList());
        assertThat(logs)
                .extracting(log -> log.name().title() + ": " + namesOf(log.parts()))
                .containsExactly(
                        "app.log: app.log.10.gz app.log.2 app.log",
                        "Driver log4j: log4j-2026-03-10-23.log.gz log4j-2026-03-11-17.log.gz log4j-active.log",
                        "Driver stacktrace: 2026-03-11-17.stacktrace.log.gz stacktrace.log",
                        "Init script my_setup.sh stderr on 10.0.0.1: 20260311_210115_00_my_setup.sh.stderr.log",
                        "Executor 2 stderr of app-1: stderr--2026-03-11--18.gz stderr",
                        "Executor 10 stderr of app-1: stderr");
        Instant time = Instant.parse("2026-03-11T09:00:00Z");
        assertThat(namesOf(logs.get(1).during(new TimeWindow(time, time.plusSeconds(60)))))
                .isEqualTo("log4j-2026-03-11-17.log.gz");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "s3a://b/logs/; aws s3 sync s3://b/logs/c1 ./c1",
                "gs://b/my logs; gcloud storage cp --recursive 'gs://b/my logs/c1' .",
                "abfss://c@a.dfs.core.windows.net/p; azcopy copy https://a.dfs.core.windows.net/c/p/c1 . --recursive",
                "dbfs:/Volumes/c/s/v; databricks fs cp --recursive dbfs:/Volumes/c/s/v/c1 ./c1"
            })
    void whatCannotBeReadComesWithACommand(String destination, String command) {
        assertThat(LogAddress.ofCluster(destination, "c1").copyCommand()).isEqualTo(command);
    }

    private static String namesOf(List<LogFile> files) {
        return files.stream().map(LogFile::fileName).collect(Collectors.joining(" "));
    }

    private List<LogRecord> read(String name, String text) {
        return Logs.records(List.of(LogFile.of(Logs.write(folder.resolve(name), text))), folder);
    }
}
