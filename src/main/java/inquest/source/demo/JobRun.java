package inquest.source.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A job run as it went, before a feed describes it. Times are milliseconds since 1970, and may lie after the present.
 *
 * @param attempts the first, and then each repair
 */
record JobRun(String job, String id, String user, boolean isScheduled, List<List<Task>> attempts) {
    static final String SUCCESS = "SUCCESS";
    static final String SKIPPED = "SKIPPED";

    /**
     * One run of a task.
     *
     * @param compute its {@code cluster_id} or {@code warehouse_id}, or neither
     * @param code how it ends, as a termination code
     */
    record Task(
            String id, String key, ObjectNode compute, long start, long end, String code, String error, String trace) {

        boolean isFailure() {
            return !code.equals(SUCCESS) && !code.equals(SKIPPED);
        }
    }

    /** A task for each statement. */
    static JobRun of(Workspace workspace, List<Execution> steps) {
        Run run = steps.get(0).run();
        List<Task> tasks = steps.stream()
                .map(step -> new Task(
                        run.number() + (100 + step.position()),
                        step.draft().title().isEmpty()
                                ? "step_" + (step.position() + 1)
                                : step.draft().title(),
                        workspace.computeIds(run),
                        step.start(),
                        step.end(),
                        step.failure() == null ? SUCCESS : "RUN_EXECUTION_ERROR",
                        step.failure() == null ? "" : step.failure().message(),
                        ""))
                .toList();
        return new JobRun(
                run.workload().name(), run.number(), run.user(), !run.workload().isIncident(), List.of(tasks));
    }

    static long start(List<Task> attempt) {
        return attempt.stream().mapToLong(Task::start).min().orElseThrow();
    }

    static long end(List<Task> attempt) {
        return attempt.stream().mapToLong(Task::end).max().orElseThrow();
    }

    static String code(List<Task> attempt) {
        return attempt.stream()
                .filter(Task::isFailure)
                .map(Task::code)
                .findFirst()
                .orElse(SUCCESS);
    }

    List<Task> tasks() {
        return attempts.stream().flatMap(List::stream).toList();
    }

    String name() {
        return job.replace('_', ' ');
    }
}
