package inquest.question;

import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.text.Formats;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reasons why a comparison may mislead. */
record Doubts(Db db, Question question, Field metric, Baseline baseline) {
    private static final String WHY_UNPRICED = "why_unpriced";

    /** Counts the rows that add nothing to a cost, since theirs is unknown. */
    Shifts unpriced() {
        return !metric.name().equals("cost") || !question.view().has(WHY_UNPRICED)
                ? Shifts.NONE
                : Shifts.of(
                        db,
                        question.narrowedBy(WHY_UNPRICED + ":*"),
                        Question.COUNT,
                        baseline,
                        Stream.of(WHY_UNPRICED, "user")
                                .filter(question.view()::has)
                                .map(question::field)
                                .toList(),
                        false);
    }

    List<String> about(Shift total, Optional<Shift> best, Shifts unpriced) {
        return Stream.of(
                        ofMissingRows(total),
                        best.flatMap(this::ofRoutine),
                        ofUnpriced(unpriced),
                        ofYouth().filter(young -> !total.isLevel()))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> ofMissingRows(Shift total) {
        List<TimeWindow> gaps = baseline.incomplete();
        return total.change() >= 0
                        || Baseline.lengthOf(gaps).toMillis()
                                <= Ranking.NOISE * baseline.window().length().toMillis()
                ? Optional.empty()
                : Optional.of("Rows may be missing from "
                        + Formats.window(Baseline.hullOf(gaps), question.zone())
                        + ", which would look like a fall.");
    }

    /** Against a mean of whole days, a nightly job is a rise every night, and can outweigh the true culprit. */
    private Optional<String> ofRoutine(Shift best) {
        Baseline sameHours = baseline.as(Baseline.Kind.SAME_HOURS);
        if (baseline.kind() == Baseline.Kind.SAME_HOURS
                || baseline.window().length().toHours() > 20
                || best.isNew()
                || sameHours.obstacle().isPresent()) {
            return Optional.empty();
        }
        Shift daily = Shifts.of(
                        db,
                        question.narrowedBy(best.filter()),
                        metric,
                        sameHours,
                        List.of(question.field(best.dimension())),
                        false)
                .total();
        return Optional.of("Most of that is usual for " + best.inSentence()
                        + " at this time of day. Compare with the same hours to see what is not.")
                .filter(sentence -> daily.change() / best.change() < 0.5);
    }

    private Optional<String> ofUnpriced(Shifts unpriced) {
        Shift total = unpriced.total();
        if (Math.abs(total.change()) < 1 || !total.movedByOver(0.5)) {
            return Optional.empty();
        }
        String mostly = unpriced.values().stream()
                .filter(shift -> shift.shareOf(total) > 0.5)
                .map(shift ->
                        shift.dimension().equals(WHY_UNPRICED) ? shift.value() : shift.label() + " " + shift.value())
                .collect(Collectors.joining("; "));
        return Optional.of("Not counted, since their cost is unknown: "
                + Formats.count(total.rowsAfter(), question.view().noun()) + ", against a usual "
                + Formats.brief(total.before().doubleValue())
                + (mostly.isEmpty() ? "." : " (mostly: " + mostly + ")."));
    }

    private Optional<String> ofYouth() {
        Duration stored = baseline.kind() == Baseline.Kind.MONTH
                ? baseline.length()
                : baseline.hull().length();
        return Optional.of("Under a week is stored before this window, so what runs daily or weekly may look new.")
                .filter(sentence -> baseline.kind() != Baseline.Kind.PREVIOUS && stored.toDays() < 7);
    }
}
