package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import inquest.text.Resources;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A job run that sends no statements, as {@code demo/runs.yaml} describes it. */
record PlantedRun(String job, String user, int minutesAgo, List<List<Task>> attempts) {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    /** How long someone takes to repair a run. */
    private static final long REPAIR_AFTER = 25 * MINUTE;

    /**
     * It starts once the tasks before it have ended, unless it runs {@code beside} the last of them.
     *
     * @param cluster none for serverless
     * @param code none for a success
     */
    record Task(
            String task,
            @Nullable String cluster,
            boolean beside,
            int minutes,
            @Nullable String code,
            @Nullable String error,
            @Nullable String trace) {}

    static List<PlantedRun> all() {
        try {
            return List.of(new YAMLMapper().readValue(Resources.text("demo/runs.yaml"), PlantedRun[].class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("demo/runs.yaml", e);
        }
    }

    JobRun at(long now) {
        String id =
                Long.toString(Integer.toUnsignedLong((job + minutesAgo).hashCode()) * 50_021 + 100_000_000_000_000L);
        List<List<JobRun.Task>> played = new ArrayList<>();
        long start = now - minutesAgo * MINUTE;
        int number = 100;
        for (List<Task> attempt : attempts) {
            List<JobRun.Task> tasks = new ArrayList<>();
            for (Task task : attempt) {
                start = tasks.isEmpty() || task.beside() ? start : JobRun.end(tasks);
                tasks.add(new JobRun.Task(
                        id + number++,
                        task.task(),
                        object("cluster_id", task.cluster()),
                        start,
                        start + task.minutes() * MINUTE,
                        Objects.requireNonNullElse(task.code(), JobRun.SUCCESS),
                        Objects.requireNonNullElse(task.error(), ""),
                        Objects.requireNonNullElse(task.trace(), "")));
            }
            played.add(tasks);
            start = JobRun.end(tasks) + REPAIR_AFTER;
        }
        return new JobRun(job, id, Run.address(user), true, played);
    }
}
