package inquest.source.demo;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.Work;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogKind;
import inquest.source.logs.LogStorage;
import inquest.text.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The volume that the demo's clusters deliver their logs to. Its files are made in memory, and read as real ones. */
public final class DemoLogs implements LogStorage {
    public static final String VOLUME = "/Volumes/shop/ops/cluster_logs";

    private final List<LogFile> files = new ArrayList<>();

    public DemoLogs(Instant now) {
        long millis = now.getEpochSecond() * 1_000;
        rollup(runOf("session_rollup", millis));
        initScript(runOf("feature_refresh", millis).tasks().get(0));
    }

    @Override
    public Optional<Found> list(String path, Work work) {
        List<LogFile> found = files.stream()
                .filter(file -> (file.path() + "/").startsWith(path + "/"))
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(new Found(found, true));
    }

    List<FeedWriter> writers() {
        return Stream.of(LogKind.values())
                .map(kind -> FeedWriter.of(kind.feed(), rows -> read(kind, rows)))
                .toList();
    }

    static String format(String pattern, long millis) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .withZone(ZoneOffset.UTC)
                .format(Instant.ofEpochMilli(millis));
    }

    private void read(LogKind kind, Consumer<JsonNode> rows) {
        try {
            for (LogFile file : files) {
                if (file.name().isEventLog() == (kind == LogKind.EVENTS)) {
                    kind.read(file, rows, fraction -> {}, Work.silent());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JobRun runOf(String job, long now) {
        return PlantedRun.all().stream()
                .filter(run -> run.job().equals(job))
                .findFirst()
                .orElseThrow()
                .at(now);
    }

    private void rollup(JobRun run) {
        JobRun.Task failed = run.tasks().get(1);
        SparkApplication spark = new SparkApplication(run);
        long rotated = failed.start();
        String driver = "driver/log4j-";
        add(failed, driver + format("uuuu-MM-dd-HH", rotated) + ".log.gz", spark.driver(0, rotated));
        add(failed, driver + "active.log", spark.driver(rotated, Long.MAX_VALUE));
        add(
                failed,
                "driver/stderr--" + format("uuuu-MM-dd--HH-mm", rotated),
                text("driver-start", run.tasks().get(0).start()));
        add(failed, "driver/stderr", text("driver-stderr", failed.end()));
        add(failed, "driver/stdout", text("driver-stdout", failed.start()));
        for (int executor = 0; executor < SparkApplication.EXECUTORS; executor++) {
            add(failed, "executor/" + spark.id() + "/" + executor + "/stderr", spark.executor(executor));
        }
        String events = "eventlog/session-rollup_10_0_4_11/" + SparkApplication.CONTEXT + "/eventlog";
        add(failed, events + "-" + format("uuuu-MM-dd--HH-mm", rotated) + ".gz", spark.events(0, rotated));
        add(failed, events, spark.events(rotated, Long.MAX_VALUE));
    }

    private void initScript(JobRun.Task task) {
        long began = task.end() - 40_000;
        String script =
                "init_scripts/feature-refresh_10_0_4_27/" + format("uuuuMMdd_HHmmss", began) + "_00_install_geo.sh";
        add(task, script + ".stdout.log", text("init-stdout", began));
        add(task, script + ".stderr.log", text("init-stderr", began));
    }

    /** One of {@code demo/logs}. */
    static String text(String name, long millis) {
        return Resources.text("demo/logs/" + name + ".txt")
                .replace("{{time}}", format("uuuu-MM-dd HH:mm:ss,SSS", millis));
    }

    private void add(JobRun.Task task, String name, String text) {
        String cluster = task.compute().path("cluster_id").asText();
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = stored.toByteArray();
        files.add(LogFile.remote(
                        VOLUME + "/" + cluster + "/" + name,
                        bytes.length,
                        Optional.of(Instant.ofEpochMilli(task.end() + 60_000)),
                        work -> new ByteArrayInputStream(bytes))
                .on(cluster));
    }
}
