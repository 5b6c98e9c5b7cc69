package inquest.source.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import inquest.model.Work;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogIndexTest {
    private static final Work WORK = Work.silent();
    private static final List<String> LINES = List.of(
            "26/03/11 21:%02d:00 INFO A: fine",
            "26/03/11 21:%02d:00 ERROR B: Needle é",
            "2026-03-11 21:%02d:00 WARNING slow",
            "\tat a.B.c(B.java:1)",
            "",
            "plain NEEDLE É",
            "Traceback (most recent call last):",
            "KeyError: 'x'",
            "Caused by: java.io.IOException: gone");

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "1, stderr, NONE, ''",
        "2, stderr.gz, WARN, ''",
        "3, app.log, NONE, needle",
        "4, a.log.gz, ERROR, needle é"
    })
    void pagesAgreeWithOneReadingOfTheWholeFile(long seed, String name, Level least, String sought) throws IOException {
        Random random = new Random(seed);
        String text = IntStream.range(0, 9_000)
                .mapToObj(i -> String.format(Locale.ROOT, LINES.get(random.nextInt(LINES.size())), i / 150))
                .collect(Collectors.joining("\n"));
        LogFile file = LogFile.of(Logs.write(folder.resolve(name), text));
        List<LogRecord> expected = new ArrayList<>();
        LogParser whole = new LogParser(file, new ByteArrayInputStream(Logs.bytes("", text)), 1, true);
        while (whole.next()) {
            expected.add(whole.record());
        }
        expected.removeIf(record -> !record.level().isAtLeast(least)
                || !record.text().toLowerCase(Locale.ROOT).contains(sought));
        try (LogIndex index = indexOf(file)) {
            LogMatches matches = Logs.matches(index, least, sought);
            assertThat(matches.rows(0, 10_000, WORK)).isNotEmpty().isEqualTo(expected);
            for (int i = 0; i < 20; i++) {
                int row = random.nextInt(expected.size());
                Instant time = Instant.ofEpochMilli(Logs.START).plusSeconds(random.nextInt(3_700));
                assertThat(matches.rows(row, 1, WORK)).containsExactly(expected.get(row));
                assertThat(matches.at(file.path(), expected.get(row).line())).hasValue(row);
                assertThat(matches.error(row, true, WORK))
                        .isEqualTo(rows(expected, LogRecord::isError)
                                .filter(other -> other > row)
                                .min());
                assertThat(matches.error(row, false, WORK))
                        .isEqualTo(rows(expected, LogRecord::isError)
                                .filter(other -> other < row)
                                .max());
                assertThat(matches.at(time))
                        .isEqualTo(rows(
                                        expected,
                                        record -> record.time()
                                                .filter(own -> !own.isBefore(time))
                                                .isPresent())
                                .min());
            }
        }
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aCutGzipShowsWhatItHasAndSaysSo() throws IOException {
        byte[] packed = Logs.bytes(
                ".gz",
                IntStream.range(0, 20_000).mapToObj(i -> "line " + i + "\n").collect(Collectors.joining()));
        Path file = Files.write(folder.resolve("stdout.gz"), Arrays.copyOf(packed, packed.length / 2));
        try (LogIndex index = indexOf(LogFile.of(file))) {
            assertThat(index.records()).isBetween(5_000L, 15_000L);
            assertThat(index.notes()).singleElement().asString().contains("stdout.gz is cut off");
        }
    }

    @Test
    void aFileThatIsReplacedIsNotShownAsIfItWereTheSame() {
        Path file = Logs.write(folder.resolve("stdout"), "one\ntwo\n");
        try (LogIndex index = indexOf(LogFile.of(file))) {
            Logs.write(file, "");
            assertThatThrownBy(() -> Logs.matches(index, Level.NONE, "").rows(0, 2, WORK))
                    .hasMessageContaining("has changed");
        }
    }

    @Test
    void savingMasksSecretsThatSpanLines() throws IOException {
        Path file = Logs.write(folder.resolve("stdout"), """
                password=hunter2hunter2
                -----BEGIN PRIVATE KEY-----
                MIIEvQIBADANBgkqhkiG9w0BAQEFAASC
                -----END PRIVATE KEY-----
                done
                """);
        StringWriter saved = new StringWriter();
        try (LogIndex index = indexOf(LogFile.of(file))) {
            assertThat(Logs.matches(index, Level.NONE, "").writeMasked(saved, WORK))
                    .isEqualTo(3);
        }
        assertThat(saved.toString()).contains("done").doesNotContain("hunter2", "MIIEvQ");
    }

    @Test
    void anEmptyLogHasNoRowToGoTo() {
        try (LogIndex index = indexOf(LogFile.of(Logs.write(folder.resolve("stdout"), "\n\n")))) {
            LogMatches none = Logs.matches(index, Level.NONE, "");
            assertThat(none.rows(0, 5, WORK)).isEmpty();
            assertThat(none.error(-1, true, WORK)).isEqualTo(OptionalLong.empty());
        }
    }

    private static LongStream rows(List<LogRecord> records, Predicate<LogRecord> test) {
        return IntStream.range(0, records.size())
                .filter(i -> test.test(records.get(i)))
                .asLongStream();
    }

    private LogIndex indexOf(LogFile file) {
        LogIndex index = new LogIndex(List.of(file), scratch);
        index.build(WORK);
        return index;
    }
}
