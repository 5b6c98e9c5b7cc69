package inquest.cost;

import static inquest.cost.SavedQuestion.Section.FAILURES;
import static inquest.cost.SavedQuestion.Section.SPEND;
import static inquest.model.Platform.BIGQUERY;
import static inquest.model.Platform.DATABRICKS;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Trait.UNIT;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.MONEY;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.LocalTimes;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The usual breakdowns of the estimate, its trend from day to day, and its chargeback by tag. */
final class SpendViews {
    static final String DAYS = "days";

    static final List<SavedQuestion> QUESTIONS = List.of(
            breakdown("product", "By product", DATABRICKS),
            breakdown("job", "By job", DATABRICKS),
            breakdown("warehouse", "By warehouse", DATABRICKS),
            breakdown("cluster", "By cluster", DATABRICKS),
            breakdown("pipeline", "By pipeline", DATABRICKS),
            breakdown("user", "By user"),
            breakdown("project", "By project", BIGQUERY),
            breakdown("workspace", "By workspace", DATABRICKS),
            breakdown("table", "By table", BIGQUERY),
            breakdown("fingerprint", "By kind of statement", BIGQUERY),
            breakdown("sku", "By SKU"),
            SavedQuestion.of("cost-by-tag", "By tag or label", SPEND, "tags")
                    .by("key,value")
                    .sortedBy("key")
                    .showing("cost,records,unpriced"),
            SavedQuestion.of("cost-trend", "Trend and budget", SPEND, DAYS).overAMonth(),
            SavedQuestion.of("daily-spend", "Estimate beside the bill", SPEND, DAYS, BIGQUERY)
                    .showing("day,whole,cost,unpriced,billed_compute,billed_storage,billed_other,billed_whole")
                    .overAMonth(),
            SavedQuestion.of("failure-trend", "Failure rate day by day", FAILURES, DAYS, BIGQUERY)
                    .showing("day,whole,records,failures,failure_rate,failure_rate_7,failed_cost")
                    .overAMonth());

    private static final int BASELINE_DAYS = 30;

    private SpendViews() {}

    static List<View> of(Book book) {
        return List.of(days(book), tags(book));
    }

    private static SavedQuestion breakdown(String dimension, String title, Platform... platforms) {
        return SavedQuestion.of("cost-by-" + dimension, title, SPEND, CostView.NAME_OF_VIEW, platforms)
                .by(dimension);
    }

    private static View days(Book book) {
        return View.named(DAYS, "day", book.topics())
                .from((window, zone) -> daysOf(book, window, zone), "")
                .key("day")
                .sortedBy("-day", "-cost")
                .caveats((db, question) -> Stream.concat(
                                Basis.of(db, book, question).stream(),
                                Stream.of("Each day that the window touches counts in full. Means are over the whole"
                                        + " stored days among the 7 or 30 before. Billed amounts are net of credits, and"
                                        + " are never added to the estimate."))
                        .toList())
                .build(
                        Field.of("day", "Day", NAME, SHOWN).computedAs("strftime(day, '%Y-%m-%d')"),
                        Field.of("whole", "Whole day stored", BOOL, SHOWN),
                        CostView.COST,
                        Field.of("unpriced", "Unpriced", COUNT, SHOWN, SUMMED),
                        Field.ofTicks("mean_7", "7-day mean", "mean_7", SHOWN),
                        Field.ofTicks("mean_30", "30-day mean", "mean_30", SHOWN),
                        Field.ofTicks("week_before", "A week before", "week_before", SHOWN),
                        Field.of("against_mean", "Against 7-day mean", RATIO, SHOWN)
                                .computedAs(
                                        "CASE WHEN whole OR ticks > mean_7 THEN (ticks - mean_7) / nullif(mean_7, 0) END"),
                        Field.of("over_budget", "Over budget by", MONEY, SHOWN)
                                .computedAs(book.prices()
                                        .budget()
                                        .map(budget -> "CASE WHEN money(ticks) > %1$s THEN money(ticks) - %1$s END"
                                                .formatted(budget.toPlainString()))
                                        .orElse("NULL::DECIMAL(38, 18)")),
                        Field.of("records", "Jobs or records", COUNT, SUMMED),
                        Field.of("failures", "Failed", COUNT, SUMMED),
                        Field.of("failure_rate", "Failure rate", RATIO).computedAs("failures / nullif(finished, 0)"),
                        Field.of("failure_rate_7", "Over 7 days", RATIO),
                        Field.ofTicks("failed_cost", "Cost of failed", "failed_ticks", SUMMED),
                        Field.of("billed_compute", "Billed compute", MONEY),
                        Field.of("billed_storage", "Billed storage", MONEY),
                        Field.of("billed_other", "Billed other", MONEY),
                        Field.of("billed_whole", "Whole bill stored", BOOL),
                        Field.of("billed_currency", "Billed in", NAME),
                        book.currencyField(),
                        Field.of("start_time", "Starts", TIME),
                        Field.of("end_time", "Ends", TIME));
    }

    private static Sql daysOf(Book book, TimeWindow window, ZoneId zone) {
        Instant from = window.from().atZone(zone).truncatedTo(ChronoUnit.DAYS).toInstant();
        TimeWindow read = new TimeWindow(
                window.hasStart() ? from.minus(BASELINE_DAYS + 1, ChronoUnit.DAYS) : window.from(),
                window.hasEnd() ? window.to().plus(2, ChronoUnit.DAYS) : window.to());
        String day = "date_trunc('day', " + LocalTimes.of("time", zone, read) + ")::TIMESTAMP";
        return Sql.compose(
                Resources.text("sql/cost/days.sql"),
                day,
                CostView.records(book),
                Sql.within("time", read),
                day,
                BilledView.KIND,
                Sql.within("time", read),
                Stream.of(book.topics()).map(topic -> Sql.literal(topic.name())).collect(Collectors.joining(", ")),
                LocalTimes.toUtc("day", zone),
                LocalTimes.toUtc("day + INTERVAL 1 DAY", zone),
                Sql.of("end_time > ? AND start_time < ?", window.from(), window.to()));
    }

    private static View tags(Book book) {
        return View.named("tags", "tag value", book.topics())
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/tags.sql"),
                                CostView.records(book),
                                Sql.within("time", window)),
                        "")
                .key("key", "value")
                .sortedBy("-cost", "-cost")
                .measures(book.currencyField())
                .caveats((db, question) -> Stream.concat(
                                Basis.of(db, book, question).stream(),
                                Stream.of(
                                        "The values of each key add up to the total, so keys must not be added to"
                                                + " one another. Keys with over 200 values are left out; group the estimate by them instead."))
                        .toList())
                .build(
                        Field.of("key", "Key", NAME, SHOWN, DIMENSION, UNIT),
                        Field.of("value", "Value", TEXT, SHOWN, DIMENSION),
                        CostView.COST,
                        Field.of("records", "Jobs or records", COUNT, SHOWN, SUMMED),
                        Field.of("unpriced", "Unpriced", COUNT, SHOWN, SUMMED),
                        book.currencyField());
    }
}
