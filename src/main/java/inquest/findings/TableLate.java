package inquest.findings;

import inquest.lineage.Health;
import inquest.lineage.Lapse;
import inquest.model.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A table that missed the write that its own rhythm promised. One that waits for a broken table is of low severity. */
final class TableLate implements Rule {
    private static final Threshold MINUTES = new Threshold("minutes", "Late by at least this many minutes", 30);
    private static final Threshold HIGH_HOURS = new Threshold("high-hours", "High from this many hours late", 6);
    private static final Threshold DAYS =
            new Threshold("retired-days", "Taken as retired if due this many days before the window", 7);

    @Override
    public About about() {
        return About.of(
                "table-late",
                "A table whose next write is overdue by its own rhythm.",
                List.of(Topic.LINEAGE, Topic.QUERIES),
                MINUTES,
                HIGH_HOURS,
                DAYS);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return Lapses.survey(scope).judged() == 0
                ? Optional.of("no table has enough stored writes to show a rhythm, which takes at least two days")
                : Optional.empty();
    }

    @Override
    public List<String> gaps(Scope scope) {
        return scope.shortHistory(about().reads());
    }

    @Override
    public List<Finding> check(Scope scope) {
        Instant retired = scope.window().from().minus(Duration.ofHours((long) (24 * scope.limit(DAYS))));
        return Lapses.survey(scope).lapses().stream()
                .flatMap(lapse -> lapse.due().stream()
                        .filter(due -> due.isAfter(retired)
                                && Duration.between(due, lapse.asOf()).toMinutes() >= scope.limit(MINUTES))
                        .map(due -> finding(scope, lapse, due)))
                .toList();
    }

    private static Finding finding(Scope scope, Lapse lapse, Instant due) {
        long late = Duration.between(due, lapse.asOf()).toMinutes() * 60_000;
        boolean hasFailed = lapse.health().status() == Health.Status.FAILED;
        return Lapses.finding(
                lapse,
                late >= scope.limit(HIGH_HOURS) * 3_600_000 || hasFailed,
                due,
                hasFailed ? " is late because its write fails." : " is late.",
                Stake.time(late, "late"),
                hasFailed
                        ? "Read the error of the failed statement, and compare its SQL with the last good run."
                        : "Check that whatever writes it is still scheduled, then look upstream for what it waits on.");
    }
}
