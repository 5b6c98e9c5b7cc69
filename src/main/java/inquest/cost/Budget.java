package inquest.cost;

import inquest.model.TimeWindow;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.Db;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;

/** The days on which the estimate went over a source's daily budget. */
public final class Budget {
    /** A day, as the zone has it, with all of its stored cost. */
    public record Day(String date, TimeWindow window, BigDecimal cost, BigDecimal excess, boolean isWhole) {}

    private Budget() {}

    /** Of the days that the window touches, the newest first. None if no budget is set. */
    public static List<Day> exceeded(Db db, Book book, TimeWindow window, ZoneId zone) {
        if (book.prices().budget().isEmpty()) {
            return List.of();
        }
        View days = CostQuestions.view(book, SpendViews.DAYS).orElseThrow();
        return db
                .rows(Selection.of(Question.of(days, window, "over_budget:*").inZone(zone))
                        .sql())
                .stream()
                .map(row -> new Day(
                        row.text("day").orElseThrow(),
                        new TimeWindow(
                                row.time("start_time").orElseThrow(),
                                row.time("end_time").orElseThrow()),
                        new BigDecimal(row.text("cost").orElseThrow()),
                        new BigDecimal(row.text("over_budget").orElseThrow()),
                        row.isTrue("whole")))
                .toList();
    }
}
