package inquest.findings;

import inquest.cost.Spikes;
import inquest.model.Topic;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A day that cost far more than usual. A day under way is held against the same hours of earlier days. */
final class CostSpike implements Rule {
    private static final Threshold SHARE =
            new Threshold("percent", "Above usual by at least this % of a usual day", 50);
    private static final Threshold AMOUNT = new Threshold("amount", "And by at least this amount", 10);
    private static final Threshold HIGH = new Threshold("high-percent", "High from this % of a usual day", 100);

    @Override
    public About about() {
        return About.of(
                "cost-spike",
                "A day whose estimated cost is far above the median of the 28 days before it.",
                List.of(Topic.QUERIES, Topic.USAGE),
                SHARE,
                AMOUNT,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return days(scope).isEmpty()
                ? Optional.of(
                        "no day of this window has a cost and " + Spikes.LEAST_DAYS + " whole stored days before it")
                : Optional.empty();
    }

    @Override
    public List<String> gaps(Scope scope) {
        Spikes.Day first = days(scope).get(0);
        Instant start = first.window().from();
        boolean skipsDays = scope.window().from().isBefore(start)
                && scope.stored(about().reads())
                        .filter(span -> span.from().isBefore(start))
                        .isPresent();
        return skipsDays
                ? List.of("the days before " + first.date() + " have no cost or nothing to be held against")
                : List.of();
    }

    @Override
    public List<Finding> check(Scope scope) {
        String currency = scope.book().currency();
        List<Finding> found = new ArrayList<>();
        for (Spikes.Day day : days(scope)) {
            BigDecimal excess = day.cost().subtract(day.usualSoFar());
            double onePercent = day.usual().doubleValue() / 100;
            if (excess.doubleValue() >= Math.max(scope.limit(AMOUNT), scope.limit(SHARE) * onePercent)) {
                String usual = Formats.money(day.usualSoFar(), currency)
                        + (day.usual().subtract(day.usualSoFar()).doubleValue() < onePercent
                                ? ""
                                : " by that hour and " + Formats.money(day.usual(), currency) + " in all");
                found.add(Finding.of(
                        Finding.Severity.highIf(excess.doubleValue() >= scope.limit(HIGH) * onePercent),
                        day.date(),
                        day.window().from(),
                        "On " + day.date() + " the estimated cost is " + Formats.money(day.cost(), currency)
                                + (day.isWhole() ? "" : " so far") + ", where a usual day costs " + usual + ".",
                        Stake.money(excess, currency, "above usual"),
                        OverBudget.NEXT,
                        OverBudget.dearest(day.window())));
            }
        }
        return found;
    }

    private static List<Spikes.Day> days(Scope scope) {
        return scope.once("days", () -> Spikes.of(scope.db(), scope.book(), scope.window(), scope.zone()));
    }
}
