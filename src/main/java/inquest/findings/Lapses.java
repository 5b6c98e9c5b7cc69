package inquest.findings;

import inquest.lineage.Lapse;
import inquest.model.TimeWindow;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What the findings about late and empty tables share. */
final class Lapses {
    private static final Duration SHOWN_BEFORE = Duration.ofDays(3);

    private Lapses() {}

    static Lapse.Survey survey(Scope scope) {
        return scope.once("lapses", () -> Lapse.among(scope.db(), scope.window(), scope.zone()));
    }

    /** {@code what} follows the table's name. */
    static Finding finding(Lapse lapse, boolean isHigh, Instant time, String what, Stake stake, String next) {
        Instant written = lapse.health().lastWrite().orElse(time);
        Lead writes = new Lead(
                "Its writes",
                QueriesView.VIEW.name(),
                Filter.term("writes", lapse.table()),
                "",
                Optional.of(
                        new TimeWindow(written.minus(SHOWN_BEFORE), lapse.asOf().plusSeconds(1))));
        return Finding.of(
                        lapse.upstream().isPresent() ? Finding.Severity.LOW : Finding.Severity.highIf(isHigh),
                        lapse.table(),
                        time,
                        lapse.table() + what + " " + lapse.health().evidence(),
                        stake,
                        lapse.upstream()
                                .map(source -> "Start with " + source + ", which it is written from and is broken too.")
                                .orElse(next),
                        writes)
                .showing("start_time,status,written_rows,user,error")
                .onTable(lapse.table());
    }
}
