package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** What the Jobs API gave: the runs of the last hours, and every run in which something failed, with its errors. */
record JobsApiRows(List<JobRun> all, long now) {
    private static final long RECENT = Duration.ofHours(5).toMillis();

    void runs(Consumer<JsonNode> rows) {
        for (JobRun run : all) {
            List<JobRun.Task> tasks = run.tasks();
            if (JobRun.end(tasks) > now - RECENT || tasks.stream().anyMatch(JobRun.Task::isFailure)) {
                String code = JobRun.code(run.attempts().get(run.attempts().size() - 1));
                rows.accept(extend(
                                course(JobRun.start(tasks), JobRun.end(tasks), code),
                                "tasks",
                                tasks.stream().map(task -> task(run, task)).toList(),
                                "repair_history",
                                run.attempts().stream()
                                        .map(attempt -> course(
                                                JobRun.start(attempt), JobRun.end(attempt), JobRun.code(attempt)))
                                        .toList(),
                                "schedule",
                                run.isScheduled() ? object("timezone_id", "UTC") : null)
                        .put("workspace_id", Workspace.ID)
                        .put("job_id", run.job())
                        .put("run_id", run.id())
                        .put("run_name", run.name())
                        .put("run_type", "JOB_RUN")
                        .put("trigger", run.isScheduled() ? "PERIODIC" : "ONE_TIME")
                        .put("creator_user_name", run.user())
                        .put("read_time", now));
            }
        }
    }

    void outputs(Consumer<JsonNode> rows) {
        all.stream()
                .flatMap(run -> run.tasks().stream())
                .filter(task -> task.isFailure() && task.end() < now)
                .map(task -> object(
                        "metadata",
                                extend(
                                        course(task.start(), task.end(), task.code()),
                                        "run_id",
                                        task.id(),
                                        "workspace_id",
                                        Workspace.ID),
                        "error", task.error(),
                        "error_trace", task.trace()))
                .forEach(rows);
    }

    private ObjectNode task(JobRun run, JobRun.Task task) {
        ObjectNode entry =
                extend(course(task.start(), task.end(), task.code()), "run_id", task.id(), "task_key", task.key());
        if (task.compute().has("warehouse_id")) {
            return extend(entry, "sql_task", task.compute());
        }
        extend(entry, "notebook_task", object("notebook_path", "/Workspace/jobs/" + run.job() + "/" + task.key()));
        return task.compute().isEmpty()
                ? entry.put("environment_key", "default")
                : extend(entry, "cluster_instance", task.compute());
    }

    private ObjectNode course(long start, long end, String code) {
        if (end >= now) {
            return object("start_time", start, "end_time", 0, "state", object("life_cycle_state", "RUNNING"));
        }
        String result = code.equals(JobRun.SUCCESS) ? code : code.equals(JobRun.SKIPPED) ? "UPSTREAM_FAILED" : "FAILED";
        return object(
                "start_time",
                start,
                "end_time",
                end,
                "state",
                object("life_cycle_state", "TERMINATED", "result_state", result),
                "status",
                object("state", "TERMINATED", "termination_details", object("code", code)));
    }
}
