package inquest.cost;

import inquest.model.Platform;
import inquest.model.Topic;
import inquest.question.Completeness;
import inquest.question.Holdings;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.store.CoverageLog;
import inquest.store.Db;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What stands beside any answer about cost.
 *
 * @param billed for the whole estimate, what the billing export says of the same window, by currency
 * @param billedUntil the end of its newest hour
 * @param overBudget for the whole estimate, the days of the window that went over
 */
public record Summary(
        List<Totals> totals,
        List<Totals> billed,
        Optional<Instant> billedUntil,
        List<Budget.Day> overBudget,
        Optional<Lead> running,
        List<String> caveats,
        Completeness completeness) {

    public static Summary of(Db db, Book book, Question question) {
        boolean isWhole = isWholeEstimate(question);
        Optional<Instant> billedUntil = Holdings.of(db, Topic.BILLED)
                .newest()
                .filter(newest -> isWhole)
                .map(newest -> newest.plus(Topic.BILLED.grain()));
        return new Summary(
                Totals.of(db, question),
                billedUntil
                        .flatMap(known -> CostQuestions.view(book, "billed"))
                        .map(view -> Totals.of(db, Question.of(view, question.window(), "")))
                        .orElse(List.of()),
                billedUntil,
                isWhole ? Budget.exceeded(db, book, question.window(), question.zone()) : List.of(),
                running(db, book, question),
                question.view().caveats().apply(db, question),
                Completeness.of(CoverageLog.all(db), question));
    }

    public static boolean isWholeEstimate(Question question) {
        return question.view().name().equals(CostView.NAME_OF_VIEW)
                && question.filter().terms().isEmpty();
    }

    /** Usage does not tell what still runs, but the timeline of runs does. */
    private static Optional<Lead> running(Db db, Book book, Question question) {
        if (!question.view().name().equals(CostView.NAME_OF_VIEW)) {
            return Optional.empty();
        }
        return book.has(Platform.BIGQUERY)
                ? Lead.stillRunning(db, question)
                : isWholeEstimate(question) ? Leads.runningRuns(db, book, "") : Optional.empty();
    }
}
