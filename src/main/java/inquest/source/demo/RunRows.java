package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.databricks.JobsApi;
import inquest.source.databricks.RunTables;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Job runs and their tasks, as the timelines of {@code system.lakeflow} hold them. */
record RunRows(Workspace workspace, List<Execution> scheduled, long now) {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    List<FeedWriter> writers() {
        List<JobRun> runs = Stream.concat(
                        scheduled.stream()
                                .filter(step -> step.run().tool().isJob())
                                .collect(Collectors.groupingBy(
                                        step -> step.run().id(), LinkedHashMap::new, Collectors.toList()))
                                .values()
                                .stream()
                                .map(steps -> JobRun.of(workspace, steps)),
                        PlantedRun.all().stream().map(planted -> planted.at(now)))
                .toList();
        JobsApiRows api = new JobsApiRows(runs, now);
        return List.of(
                FeedWriter.of(RunTables.JOBS, rows -> runs.forEach(run -> attempts(run, rows))),
                FeedWriter.of(RunTables.TASKS, rows -> runs.forEach(run -> tasks(run, rows))),
                FeedWriter.of(JobsApi.RUNS, api::runs),
                FeedWriter.of(JobsApi.OUTPUT, api::outputs));
    }

    private void attempts(JobRun run, Consumer<JsonNode> rows) {
        ObjectNode shared = object("job_id", run.job(), "run_id", run.id(), "run_type", "JOB_RUN")
                .put("trigger_type", run.isScheduled() ? "CRON" : "ONETIME");
        run.attempts()
                .forEach(attempt ->
                        slice(shared, JobRun.start(attempt), JobRun.end(attempt), JobRun.code(attempt), rows));
    }

    private void tasks(JobRun run, Consumer<JsonNode> rows) {
        for (JobRun.Task task : run.tasks()) {
            ObjectNode shared = object(
                            "compute",
                            List.of(task.compute()),
                            "compute_ids",
                            task.compute().valueStream().toList())
                    .put("job_id", run.job())
                    .put("run_id", task.id())
                    .put("job_run_id", run.id())
                    .put("task_key", task.key());
            slice(shared, task.start(), task.end(), task.code(), rows);
        }
    }

    /** The slice that is still under way has not been written. */
    private void slice(ObjectNode shared, long start, long end, String code, Consumer<JsonNode> rows) {
        long from = start;
        do {
            long to = Math.min(end, (from / HOUR + 1) * HOUR);
            ObjectNode row = extend(
                            shared.deepCopy(),
                            "period_start_time",
                            Records.time(from),
                            "period_end_time",
                            Records.time(to))
                    .put("workspace_id", Workspace.ID);
            if (to == end) {
                row.put("termination_code", code)
                        .put(
                                "result_state",
                                code.equals(JobRun.SUCCESS)
                                        ? "SUCCEEDED"
                                        : code.equals(JobRun.SKIPPED) ? code : "FAILED");
            }
            if (to < now) {
                rows.accept(row);
            }
            from = to;
        } while (from < end);
    }
}
