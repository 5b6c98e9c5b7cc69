package inquest.benchmark;

import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.source.logs.Level;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogIndex;
import inquest.source.logs.LogMatches;
import inquest.store.Home;
import inquest.text.Formats;
import inquest.ui.logs.LogViewer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import javafx.stage.Window;

/** Times the log viewer on a synthetic driver log of 1 GB, plain and gzipped. */
final class LogTimings {
    private static final long BYTES = 1_000_000_000;
    private static final int SCREEN = 40;
    private static final Duration UNLIMITED = Duration.ofDays(1);
    private static final Instant START = Instant.parse("2026-03-11T00:00:00Z");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uu/MM/dd HH:mm:ss ", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String TRACE = "java.io.IOException: Failed to connect\n"
            + "\tat org.apache.spark.network.client.TransportClientFactory.createClient(TransportClientFactory.java:298)\n"
                    .repeat(30)
            + "Caused by: java.net.ConnectException: Connection refused\n";

    private final Home scratch;
    private final Consumer<String> say;
    private final List<Path> files;

    LogTimings(Home scratch, long seed, Consumer<String> say) {
        this.scratch = scratch;
        this.say = say;
        files = List.of(
                scratch.folder().resolve("log4j-active.log"), scratch.folder().resolve("log4j.log.gz"));
        say.accept("Seed " + seed + ": writing a driver log of " + Formats.bytes(BYTES));
        try {
            write(new SplittableRandom(seed));
        } catch (IOException e) {
            throw InquestException.local("Cannot write the log", e);
        }
    }

    void run() {
        for (Path file : files) {
            say.accept(file.getFileName() + ", ms, once");
            Heap.resetPeak();
            try (LogIndex index = new LogIndex(List.of(LogFile.of(file)), scratch.folder())) {
                measure(index);
            }
            say.accept("  " + Heap.peak());
        }
    }

    /** From the action to the frame that shows records, and to the one after the last is read. */
    void runThroughWindow() {
        scratch.save(new SourceSpec("logs", SourceSpec.Kind.FILES, Map.of()));
        try (DrivenWindow window = new DrivenWindow(scratch, "logs")) {
            for (Path file : files) {
                say.accept(file.getFileName() + " in the window, ms, once");
                Heap.resetPeak();
                long start = System.nanoTime();
                DrivenWindow.act(() -> LogViewer.open(window.session(), new LogAddress(file.toString())));
                long shown = window.frame(
                                () -> viewers().anyMatch(open -> open.getScene().lookup(".log-line") != null))
                        .join();
                print("First screen", (shown - start) / 1_000_000);
                print("Whole index", (window.awaitIdle() - start) / 1_000_000);
                say.accept("  " + Heap.peak());
                DrivenWindow.act(() -> viewers().toList().forEach(Window::hide));
                window.awaitIdle();
            }
        }
    }

    private static Stream<Window> viewers() {
        return Window.getWindows().stream().filter(open -> open.getScene().lookup("#log-viewer") != null);
    }

    private void measure(LogIndex index) {
        Work silent = Work.silent();
        LogMatches all = new LogMatches(index, Level.NONE, "");
        long start = System.nanoTime();
        index.build(new Work((message, fraction) -> {
            if (all.size() == 0) {
                all.advance(UNLIMITED, silent);
                all.rows(0, SCREEN, silent);
                print("First screen", Timing.millisSince(start));
            }
        }));
        print("Index of " + Formats.count(index.records(), "record"), Timing.millisSince(start));
        all.advance(UNLIMITED, silent);
        print("Last screen", Timing.millisOf(() -> all.rows(all.size() - SCREEN, SCREEN, silent)));
        print("Next error", Timing.millisOf(() -> all.error(all.size() / 2, true, silent)));
        print("Jump to a time", Timing.millisOf(() -> all.at(START.plusSeconds(40_000))));
        filter("Only errors", new LogMatches(index, Level.ERROR, ""));
        filter("Search, rare text", new LogMatches(index, Level.NONE, "connection refused"));
        filter("Search, common text", new LogMatches(index, Level.NONE, "finished task"));
    }

    private void filter(String title, LogMatches matches) {
        long millis = Timing.millisOf(() -> {
            matches.advance(UNLIMITED, Work.silent());
            matches.rows(0, SCREEN, Work.silent());
        });
        print(title + ": " + Formats.count(matches.size()), millis);
    }

    private void write(SplittableRandom random) throws IOException {
        try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(files.get(0)));
                OutputStream packed = new QuickGzip(Files.newOutputStream(files.get(1)))) {
            for (long second = 0, written = 0, task = 0; written < BYTES; second++) {
                String stamp = STAMP.format(START.plusSeconds(second));
                StringBuilder text = new StringBuilder();
                for (int i = 0; i < 100; i++) {
                    text.append(stamp)
                            .append(
                                    random.nextInt(20_000) == 0
                                            ? "ERROR RetryingBlockTransferor: Cannot fetch a block\n" + TRACE
                                            : "INFO TaskSetManager: Finished task " + i + ".0 in stage " + second
                                                    + ".0 (TID " + task++ + ") in " + random.nextInt(90_000)
                                                    + " ms on 10.0.4." + random.nextInt(250) + " (executor 3)\n");
                }
                byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
                plain.write(bytes);
                packed.write(bytes);
                written += bytes.length;
            }
        }
    }

    private void print(String title, long millis) {
        say.accept(String.format(Locale.ROOT, "  %-36s %9s", title, Formats.count(millis)));
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
