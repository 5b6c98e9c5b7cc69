package inquest.question;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses, of all values that moved, those that explain the total's change. */
final class Ranking {
    static final double NEARLY_ALL = 0.8;

    /** Amounts that differ by up to this part are alike. */
    static final double NOISE = 0.05;

    private static final int MOST = 20;
    private static final int MOST_CULPRITS = 3;
    private static final double SMALLEST_SHARE = 0.05;
    private static final double SMALLEST_SCORE = 0.02;
    private static final double SMALLEST_CULPRIT = 0.2;

    private Ranking() {}

    /** The best explanation first. */
    static List<Shift> of(Shifts shifts) {
        Shift total = shifts.total();
        List<Shift> left = shifts.values().stream()
                .filter(shift -> shift.shareOf(total) >= SMALLEST_SHARE && shift.scoreAgainst(total) >= SMALLEST_SCORE)
                // Something always moves a little. In a level total, only a value that alone makes the change counts.
                .filter(shift -> !total.isLevel()
                        || (Math.abs(shift.shareOf(total) - 1) <= 1 - NEARLY_ALL && shift.movedByOver(0.25)))
                .collect(Collectors.toCollection(ArrayList::new));
        double steadiest = left.stream()
                .mapToDouble(shift -> shift.steadiness(total))
                .max()
                .orElse(0);
        left.removeIf(shift -> shift.steadiness(total) < steadiest / 2);
        // What is usually nearly everything, such as the main project, is named only if nothing smaller will do.
        if (left.stream()
                .anyMatch(shift -> shift.usualPartOf(total) < NEARLY_ALL && shift.shareOf(total) >= NEARLY_ALL)) {
            left.removeIf(shift -> shift.usualPartOf(total) >= NEARLY_ALL);
        }
        ToDoubleFunction<Shift> score =
                shift -> shift.scoreAgainst(total) * Math.min(1, shift.steadiness(total) / steadiest / NEARLY_ALL);
        List<Shift> ranked = new ArrayList<>();
        while (!left.isEmpty() && ranked.size() < MOST) {
            Shift next = best(left, score).orElseThrow();
            left.remove(next);
            ranked.add(next);
        }
        return Stream.concat(narrowerFew(shifts, ranked).stream(), ranked.stream())
                .distinct()
                .toList();
    }

    /** A value and, if it leaves much unexplained, the next of its dimension. */
    static List<Shift> withPeers(Shift first, List<Shift> ranked, Shift total) {
        return Stream.concat(
                        Stream.of(first),
                        ranked.stream()
                                .filter(other -> first.shareOf(total) < NEARLY_ALL
                                        && other.dimension().equals(first.dimension())
                                        && other.shareOf(total) >= SMALLEST_CULPRIT))
                .distinct()
                .limit(MOST_CULPRITS)
                .toList();
    }

    /** A value that at least doubled, by a good part of the total, while the total stayed level or fell. */
    static Optional<Shift> hiddenRise(Shifts shifts) {
        Shift total = shifts.total();
        return best(
                shifts.values().stream()
                        .filter(shift -> (total.isLevel() || total.change() < 0)
                                && !shift.isTag()
                                && shift.change() > 2 * NOISE * total.before().doubleValue()
                                && shift.movedByOver(1))
                        .toList(),
                Shift::change);
    }

    /** Two or three culprits that together make the change say more than something broad that they share. */
    private static List<Shift> narrowerFew(Shifts shifts, List<Shift> ranked) {
        Shift total = shifts.total();
        double broad = ranked.isEmpty() ? 0 : ranked.get(0).usualPartOf(total);
        return shifts.values().stream()
                .filter(first ->
                        broad > 2 * NOISE && first.shareOf(total) >= SMALLEST_CULPRIT && ranked.contains(first))
                .map(first -> withPeers(first, ranked, total))
                .filter(few -> few.size() > 1
                        && sum(few, shift -> shift.shareOf(total)) >= NEARLY_ALL
                        && sum(few, shift -> shift.usualPartOf(total)) < broad / 2)
                .findFirst()
                .orElse(List.of());
    }

    /** Of near ties, the earliest dimension wins. */
    private static Optional<Shift> best(List<Shift> shifts, ToDoubleFunction<Shift> score) {
        return shifts.stream()
                .max(Comparator.comparingDouble(score))
                .flatMap(top -> shifts.stream()
                        .filter(shift -> score.applyAsDouble(shift) >= score.applyAsDouble(top) * (1 - NOISE))
                        .findFirst());
    }

    static double sum(List<Shift> shifts, ToDoubleFunction<Shift> amount) {
        return shifts.stream().mapToDouble(amount).sum();
    }
}
