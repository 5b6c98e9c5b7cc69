package inquest.findings;

import inquest.cost.RunsView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.runs.Questions;
import inquest.runs.UpdatesView;
import inquest.store.Sql;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A job run, a pipeline update or a repeated statement that worked far longer than it usually does. */
final class SlowerThanUsual implements Rule {
    private static final Threshold TIMES = new Threshold("times", "At least this many times its usual time", 2.5);
    private static final Threshold MINUTES = new Threshold("minutes", "And at least this many minutes more", 5);
    private static final Threshold RUNS = new Threshold("runs", "A statement needs this many earlier runs", 5);
    private static final Threshold HIGH = new Threshold("high-minutes", "High from this many minutes more", 60);

    @Override
    public About about() {
        return About.of(
                "slower-than-usual",
                "A job run, pipeline update or repeated statement that took far longer than the median of its earlier runs.",
                List.of(Topic.QUERIES, Topic.RUNS),
                TIMES,
                MINUTES,
                RUNS,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        boolean hasUsual = !scope.rows("repeated-statement", scope.asked()).isEmpty()
                || Stream.of(RunsView.NAME_OF_VIEW, UpdatesView.NAME_OF_VIEW)
                        .anyMatch(view -> !runs(scope, view, Sql.of("usual_ms IS NOT NULL LIMIT 1"))
                                .isEmpty());
        return hasUsual
                ? Optional.empty()
                : Optional.of("nothing in this window has enough earlier stored runs to have a usual time");
    }

    @Override
    public List<String> gaps(Scope scope) {
        return scope.shortHistory(about().reads());
    }

    @Override
    public List<Finding> check(Scope scope) {
        return Stream.of(
                        scope
                                .rows("slower-statements", scope.asked(), Sql.within("start_time", scope.window()))
                                .stream()
                                .map(row -> ofStatement(scope, row)),
                        ofRuns(scope, RunsView.NAME_OF_VIEW, "job", "job_key"),
                        ofRuns(scope, UpdatesView.NAME_OF_VIEW, "pipeline", "pipeline_id"))
                .flatMap(found -> found)
                .toList();
    }

    /** {@code name} and {@code key} are the view's fields for what is run. */
    private static Stream<Finding> ofRuns(Scope scope, String view, String name, String key) {
        Sql slower = Sql.compose(
                "duration_ms >= {} * usual_ms AND duration_ms - usual_ms >= {} * 60000",
                Sql.of("?", scope.limit(TIMES)),
                Sql.of("?", scope.limit(MINUTES)));
        return runs(scope, view, slower).stream()
                .map(row -> finding(
                                scope,
                                row.text(name).orElseThrow(),
                                row,
                                row.number("duration_ms").orElseThrow(),
                                "Open it to see which part took the time, then its cluster's CPU, memory and stages.",
                                evidence(view, key, row))
                        .showing("start_time,status,duration_ms,usual_ms,cost"));
    }

    private static List<Row> runs(Scope scope, String view, Sql condition) {
        if (!scope.book().has(Platform.DATABRICKS)) {
            return List.of();
        }
        Question runs = Question.of(
                Questions.view(scope.book(), view).orElseThrow(), scope.window(), "status:succeeded,running");
        return scope.db()
                .rows(Sql.compose("FROM ({}) WHERE {}", Selection.of(runs).sql(), condition));
    }

    private static Lead evidence(String view, String key, Row slow) {
        Instant start = slow.time("start_time").orElseThrow();
        return new Lead(
                "Its runs, the longest first",
                view,
                Filter.term(key, slow.get(key)),
                "-duration_ms",
                Optional.of(
                        TimeWindow.ending(start.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60), Duration.ofDays(30))));
    }

    private static Finding ofStatement(Scope scope, Row row) {
        return finding(
                        scope,
                        row.text("title").orElseThrow(),
                        row,
                        row.number("ms").orElseThrow(),
                        "Compare it with the last good run: its SQL, the data it read, and its spill.",
                        evidence(QueriesView.VIEW.name(), "fingerprint", row))
                .showing("start_time,duration_ms,queued_ms,read_bytes,spill_bytes");
    }

    private static Finding finding(Scope scope, String subject, Row row, long took, String next, Lead evidence) {
        long usual = row.number("usual_ms").orElseThrow();
        Instant start = row.time("start_time").orElseThrow();
        boolean isRunning = row.text("status").filter("running"::equals).isPresent();
        return Finding.of(
                Finding.Severity.highIf(took - usual >= scope.limit(HIGH) * 60_000),
                subject,
                start,
                subject + (isRunning ? " has worked for " : " took ") + Formats.duration(took) + " from "
                        + scope.minute(start) + (isRunning ? " and was last seen running" : "")
                        + ", where it usually takes " + Formats.duration(usual) + ".",
                Stake.time(took - usual, "more than usual"),
                next,
                evidence);
    }
}
