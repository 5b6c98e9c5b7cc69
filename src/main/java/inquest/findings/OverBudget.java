package inquest.findings;

import inquest.cost.Budget;
import inquest.cost.CostView;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A day whose estimate is above the source's daily budget. */
final class OverBudget implements Rule {
    static final String NEXT = "See what changed against the days before, and whether it is still running.";
    private static final Threshold HIGH = new Threshold("high-times", "High from this many times the budget", 2);

    @Override
    public About about() {
        return About.of(
                "over-budget",
                "A day whose estimated cost is above the daily budget.",
                List.of(Topic.QUERIES, Topic.USAGE),
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        if (scope.book().prices().budget().isEmpty()) {
            return Optional.of("no daily budget is set");
        }
        Question priced = Question.of(CostView.of(scope.book()), scope.window(), "-why_unpriced:*");
        return Pages.count(scope.db(), priced) == 0
                ? Optional.of("no priced usage or job is stored for this window")
                : Optional.empty();
    }

    @Override
    public List<Finding> check(Scope scope) {
        String currency = scope.book().currency();
        BigDecimal budget = scope.book().prices().budget().orElseThrow();
        return Budget.exceeded(scope.db(), scope.book(), scope.window(), scope.zone()).stream()
                .map(day -> Finding.of(
                        Finding.Severity.highIf(
                                day.cost().compareTo(budget.multiply(BigDecimal.valueOf(scope.limit(HIGH)))) >= 0),
                        day.date(),
                        day.window().from(),
                        "On " + day.date() + " the estimated cost is " + Formats.money(day.cost(), currency)
                                + (day.isWhole() ? ", " : " so far, ") + Formats.money(day.excess(), currency)
                                + " over the daily budget of " + Formats.money(budget, currency) + ".",
                        Stake.money(day.excess(), currency, "over the budget"),
                        NEXT,
                        dearest(day.window())))
                .toList();
    }

    static Lead dearest(TimeWindow day) {
        return new Lead("The dearest records of that day", CostView.NAME_OF_VIEW, "", "-cost", Optional.of(day));
    }
}
