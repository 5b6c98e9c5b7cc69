package inquest.cost;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.Db;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Each day's estimate beside that of the whole stored days before it. */
public final class Spikes {
    public static final int LEAST_DAYS = 3;
    private static final int BASELINE_DAYS = 28;

    /**
     * A day that has enough days before it.
     *
     * @param usual what a usual day costs: the median, or more if the same weekday cost more in both weeks before
     * @param usualSoFar the same up to the hour that this day is stored to; {@code usual} for a whole day
     */
    public record Day(
            String date,
            TimeWindow window,
            BigDecimal cost,
            boolean isWhole,
            BigDecimal usual,
            BigDecimal usualSoFar) {}

    private Spikes() {}

    /** Of the days that the window touches, oldest first. */
    public static List<Day> of(Db db, Book book, TimeWindow window, ZoneId zone) {
        TimeWindow read = window.widened(Duration.ofDays(BASELINE_DAYS), Duration.ZERO);
        View view = CostQuestions.view(book, SpendViews.DAYS).orElseThrow();
        List<Row> days = db.rows(
                Selection.of(Question.of(view, read, "cost:*").sortedBy("day").inZone(zone))
                        .sql());
        List<Day> compared = new ArrayList<>();
        for (Row day : days) {
            TimeWindow span = spanOf(day);
            List<Row> earlier = days.stream()
                    .filter(other -> other.isTrue("whole")
                            && daysBetween(other, day) > 0
                            && daysBetween(other, day) <= BASELINE_DAYS)
                    .toList();
            if (span.overlaps(window) && earlier.size() >= LEAST_DAYS) {
                BigDecimal usual = usual(day, earlier, Spikes::cost);
                boolean isUnderWay = !day.isTrue("whole") && day.equals(days.get(days.size() - 1));
                compared.add(new Day(
                        day.text("day").orElseThrow(),
                        span,
                        cost(day),
                        day.isTrue("whole"),
                        usual,
                        isUnderWay ? usualSoFar(db, book, day, earlier, zone) : usual));
            }
        }
        return compared;
    }

    private static BigDecimal usual(Row day, List<Row> earlier, Function<Row, BigDecimal> amount) {
        List<BigDecimal> sorted = earlier.stream().map(amount).sorted().toList();
        List<BigDecimal> weekdays = earlier.stream()
                .filter(other -> daysBetween(other, day) == 7 || daysBetween(other, day) == 14)
                .map(amount)
                .toList();
        BigDecimal median = sorted.get(sorted.size() / 2);
        return weekdays.size() == 2 ? median.max(Collections.min(weekdays)) : median;
    }

    private static BigDecimal usualSoFar(Db db, Book book, Row day, List<Row> earlier, ZoneId zone) {
        Question hours = Question.of(
                        CostView.of(book),
                        new TimeWindow(
                                spanOf(earlier.get(0)).from(), spanOf(day).to()),
                        "")
                .inZone(zone)
                .groupedBy(List.of("hour"));
        // An hour is named by its date and then its time, so names sort as times do.
        NavigableMap<String, BigDecimal> spent = new TreeMap<>();
        Pages.read(db, hours, List.of(), 0, (BASELINE_DAYS + 1) * 25)
                .forEach(row -> spent.put(
                        row.text("hour").orElseThrow(), row.get("cost") == null ? BigDecimal.ZERO : cost(row)));
        String date = day.text("day").orElseThrow();
        String reached = spent.isEmpty() || !spent.lastKey().startsWith(date)
                ? "~"
                : spent.lastKey().substring(date.length());
        return usual(day, earlier, other -> {
            String start = other.text("day").orElseThrow();
            return spent.subMap(start, start + reached + "~").values().stream()
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        });
    }

    private static long daysBetween(Row earlier, Row later) {
        return ChronoUnit.DAYS.between(
                LocalDate.parse(earlier.text("day").orElseThrow()),
                LocalDate.parse(later.text("day").orElseThrow()));
    }

    private static TimeWindow spanOf(Row day) {
        return new TimeWindow(
                day.time("start_time").orElseThrow(), day.time("end_time").orElseThrow());
    }

    private static BigDecimal cost(Row row) {
        return new BigDecimal(row.text("cost").orElseThrow());
    }
}
