package inquest.benchmark;

import inquest.cli.Invocation;
import inquest.cost.Prices;
import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.question.Selection;
import inquest.question.export.Exporter;
import inquest.store.Home;
import inquest.store.PrivateFiles;
import inquest.store.Store;
import inquest.text.Formats;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code inquest benchmark}. */
@Command(
        name = "benchmark",
        description = "Times the grid on a fresh synthetic history, or on the source that --source names.")
public final class BenchmarkCommand implements Runnable {
    @Option(names = "--queries", paramLabel = "N", description = "Statements to generate (default: 1000000).")
    private int statements = 1_000_000;

    @Option(names = "--platform", description = "databricks (default) or bigquery.")
    private Platform platform = Platform.DATABRICKS;

    @Option(names = "--seed", description = "Default: a new one for each run.")
    private long seed = System.nanoTime() % 1_000_000;

    @Option(names = "--window", description = "Measure through the real window, which needs a display.")
    private boolean throughWindow;

    @Option(
            names = "--lineage",
            description = "Time lineage instead, on synthetic data. With --window, the panning of its graph.")
    private boolean lineage;

    @Option(
            names = "--cost",
            description = "Time cost instead, on as many synthetic jobs or usage records as --queries says.")
    private boolean cost;

    @Option(names = "--findings", description = "Time the rules instead.")
    private boolean findings;

    @Option(names = "--logs", description = "Time the log viewer instead, on 1 GB. It needs 2.2 GB of free disk.")
    private boolean logs;

    private final Invocation invocation;

    public BenchmarkCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        Home scratch = invocation.home().temporary();
        try {
            if (lineage) {
                measureLineage(new LineageTimings(scratch, seed, this::say));
            } else if (logs && throughWindow) {
                new LogTimings(scratch, seed, this::say).runThroughWindow();
            } else if (logs) {
                new LogTimings(scratch, seed, this::say).run();
            } else if (cost) {
                measureCost(scratch);
            } else if (invocation.sourceName().isPresent()) {
                measure(invocation.home(), invocation.source().name());
            } else {
                say("Seed " + seed + ": writing " + Formats.count(statements, platform.title() + " statement"));
                measure(
                        scratch,
                        Demo.write(scratch, platform, statements, seed, Instant.now(), Work.silent())
                                .name());
            }
        } finally {
            PrivateFiles.deleteTree(scratch.folder());
        }
    }

    private void measureCost(Home scratch) {
        say("Seed " + seed + ": writing " + Formats.count(statements, platform.title() + " record"));
        try (Store store = scratch.open("cost")) {
            new CostTimings(store, platform).write(statements, seed);
        }
        print(throughWindow ? "Window, median ms" : "Store, median ms", "rows", "all");
        if (throughWindow) {
            scratch.save(new SourceSpec("cost", SourceSpec.Kind.FILES, Map.of()));
            try (DrivenWindow window = new DrivenWindow(scratch, "cost")) {
                CostTimings.runThrough(window, platform, this::print);
            }
            return;
        }
        try (Store store = scratch.open("cost")) {
            new CostTimings(store, platform).run(this::print);
        }
    }

    private void measureLineage(LineageTimings timings) {
        say("Seed " + seed);
        if (throughWindow) {
            timings.panning();
        } else {
            timings.layout();
            timings.analysis();
            timings.impact();
        }
    }

    private void measure(Home home, String source) {
        if (findings) {
            print("Findings, ms", "last day", "all");
            try (Store store = home.open(source)) {
                new FindingsTimings(store, Prices.of(home, source)).run(this::print);
            }
            return;
        }
        Heap.resetPeak();
        print(throughWindow ? "Window, median ms" : "Store, median ms", "rows", "all");
        if (throughWindow) {
            try (DrivenWindow window = new DrivenWindow(home, source)) {
                Scenario.ALL.forEach(scenario -> print(scenario.title(), WindowTimings.of(window, scenario)));
            }
        } else {
            try (Store store = home.open(source)) {
                Scenario.ALL.forEach(scenario -> print(scenario.title(), StoreTimings.of(store, scenario)));
                print("Lineage: build, then walk", StoreTimings.ofLineage(store));
                timeExport(store);
                print("The busiest table, ms", "first", "again");
                new TableTimings(store, this::print).run();
            }
        }
        say(Heap.peak());
    }

    private void timeExport(Store store) {
        long start = System.nanoTime();
        Selection everything = Selection.of(Scenario.ALL.get(0).question());
        long rows = store.read(
                Work.silent(),
                db -> Exporter.write(
                        db,
                        everything,
                        Exporter.Format.CSV,
                        ZoneOffset.UTC,
                        store.scratch().resolve("export.csv")));
        print("Export " + Formats.count(rows, "row") + ", once", "", Formats.count(Timing.millisSince(start)));
    }

    private void print(String title, Timing timing) {
        print(title, Formats.count(timing.rowsMillis()), Formats.count(timing.allMillis()));
    }

    private void print(String title, String rows, String all) {
        say(String.format(Locale.ROOT, "%-30s %9s %9s", title, rows, all));
    }

    private void say(String line) {
        invocation.terminal().out().println(line);
    }
}
