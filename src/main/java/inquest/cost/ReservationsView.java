package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.TIME;

import inquest.model.Coverage;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;

/** The capacity of BigQuery's reservations, which is what their invoice is for, and how much of it jobs used. */
final class ReservationsView {
    private static final String GAP = """
            CASE WHEN ticks IS NOT NULL THEN NULL WHEN capacity_ms IS NULL THEN 'slots not reported'
                ELSE coalesce('no price set for slots.' || lower(edition), 'no edition') END""";

    private ReservationsView() {}

    static View of(Book book) {
        Field cost = Field.ofTicks("cost", "Estimated cost", "ticks", SHOWN, SUMMED);
        Field baseline = Field.of("baseline_slots", "Baseline slots", AMOUNT, SHOWN);
        Field autoscaled = Field.of("autoscaled_slots", "Autoscaled slots", AMOUNT, SHOWN);
        Field used = Field.of("used_slots", "Slots used", AMOUNT, SHOWN);
        Field share = Field.of("utilisation", "Share used", RATIO, SHOWN);
        Field capacity = Field.of("capacity_ms", "Slot time held", DURATION, SUMMED);
        return View.named("reservations", "reservation minute", Topic.RESERVATIONS, Topic.SLOTS)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/reservations.sql"),
                                Rates.of(book.prices()),
                                SlotViews.rows(window),
                                SlotViews.knownMinutes(window)),
                        "time")
                .key("time", "reservation")
                .sortedBy("-time", "-cost")
                .measures(
                        baseline.computedAs(mean("baseline_seconds")),
                        autoscaled.computedAs(mean("autoscaled_seconds")),
                        used.computedAs(mean("used_ms") + " / 1000"),
                        share.computedAs("sum(used_ms) / nullif(sum(capacity_ms) FILTER (used_ms IS NOT NULL), 0)"),
                        Field.of("unpriced", "Unpriced", COUNT).computedAs("count(*) - count(ticks)"))
                .metrics(cost.summed(), capacity.summed())
                .caveats((db, question) -> caveats(db, book, question))
                .build(
                        Field.of("time", "Time", TIME, SHOWN),
                        Field.of("reservation", "Reservation", NAME, SHOWN, DIMENSION),
                        Field.of("edition", "Edition", NAME, SHOWN, DIMENSION),
                        Field.of("why_unpriced", "Why unpriced", NAME).computedAs(GAP),
                        Field.of("project", "Admin project", NAME, DIMENSION),
                        baseline.computedAs("baseline_seconds / 60"),
                        autoscaled.computedAs("autoscaled_seconds / 60"),
                        used.computedAs("used_ms / 60000"),
                        share.computedAs("used_ms / nullif(capacity_ms, 0)"),
                        cost,
                        capacity,
                        Field.of("used_ms", "Slot time used", DURATION, SUMMED));
    }

    /** A second's mean, over the minutes in which it is known. */
    private static String mean(String perMinute) {
        return "sum(%1$s) / 60 / count(DISTINCT time) FILTER (%1$s IS NOT NULL)".formatted(perMinute);
    }

    private static List<String> caveats(Db db, Book book, Question question) {
        Sql any = Sql.compose("FROM reservation_use WHERE {} LIMIT 1", Sql.within("time", question.window()));
        if (db.rows(any).isEmpty()) {
            boolean wasRead = CoverageLog.all(db).stream()
                    .anyMatch(span -> span.topic() == Topic.RESERVATIONS && span.state() != Coverage.State.MISSING);
            return wasRead ? List.of("No reservation seen in this window. Jobs on demand need none.") : List.of();
        }
        return List.of("An estimate for capacity at " + book.prices().inSentence()
                + ", without commitments. It pays for the slot time in the jobs' estimate, so never add the two."
                + " Use counts only the projects whose slot use is stored.");
    }
}
