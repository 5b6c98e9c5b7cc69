package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.databricks.RunTables;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Job runs and their tasks, one for each statement, as the timelines of {@code system.lakeflow} hold them. */
record RunRows(Workspace workspace, List<Execution> scheduled, long now) {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    List<FeedWriter> writers() {
        return List.of(FeedWriter.of(RunTables.JOBS, this::runs), FeedWriter.of(RunTables.TASKS, this::tasks));
    }

    private void runs(Consumer<JsonNode> rows) {
        jobSteps()
                .collect(Collectors.groupingBy(step -> step.run().id(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(steps -> {
                    Run run = steps.get(0).run();
                    String trigger = run.workload().isIncident() ? "ONETIME" : "CRON";
                    slice(object("run_id", run.number(), "run_type", "JOB_RUN", "trigger_type", trigger), steps, rows);
                });
    }

    private void tasks(Consumer<JsonNode> rows) {
        jobSteps().forEach(step -> {
            Run run = step.run();
            ObjectNode compute = workspace.computeIds(run);
            String title = step.draft().title();
            ObjectNode task = object(
                            "compute",
                            List.of(compute),
                            "compute_ids",
                            compute.valueStream().toList())
                    .put("run_id", run.number() + (100 + step.position()))
                    .put("job_run_id", run.number())
                    .put("task_key", title.isEmpty() ? "step_" + (step.position() + 1) : title);
            slice(task, List.of(step), rows);
        });
    }

    private Stream<Execution> jobSteps() {
        return scheduled.stream().filter(step -> step.run().tool().isJob());
    }

    /** The slice that is still under way has not been written. */
    private void slice(ObjectNode shared, List<Execution> steps, Consumer<JsonNode> rows) {
        extend(
                shared,
                "workspace_id",
                Workspace.ID,
                "job_id",
                steps.get(0).run().workload().name());
        long end = steps.get(steps.size() - 1).end();
        boolean failed = steps.stream().anyMatch(step -> step.failure() != null);
        for (long from = steps.get(0).start(), to; from < end; from = to) {
            to = Math.min(end, (from / HOUR + 1) * HOUR);
            ObjectNode row = extend(
                    shared.deepCopy(), "period_start_time", Records.time(from), "period_end_time", Records.time(to));
            if (to == end) {
                row.put("result_state", failed ? "FAILED" : "SUCCEEDED")
                        .put("termination_code", failed ? "RUN_EXECUTION_ERROR" : "SUCCESS");
            }
            if (to < now) {
                rows.accept(row);
            }
        }
    }
}
