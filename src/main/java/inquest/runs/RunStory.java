package inquest.runs;

import inquest.cost.RunPieces;
import inquest.model.Row;
import inquest.store.Db;
import inquest.store.Sql;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What happened within one run.
 *
 * @param attempts the first and each repair, with {@code start_time}, {@code end_time} and {@code status}
 * @param tasks rows of {@link TasksView}, oldest first
 */
public record RunStory(List<Row> attempts, List<Row> tasks) {

    /** Takes a row of the view of runs. */
    public static RunStory of(Db db, Row run) {
        List<Row> attempts = db.rows(Sql.compose(
                """
                SELECT min(time) AS start_time, max(end_time) AS end_time, arg_max_null(outcome, (time, end_time)) AS status
                FROM (SELECT *, count(state) OVER (ORDER BY time, end_time ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS attempt
                    FROM ({}) WHERE is_counted AND coalesce(coalesce(project || '/', '') || job_id, '') = {})
                GROUP BY attempt ORDER BY attempt""",
                RunPieces.ofRuns(Sql.of("run_id = ?", run.text("run_id").orElse(""))),
                Sql.of("?", run.text("job_key").orElse(""))));
        return new RunStory(attempts, TasksView.of(db, run));
    }

    /**
     * The task to look at first: the first to fail for good, or else one that still runs, one that failed and was tried
     * again, or the longest.
     */
    public Optional<Row> mainTask() {
        Comparator<Row> byEnd =
                Comparator.comparing(task -> task.time("end_time").orElse(Instant.MAX));
        return having("failed")
                .filter(task -> task.isTrue("is_last"))
                .min(byEnd)
                .or(() -> having("running").findFirst())
                .or(() -> having("failed").min(byEnd))
                .or(() -> tasks.stream()
                        .max(Comparator.comparing(
                                task -> task.number("duration_ms").orElse(0L))));
    }

    private Stream<Row> having(String status) {
        return tasks.stream().filter(task -> status.equals(task.get("status")));
    }
}
