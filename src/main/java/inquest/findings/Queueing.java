package inquest.findings;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Statements that wait for room on one warehouse or reservation. Batch jobs are meant to wait, and are left out. */
final class Queueing implements Rule {
    private static final Threshold SECONDS =
            new Threshold("seconds", "Each queued for at least this many seconds", 120);
    private static final Threshold COUNT = new Threshold("count", "At least this many such statements", 3);
    private static final Threshold TIMES = new Threshold(Burst.TIMES.name(), Burst.TIMES.meaning(), 1.5);
    private static final Threshold HIGH = new Threshold("high-minutes", "High from one wait of this many minutes", 30);

    @Override
    public About about() {
        return About.of(
                "queueing",
                "Several statements that waited long for one warehouse, reservation or project.",
                List.of(Topic.QUERIES),
                SECONDS,
                COUNT,
                Burst.MINUTES,
                TIMES,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return scope.hasAny(Topic.QUERIES, "queued_ms IS NOT NULL OR status = 'queued'")
                ? Optional.empty()
                : Optional.of("no stored statement of this window says how long it was queued");
    }

    @Override
    public List<Finding> check(Scope scope) {
        Sql waits = Sql.compose(Resources.text("sql/findings/waits.sql"), scope.asked());
        return Burst.among(scope, Topic.QUERIES, waits)
                .map(burst -> finding(scope, burst))
                .toList();
    }

    private static Finding finding(Scope scope, Burst burst) {
        long longest = burst.row().number("longest_ms").orElseThrow();
        String[] place = burst.row().text("what").orElseThrow().split("\n", -1);
        String there = Filter.term("project", place[0].isEmpty() ? null : place[0]) + " "
                + Filter.term("compute", place[1].isEmpty() ? null : place[1]);
        Lead all = burst.lead("", QueriesView.VIEW, there);
        TimeWindow span = all.window().orElseThrow();
        return Finding.of(
                        Finding.Severity.highIf(longest >= scope.limit(HIGH) * 60_000),
                        burst.subject(),
                        burst.last(),
                        Formats.count(burst.peak(), "statement")
                                + burst.who("user").map(who -> " of " + who).orElse("")
                                + " queued on " + burst.subject() + " " + burst.when() + ", for up to "
                                + Formats.duration(longest)
                                + "." + burst.context(),
                        Stake.time(burst.row().number("ms").orElseThrow(), "in the queue"),
                        "Find the statement that held the capacity, and move or cancel it. If there is none, add capacity.",
                        new Lead(
                                "The longest waits",
                                all.view(),
                                there + " -priority:BATCH",
                                "-queued_ms",
                                all.window()),
                        new Lead(
                                "What worked hardest there meanwhile",
                                all.view(),
                                there,
                                "-work_ms",
                                Optional.of(new TimeWindow(span.from().minus(Duration.ofHours(2)), span.to()))))
                .showing("start_time,queued_ms,user,text");
    }
}
