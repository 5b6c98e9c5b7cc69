package inquest.findings;

import inquest.cost.Budget;
import inquest.cost.CostView;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A day whose estimate is above the source's daily budget. Twice the budget is severe. */
final class OverBudget implements Rule {
    @Override
    public String name() {
        return "over-budget";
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
                .map(day -> new Finding(
                        name(),
                        day.excess().compareTo(budget) >= 0 ? Finding.Severity.HIGH : Finding.Severity.MEDIUM,
                        day.date(),
                        "On " + day.date() + " the estimated cost is " + Formats.money(day.cost(), currency)
                                + (day.isWhole() ? ", " : " so far, ") + Formats.money(day.excess(), currency)
                                + " over the daily budget of " + Formats.money(budget, currency) + ".",
                        new Lead("See what changed", CostView.NAME_OF_VIEW, "", "", Optional.of(day.window()))))
                .toList();
    }
}
