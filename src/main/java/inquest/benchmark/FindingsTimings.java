package inquest.benchmark;

import inquest.cost.Prices;
import inquest.findings.Findings;
import inquest.findings.Match;
import inquest.findings.Pasted;
import inquest.findings.Rule;
import inquest.findings.RuleResult;
import inquest.findings.Rules;
import inquest.findings.Thresholds;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.store.Sql;
import inquest.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiConsumer;

/** Times all rules, and the search for a pasted text, over the last day of a store and over all of it. */
final class FindingsTimings {
    private final Store store;
    private final Prices prices;
    private final Row failure;
    private final TimeWindow lastDay;

    FindingsTimings(Store store, Prices prices) {
        this.store = store;
        this.prices = prices;
        Sql newest = Sql.of("""
                SELECT max(start_time) AS time, arg_max(id, start_time) FILTER (error IS NOT NULL) AS id,
                    arg_max(error, start_time) AS error
                FROM statements""");
        failure = store.read(Work.silent(), db -> db.rows(newest)).get(0);
        lastDay = TimeWindow.ending(failure.time("time").orElse(Instant.now()), Duration.ofDays(1));
    }

    /** A rule alone also pays for the work that it shares with others. */
    void run(BiConsumer<String, Timing> print) {
        print.accept("All rules, first time", once(Rules.ALL));
        print.accept("All rules", Timing.median(run -> once(Rules.ALL)));
        for (RuleResult result : check(Rules.ALL, lastDay).results()) {
            print.accept(
                    result.name() + (result.state() == RuleResult.State.NOT_CHECKED ? ", unchecked" : ""),
                    once(List.of(result.rule())));
        }

        for (String column : List.of("id", "error")) {
            Pasted pasted = Pasted.of(failure.text(column).orElse(""));
            print.accept("A pasted " + column, Timing.median(run -> {
                long millis =
                        Timing.millisOf(() -> store.read(Work.silent(), db -> Match.all(db, pasted, ZoneOffset.UTC)));
                return new Timing(millis, millis);
            }));
        }
    }

    private Timing once(List<Rule> rules) {
        return new Timing(
                Timing.millisOf(() -> check(rules, lastDay)), Timing.millisOf(() -> check(rules, TimeWindow.ALL)));
    }

    private Findings check(List<Rule> rules, TimeWindow window) {
        return store.read(
                Work.silent(), db -> Findings.of(db, rules, prices, Thresholds.USUAL, window, ZoneOffset.UTC));
    }
}
