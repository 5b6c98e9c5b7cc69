package inquest.question;

import static inquest.question.Ranking.NEARLY_ALL;

import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What explains a window against its baseline.
 *
 * @param ranked single values, the best explanation first
 * @param detail within the best explanation, a value of another dimension that holds nearly all of its change
 * @param hiddenRise a value that rose although the total did not
 * @param obstacle why nothing could be compared
 * @param doubts why the comparison may mislead
 * @param examples some SQL for each fingerprint among them
 */
public record Changes(
        Question question,
        Field metric,
        Baseline baseline,
        Shift total,
        List<Shift> ranked,
        Optional<Shift> detail,
        Optional<Shift> hiddenRise,
        Optional<String> obstacle,
        List<String> doubts,
        Map<String, String> examples,
        String currency) {

    public static Changes of(Db db, Question asked, Field metric, Baseline baseline) {
        Question question = inOneUnit(db, asked.over(baseline.window()));
        View view = question.view();
        List<Field> dimensions = view.with(Field.Trait.DIMENSION).stream()
                // That failures are failed explains nothing.
                .filter(field -> !field.is(Field.Trait.ONE_OFF) && !metric.sql().contains(field.name() + " = '"))
                .toList();
        Optional<String> obstacle = baseline.obstacle()
                .or(() -> Optional.of("This view has no dimension to compare.").filter(text -> dimensions.isEmpty()));
        if (obstacle.isPresent()) {
            return impossible(question, metric, baseline, obstacle.get());
        }
        Shifts shifts = Shifts.of(db, question, metric, baseline, dimensions, view.has("tags"));
        Shift total = shifts.total();
        Doubts doubts = new Doubts(db, question, metric, baseline);
        Shifts unpriced = doubts.unpriced();
        if (total.rowsAfter() > 0 && total.rowsAfter() == unpriced.total().rowsAfter()) {
            return impossible(question, metric, baseline, "Nothing in this window is priced, so its cost is unknown.");
        }
        if (total.rowsBefore() > 0 && total.rowsBefore() == unpriced.total().rowsBefore()) {
            return impossible(
                    question, metric, baseline, "Nothing before this window is priced, so what is usual is unknown.");
        }
        List<Shift> ranked = Ranking.of(shifts);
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
                total,
                ranked,
                detail,
                Ranking.hiddenRise(shifts),
                Optional.empty(),
                doubts.about(total, ranked.stream().findFirst(), unpriced),
                // What rose is in the window, or began shortly before it. What fell may be only in the baseline.
                examples(
                        db,
                        fingerprints,
                        total.change() > 0 ? baseline.window().from().minus(Duration.ofDays(1)) : Instant.EPOCH),
                currency(db, question));
    }

    /** The terms that keep the rows of the best explanation, if there is one. */
    public Optional<String> culprit() {
        return ranked.stream()
                .findFirst()
                .map(best ->
                        best.filter() + detail.map(more -> " " + more.filter()).orElse(""));
    }

    /** The rows to follow up after a rise: the culprit's, or all if none stands out, as with a single warehouse. */
    public Optional<Question> suspects() {
        return culprit()
                .map(question::narrowedBy)
                .or(() -> Optional.of(question).filter(all -> !total.isLevel()))
                .filter(rows -> total.change() > 0);
    }

    public Optional<String> exampleOf(Shift shift) {
        return Optional.ofNullable(shift.dimension().equals("fingerprint") ? examples.get(shift.value()) : null);
    }

    public String format(BigDecimal amount) {
        return metric.format(amount, currency, question.zone());
    }

    private static Changes impossible(Question question, Field metric, Baseline baseline, String why) {
        return new Changes(
                question,
                metric,
                baseline,
                Shifts.NONE.total(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(why),
                List.of(),
                Map.of(),
                Formats.DOLLARS);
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
