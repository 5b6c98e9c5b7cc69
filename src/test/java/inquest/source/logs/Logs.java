package inquest.source.logs;

import inquest.model.Work;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Makes logs and event logs for tests. */
public final class Logs {
    public static final String CLUSTER = "0311-200000-abcd1234";
    /** 2026-03-11T21:00:00Z. */
    public static final long START = 1_773_262_800_000L;

    public static final String FAILURE = """
            26/03/11 21:01:15 ERROR Writer: Aborting job
            org.apache.spark.SparkException: Task failed
            \tat a.B.c(B.scala:1)
            Caused by: java.io.IOException: No space left on device
            \t... 3 more
            """;
    public static final String CAUSE = "java.io.IOException: No space left on device";

    private Logs() {}

    /** Gzipped if the name says so. */
    public static byte[] bytes(String name, String text) {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stored.toByteArray();
    }

    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.write(file, bytes(file.toString(), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static LogMatches matches(LogIndex index, Level least, String text) {
        LogMatches matches = new LogMatches(index, least, text);
        matches.advance(Duration.ofMinutes(1), Work.silent());
        return matches;
    }

    public static List<LogRecord> records(List<LogFile> files, Path scratch) {
        try (LogIndex index = new LogIndex(files, scratch)) {
            index.build(Work.silent());
            return matches(index, Level.NONE, "").rows(0, Integer.MAX_VALUE, Work.silent());
        }
    }

    public static String application(String id) {
        return event("ApplicationStart", "'App Name': 'etl', 'App ID': '" + id + "'");
    }

    public static String submitted(int stage, int attempt) {
        return event("StageSubmitted", stageInfo(stage, attempt, ""));
    }

    public static String completed(int stage, int attempt, String more) {
        return event("StageCompleted", stageInfo(stage, attempt, ", 'Completion Time': " + (START + 900_000) + more));
    }

    /** The task shuffles ten times what it spills. */
    public static String task(int stage, int attempt, int id, int index, long millis, String reason, long spilled) {
        return event("TaskEnd", """
                'Stage ID': %s, 'Stage Attempt ID': %s, 'Task End Reason': {'Reason': '%s'}, \
                'Task Info': {'Task ID': %s, 'Index': %s, 'Launch Time': %s, 'Finish Time': %s}, \
                'Task Metrics': {'Memory Bytes Spilled': 7, 'Disk Bytes Spilled': %s, \
                'Shuffle Write Metrics': {'Shuffle Bytes Written': %s}}\
                """.formatted(
                        stage, attempt, reason, id, index, START, START + millis, spilled, 10 * spilled));
    }

    public static String event(String name, String fields) {
        return ("{'Event':'SparkListener" + name + "'," + fields + "}\n").replace('\'', '"');
    }

    private static String stageInfo(int stage, int attempt, String more) {
        return "'Stage Info': {'Stage ID': %s, 'Stage Attempt ID': %s, 'Stage Name': 'save', 'Submission Time': %s%s}"
                .formatted(stage, attempt, START + stage, more);
    }
}
