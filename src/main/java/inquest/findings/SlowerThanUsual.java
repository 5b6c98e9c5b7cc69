package inquest.findings;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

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
    public List<Finding> check(Scope scope) {
        return scope.rows("slower-statements", scope.asked()).stream()
                .map(row -> ofStatement(scope, row))
                .toList();
    }

    private static Finding ofStatement(Scope scope, Row row) {
        Instant start = row.time("start_time").orElseThrow();
        return finding(
                        scope,
                        row.text("title").orElseThrow(),
                        row,
                        row.number("ms").orElseThrow(),
                        "Compare it with the last good run: its SQL, the data it read, and its spill.",
                        new Lead(
                                "Its runs, the longest first",
                                QueriesView.VIEW.name(),
                                Filter.term("fingerprint", row.get("fingerprint")),
                                "-duration_ms",
                                Optional.of(TimeWindow.ending(start.plusSeconds(60), Duration.ofDays(30)))))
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
