package inquest.question;

import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What explains a window against its baseline.
 *
 * @param ranked single values, the best explanation first
 * @param detail within the best explanation, a value of another dimension that holds nearly all of its change
 * @param examples some SQL for each fingerprint among them
 */
public record Changes(
        Question question,
        Field metric,
        Baseline baseline,
        Shift total,
        List<Shift> ranked,
        Optional<Shift> detail,
        Map<String, String> examples,
        String currency) {

    private static final int MOST = 20;
    private static final double SMALLEST_SHARE = 0.05;
    private static final double SMALLEST_SCORE = 0.02;
    private static final double NEARLY_ALL = 0.8;

    /** Up to this part of the usual amount, a change is called none. */
    private static final double NOISE = 0.05;

    public static Changes of(Db db, Question asked, Field metric, Baseline baseline) {
        Question whole = asked.over(baseline.window());
        Question question = inOneUnit(db, whole);
        View view = question.view();
        List<Field> dimensions = view.with(Field.Trait.DIMENSION).stream()
                // That failures are failed explains nothing.
                .filter(field -> !field.is(Field.Trait.ONE_OFF) && !metric.sql().contains(field.name() + " = '"))
                .toList();
        Shifts shifts = baseline.isEmpty() || dimensions.isEmpty()
                ? Shifts.NONE
                : Shifts.of(db, question, metric, baseline, dimensions, view.has("tags"));
        List<Shift> ranked = rank(shifts);
        Optional<Shift> detail = ranked.stream()
                .findFirst()
                .flatMap(best -> detail(db, question.narrowedBy(best.filter()), metric, baseline, shifts, best));
        List<String> fingerprints = Stream.concat(detail.stream(), ranked.stream())
                .filter(shift -> shift.dimension().equals("fingerprint"))
                .map(Shift::value)
                .distinct()
                .toList();
        return new Changes(
                question,
                metric,
                baseline,
                shifts.total(),
                ranked,
                detail,
                // What rose is in the window, or began shortly before it. What fell may be only in the baseline.
                examples(
                        db,
                        fingerprints,
                        shifts.total().change() > 0
                                ? baseline.window().from().minus(Duration.ofDays(1))
                                : Instant.EPOCH),
                currency(db, question));
    }

    /** The terms that keep the rows of the best explanation, if there is one. */
    public Optional<String> culprit() {
        return ranked.stream()
                .findFirst()
                .map(best ->
                        best.filter() + detail.map(more -> " " + more.filter()).orElse(""));
    }

    /** Such as "Estimated cost rose by $150.00, from a usual $11.00 to $161.00." */
    public String summary() {
        if (baseline.window().isEmpty()) {
            return "This window is in the future, or too short to hold a record.";
        }
        if (baseline.isEmpty()) {
            return "Nothing is stored before this window, so there is nothing to compare it with.";
        }
        String amounts = "a usual " + format(total.before()) + " to " + format(total.after()) + ".";
        if (Math.abs(total.change()) <= NOISE * Math.abs(total.before().doubleValue())) {
            return metric.label() + " hardly changed: from " + amounts;
        }
        return metric.label() + (total.change() > 0 ? " rose by " : " fell by ")
                + format(total.after().subtract(total.before()).abs()) + ", from " + amounts;
    }

    /** Such as "user X, new fingerprint Y: 92% of the rise". Empty if nothing changed. */
    public Optional<String> verdict() {
        if (total.change() == 0) {
            return Optional.empty();
        }
        return Optional.of(ranked.stream()
                .findFirst()
                .map(best -> best.inSentence()
                        + detail.map(more -> ", " + more.inSentence()).orElse("") + ": "
                        + shareOf(detail.orElse(best)) + " of the " + direction())
                .map(Formats::upperFirst)
                .orElse("No single value stands out: the " + direction() + " is spread over many."));
    }

    /** It is over 100% where other values moved the other way, which is not worth telling if by very little. */
    public String shareOf(Shift shift) {
        double share = shift.shareOf(total);
        return Formats.percent(share > 1 + NOISE ? share : Math.min(1, share));
    }

    public Optional<String> exampleOf(Shift shift) {
        return Optional.ofNullable(shift.dimension().equals("fingerprint") ? examples.get(shift.value()) : null);
    }

    public String format(BigDecimal amount) {
        return metric.format(amount, currency, question.zone());
    }

    /** What was compared with what. */
    public List<String> method() {
        List<String> sentences = new ArrayList<>();
        if (!baseline.isEmpty()) {
            sentences.add("Compares " + Formats.window(baseline.window(), question.zone()) + " with "
                    + baseline.describe(question.zone()) + ", scaled to the same length.");
            if (baseline.kind() != Baseline.Kind.PREVIOUS
                    && baseline.hull().length().toDays() < 7) {
                sentences.add("Under a week is stored before it, so what runs daily or weekly may look new.");
            }
        }
        return sentences;
    }

    private String direction() {
        return total.change() > 0 ? "rise" : "fall";
    }

    private static List<Shift> rank(Shifts shifts) {
        Shift total = shifts.total();
        List<Shift> left = shifts.values().stream()
                .filter(shift -> shift.shareOf(total) >= SMALLEST_SHARE && shift.scoreAgainst(total) >= SMALLEST_SCORE)
                .collect(Collectors.toCollection(ArrayList::new));
        double steadiest = left.stream()
                .mapToDouble(shift -> shift.steadiness(total))
                .max()
                .orElse(0);
        left.removeIf(shift -> shift.steadiness(total) < steadiest / 2);
        // What is usually nearly everything, such as the status "succeeded", is named only if nothing smaller will do.
        if (left.stream()
                .anyMatch(shift -> shift.usualPartOf(total) < NEARLY_ALL && shift.shareOf(total) >= NEARLY_ALL)) {
            left.removeIf(shift -> shift.usualPartOf(total) >= NEARLY_ALL);
        }
        ToDoubleFunction<Shift> score =
                shift -> shift.scoreAgainst(total) * Math.min(1, shift.steadiness(total) / steadiest / NEARLY_ALL);
        List<Shift> ranked = new ArrayList<>();
        while (!left.isEmpty() && ranked.size() < MOST) {
            // Of near ties, the earliest dimension wins.
            double best = left.stream().mapToDouble(score).max().orElseThrow();
            Shift next = left.stream()
                    .filter(shift -> score.applyAsDouble(shift) >= best * (1 - NOISE))
                    .findFirst()
                    .orElseThrow();
            left.remove(next);
            ranked.add(next);
        }
        return ranked;
    }

    private static Optional<Shift> detail(
            Db db, Question within, Field metric, Baseline baseline, Shifts all, Shift best) {
        // A value that is commonly half of everything, such as the main project, adds nothing.
        Map<String, Shift> candidates = all.values().stream()
                .filter(other -> within.view().has(other.dimension())
                        && !other.dimension().equals(best.dimension()))
                .filter(other -> other.change() / best.change() >= NEARLY_ALL && other.usualPartOf(all.total()) < 0.5)
                .filter(other -> other.scoreAgainst(all.total()) > 0)
                .collect(Collectors.toMap(Shift::filter, other -> other, (first, second) -> first, LinkedHashMap::new));
        List<Field> dimensions = candidates.values().stream()
                .map(other -> within.field(other.dimension()))
                .distinct()
                .toList();
        if (dimensions.isEmpty()) {
            return Optional.empty();
        }
        return Shifts.of(db, within, metric, baseline, dimensions, false).values().stream()
                .filter(joint -> candidates.containsKey(joint.filter()) && joint.change() / best.change() >= NEARLY_ALL)
                // It is new only if nobody had it before.
                .map(joint -> joint.withRowsBefore(
                        Objects.requireNonNull(candidates.get(joint.filter())).rowsBefore()))
                .findFirst();
    }

    /** Amounts in different units are never added, so only the commonest unit is compared. */
    private static Question inOneUnit(Db db, Question question) {
        List<Field> units = question.view().with(Field.Trait.UNIT);
        if (units.isEmpty()) {
            return question;
        }
        Question byUnit =
                question.groupedBy(units.stream().map(Field::name).toList()).sortedBy("-count");
        return db.rows(Selection.of(byUnit).slice(0, 1).sql()).stream()
                .findFirst()
                .map(row -> question.narrowedBy(units.stream()
                        .map(unit -> Filter.term(unit.name(), row.get(unit.name())))
                        .collect(Collectors.joining(" "))))
                .orElse(question);
    }

    private static String currency(Db db, Question question) {
        return !question.view().has(Field.CURRENCY)
                ? Formats.DOLLARS
                : db
                        .rows(Sql.compose(
                                "SELECT {} AS currency FROM {} WHERE {} LIMIT 1",
                                question.field(Field.CURRENCY).sql(),
                                question.from(),
                                question.where()))
                        .stream()
                        .flatMap(row -> row.text("currency").stream())
                        .findFirst()
                        .orElse(Formats.DOLLARS);
    }

    private static Map<String, String> examples(Db db, List<String> fingerprints, Instant since) {
        if (fingerprints.isEmpty()) {
            return Map.of();
        }
        return db
                .rows(Sql.join(
                        " UNION ALL ",
                        fingerprints.stream()
                                .map(fingerprint -> Sql.of(
                                        "(SELECT fingerprint, preview FROM statements WHERE fingerprint = ? AND preview IS NOT NULL AND start_time >= ? LIMIT 1)",
                                        fingerprint,
                                        since))
                                .toList()))
                .stream()
                .collect(Collectors.toMap(
                        row -> row.text("fingerprint").orElseThrow(),
                        row -> row.text("preview").orElseThrow()));
    }
}
