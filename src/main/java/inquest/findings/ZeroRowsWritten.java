package inquest.findings;

import inquest.model.Topic;
import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/** A table whose runs succeed and write nothing, where they usually write rows. */
final class ZeroRowsWritten implements Rule {
    private static final Threshold RUNS = new Threshold("runs", "At least this many empty runs in a row", 1);
    private static final Threshold ROWS =
            new Threshold("usual-rows", "A run usually writes at least this many rows", 1);
    private static final Threshold HIGH_RUNS = new Threshold("high-runs", "High from this many empty runs", 3);

    @Override
    public About about() {
        return About.of(
                "zero-rows-written",
                "A table whose latest runs succeeded and wrote no rows, which is unusual for it.",
                List.of(Topic.QUERIES),
                RUNS,
                ROWS,
                HIGH_RUNS);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return Lapses.survey(scope).counted() == 0
                ? Optional.of("no table has three earlier stored runs with row counts")
                : Optional.empty();
    }

    @Override
    public List<String> gaps(Scope scope) {
        return scope.shortHistory(about().reads());
    }

    @Override
    public List<Finding> check(Scope scope) {
        return Lapses.survey(scope).lapses().stream()
                .filter(lapse -> lapse.emptyRuns() >= scope.limit(RUNS) && lapse.usualRows() >= scope.limit(ROWS))
                .flatMap(
                        lapse -> lapse.health().lastWrite().filter(scope.window()::contains).stream()
                                .map(
                                        written -> Lapses.finding(
                                                lapse,
                                                lapse.emptyRuns() >= scope.limit(HIGH_RUNS),
                                                written,
                                                " is written with no rows.",
                                                Stake.of("about "
                                                        + Formats.count(lapse.emptyRuns() * lapse.usualRows(), "row")
                                                        + " missing"),
                                                "Look upstream for the first late or empty table, then at the run's filter and watermark.")))
                .toList();
    }
}
