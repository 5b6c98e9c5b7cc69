package inquest.findings;

import inquest.cost.RunPieces;
import inquest.cost.RunsView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.text.SecretMask;
import inquest.text.StackTraces;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A job whose latest run failed. One that has since been repaired, or has succeeded, needs nobody's attention. */
final class JobFailed implements Rule {
    private static final Threshold HIGH = new Threshold("high-in-a-row", "High from this many failed runs in a row", 2);
    private static final int LONGEST_CAUSE = 200;

    @Override
    public About about() {
        return About.of(
                        "job-failed",
                        "A job whose latest finished run failed, and was not repaired.",
                        List.of(Topic.RUNS),
                        HIGH)
                .on(Platform.DATABRICKS);
    }

    @Override
    public List<Finding> check(Scope scope) {
        Sql tasks = Sql.compose(
                "FROM ({}) WHERE time < (SELECT until FROM asked)",
                RunPieces.ofTasks(Sql.of("run_id IN (SELECT run_id FROM failed)")));
        return scope
                .rows(
                        "job-failed",
                        scope.asked(),
                        RunPieces.ofRuns(Sql.of("run_id IN (FROM recent)")),
                        RunPieces.failedTasks(tasks))
                .stream()
                .map(run -> finding(scope, run))
                .toList();
    }

    private static Finding finding(Scope scope, Row run) {
        String job =
                run.text("job").orElseThrow() + (run.isTrue("has_namesake") ? " (job " + run.get("job_key") + ")" : "");
        Instant ended = run.time("ended").orElseThrow();
        long inARow = run.number("in_a_row").orElseThrow();
        String ofJob = Filter.term("job_key", run.get("job_key"));
        Optional<TimeWindow> whileItRan =
                Optional.of(new TimeWindow(run.time("began").orElseThrow(), ended.plusSeconds(1)));
        Optional<String> cause = run.text("task_trace")
                .flatMap(StackTraces::rootCause)
                .or(() ->
                        run.text("error").flatMap(error -> error.strip().lines().findFirst()))
                .map(line -> Preview.shorten(SecretMask.apply(line), LONGEST_CAUSE));
        return Finding.of(
                Finding.Severity.highIf(inARow >= scope.limit(HIGH) && !run.isTrue("is_repairing")),
                job,
                ended,
                "The job " + job + " failed at " + scope.minute(ended)
                        + run.text("failed_tasks")
                                .map(tasks -> " in " + Preview.shorten(tasks, LONGEST_CAUSE))
                                .orElse("")
                        + (inARow > 1 ? ", " + Formats.count(inARow, "run") + " in a row" : "")
                        + (run.isTrue("is_repairing") ? ", and a repair has begun" : "")
                        + cause.or(() -> run.text("code"))
                                .map(text -> ": " + text.replaceAll("\\.$", ""))
                                .orElse("") + ".",
                stake(scope, run),
                cause.isPresent()
                        ? "Open the run for its error, its cluster and its logs. Fix the cause, then repair the run."
                        : "Open the run, and ask the workspace for its error, its cluster and its logs.",
                new Lead(
                        "The failed run",
                        RunsView.NAME_OF_VIEW,
                        ofJob + " " + Filter.term("run_id", run.get("run_id")),
                        "",
                        whileItRan),
                new Lead("All runs of this job", RunsView.NAME_OF_VIEW, ofJob, "", Optional.empty()));
    }

    private static Stake stake(Scope scope, Row run) {
        Stake lost = Stake.time(run.number("lost_ms").orElse(0L), "in failed runs");
        return run.time("last_success")
                .map(time -> lost.and(Stake.of("no success since the run of " + scope.minute(time))))
                .orElse(lost);
    }
}
