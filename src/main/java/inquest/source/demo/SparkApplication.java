package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What Spark logged of the run that rolls up sessions. Most events have no visitor id, so one task of a join gets them
 * all and spills, and the next stage finds its disk full.
 */
final class SparkApplication {
    static final int EXECUTORS = 3;
    static final long CONTEXT = 4_711_902_655_301_827_113L;

    private static final long MIB = 1 << 20;
    private static final int DRIVER = -1;
    private static final int ATTEMPTS = 4;

    /** Sizes are for each task, in MiB. */
    private record Stage(String name, int tasks, int seconds, long read, long shuffledIn, long shuffledOut) {}

    private static final List<Stage> STAGES = List.of(
            new Stage("parquet at extract.py:18", 16, 4, 8, 0, 0),
            new Stage("saveAsTable at extract.py:41", 96, 38, 410, 0, 0),
            new Stage("join at rollup.py:27", 120, 45, 520, 0, 1_540),
            new Stage("groupBy at rollup.py:33", 64, 21, 0, 1_450, 310),
            new Stage("saveAsTable at rollup.py:52", 32, 24, 0, 620, 0));
    private static final int FIRST_OF_ROLLUP = 2;
    private static final int SKEWED = 3;
    private static final int FAILED = 4;

    private record Entry(long time, int executor, String text) {}

    private final JobRun run;
    private final long start;
    private final Dice dice = new Dice(5);
    private final List<Entry> lines = new ArrayList<>();
    private final List<Entry> events = new ArrayList<>();
    private int nextTask;

    SparkApplication(JobRun run) {
        this.run = run;
        start = run.tasks().get(0).start() + 5_000;
        log(start, DRIVER, "INFO SparkContext: Running Spark version 3.5.2");
        log(start + 900, DRIVER, "INFO StandaloneSchedulerBackend: Connected to Spark cluster with app ID " + id());
        event(start, "SparkListenerApplicationStart", object("App Name", "Databricks Shell", "App ID", id()));
        long time = start + 15_000;
        for (int stage = 0; stage < STAGES.size(); stage++) {
            time = stage == FIRST_OF_ROLLUP ? run.tasks().get(1).start() + 10_000 : time;
            time = play(stage, time) + 1_000;
        }
    }

    String id() {
        return "app-" + DemoLogs.format("uuuuMMddHHmmss", start) + "-0000";
    }

    String driver(long from, long to) {
        return joined(lines, DRIVER, from, to);
    }

    String executor(int number) {
        return joined(lines, number, 0, Long.MAX_VALUE);
    }

    String events(long from, long to) {
        return object("Event", "DBCEventLoggingListenerMetadata", "SparkContext Id", CONTEXT) + "\n"
                + joined(events, DRIVER, from, to);
    }

    /** Returns when it ended. */
    private long play(int number, long began) {
        Stage stage = STAGES.get(number);
        JobRun.Task owner = run.tasks().get(number < FIRST_OF_ROLLUP ? 0 : 1);
        ObjectNode info = object("Stage ID", number, "Stage Attempt ID", 0, "Stage Name", stage.name());
        extend(info, "Number of Tasks", stage.tasks(), "Submission Time", began);
        ObjectNode properties = object("spark.databricks.job.id", run.job(), "spark.databricks.job.runId", owner.id());
        event(began, "SparkListenerStageSubmitted", object("Stage Info", info, "Properties", properties));
        log(began, DRIVER, "INFO DAGScheduler: Submitting " + stage.tasks() + " missing tasks from stage " + number);
        long ended = began;
        for (int index = 0; index < stage.tasks(); index++) {
            long launch = began + 200 + 1_100L * stage.seconds() * (index / 48);
            ended = Math.max(
                    ended,
                    number == FAILED && index == 7
                            ? fail(index, launch, owner.end() - 4_000)
                            : succeed(number, index, launch));
        }
        if (number == FAILED) {
            String reason = DemoLogs.text("job-aborted", ended).strip();
            info.put("Failure Reason", reason);
            log(ended, DRIVER, "ERROR TaskSetManager: Task 7 in stage 4.0 failed 4 times; aborting job");
            log(ended + 1_000, DRIVER, "ERROR FileFormatWriter: Aborting job.\n" + reason);
            log(ended + 3_000, DRIVER, "INFO SparkContext: Successfully stopped SparkContext");
        } else {
            log(ended, DRIVER, "INFO DAGScheduler: Stage " + number + " (" + stage.name() + ") finished");
        }
        event(ended, "SparkListenerStageCompleted", object("Stage Info", info.put("Completion Time", ended)));
        return ended;
    }

    private long succeed(int number, int index, long launch) {
        Stage stage = STAGES.get(number);
        boolean isHot = number == SKEWED && index == 42;
        long took = isHot ? 655_000 : dice.around(stage.seconds() * 1_000.0, 0.12);
        ObjectNode metrics = object(
                "Executor Run Time",
                took - 60,
                "JVM GC Time",
                took / (isHot ? 6 : 40),
                "Memory Bytes Spilled",
                isHot ? 212_000 * MIB : 0,
                "Disk Bytes Spilled",
                isHot ? 71_000 * MIB : 0,
                "Input Metrics",
                object("Bytes Read", stage.read() * MIB),
                "Shuffle Write Metrics",
                object("Shuffle Bytes Written", stage.shuffledOut() * MIB),
                "Shuffle Read Metrics",
                object("Local Bytes Read", 0, "Remote Bytes Read", (isHot ? 93_450 : stage.shuffledIn()) * MIB));
        String task = "task " + index + ".0 in stage " + number + ".0 (TID " + nextTask + ")";
        log(launch + took, DRIVER, "INFO TaskSetManager: Finished " + task + " in " + took + " ms");
        log(launch + took, index % EXECUTORS, "INFO Executor: Finished " + task);
        for (long spilled = launch + 50_000; isHot && spilled < launch + took; spilled += 50_000) {
            log(
                    spilled,
                    index % EXECUTORS,
                    "INFO UnsafeExternalSorter: Thread 61 spilling sort data of 5.3 GiB to disk");
        }
        taskEnd(number, index, launch, launch + took, object("Reason", "Success"), metrics);
        return launch + took;
    }

    private long fail(int index, long launch, long end) {
        String trace = DemoLogs.text("task-failed", end).strip();
        long each = (end - launch) / ATTEMPTS;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            long ended = launch + (attempt + 1) * each;
            String task = "task " + index + "." + attempt + " in stage " + FAILED + ".0 (TID " + nextTask + ")";
            log(ended, index % EXECUTORS, "ERROR Executor: Exception in " + task + "\n" + trace);
            log(ended, DRIVER, "WARN TaskSetManager: Lost " + task + " (10.0.4.13 executor 1): " + trace);
            taskEnd(
                    FAILED,
                    index,
                    ended - each,
                    ended,
                    object("Reason", "ExceptionFailure", "Full Stack Trace", trace),
                    object());
        }
        return end;
    }

    private void taskEnd(int stage, int index, long launch, long finish, ObjectNode reason, ObjectNode metrics) {
        ObjectNode info = object("Task ID", nextTask++, "Index", index, "Executor ID", "" + index % EXECUTORS);
        extend(info, "Launch Time", launch, "Finish Time", finish, "Speculative", false);
        ObjectNode event = object("Stage ID", stage, "Stage Attempt ID", 0, "Task End Reason", reason);
        event(finish, "SparkListenerTaskEnd", extend(event, "Task Info", info, "Task Metrics", metrics));
    }

    private void log(long time, int executor, String text) {
        lines.add(new Entry(time, executor, DemoLogs.format("uu/MM/dd HH:mm:ss ", time) + text));
    }

    private void event(long time, String name, ObjectNode fields) {
        events.add(new Entry(time, DRIVER, object("Event", name).setAll(fields).toString()));
    }

    private static String joined(List<Entry> entries, int executor, long from, long to) {
        return entries.stream()
                .filter(entry -> entry.executor() == executor && entry.time() >= from && entry.time() < to)
                .sorted(Comparator.comparingLong(Entry::time))
                .map(entry -> entry.text() + "\n")
                .collect(Collectors.joining());
    }
}
