package inquest.question;

import static inquest.question.Ranking.NOISE;

import inquest.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What changed, in sentences. */
public record Verdict(Changes changes) {
    /** Such as "Estimated cost rose by $150.00, from a usual $11.00 to $161.00." */
    public String summary() {
        Shift total = changes.total();
        String amounts =
                "from a usual " + changes.format(total.before()) + " to " + changes.format(total.after()) + ".";
        return changes.obstacle()
                .orElse(changes.metric().label()
                        + (total.isLevel() ? " hardly changed: " : " " + move(total) + ", ")
                        + amounts);
    }

    /** Such as "User X, new fingerprint Y: 92% of the rise". Empty if there is nothing to explain. */
    public Optional<String> explanation() {
        Shift total = changes.total();
        String direction = total.change() > 0 ? "rise" : "fall";
        if (changes.ranked().isEmpty()) {
            return Optional.of("No single value stands out: all of them moved alike, or many moved a little.")
                    .filter(sentence -> !total.isLevel());
        }
        Shift best = changes.ranked().get(0);
        Shift named = changes.detail().orElse(best);
        String names = best.inSentence()
                + changes.detail().map(more -> ", " + more.inSentence()).orElse("");
        List<Shift> culprits = Ranking.withPeers(best, changes.ranked(), total);
        if (Ranking.sum(culprits, shift -> shift.shareOf(total)) < 0.5) {
            return Optional.of(
                    "No single value explains most of the " + direction + ". " + shareOf(named) + " is " + names);
        }
        return Optional.of(Formats.upperFirst(names)
                + (named.shareOf(total) > 1.25
                        ? ": " + move(named) + ", while others moved the other way"
                        : ": " + shareOf(named) + " of the " + direction)
                + culprits.stream()
                        .skip(1)
                        .map(peer -> "; " + peer.inSentence() + ": " + shareOf(peer))
                        .collect(Collectors.joining()));
    }

    public Optional<String> hiddenRise() {
        return changes.hiddenRise()
                .map(shift ->
                        Formats.upperFirst(shift.inSentence()) + " " + move(shift) + ", hidden by falls elsewhere");
    }

    /** It is over 100% where other values moved the other way, which is not worth telling if by very little. */
    public String shareOf(Shift shift) {
        double share = shift.shareOf(changes.total());
        return Formats.percent(share > 1 + NOISE ? share : Math.min(1, share));
    }

    /** What was compared with what. */
    public List<String> method() {
        Baseline baseline = changes.baseline();
        List<String> sentences = new ArrayList<>();
        if (changes.obstacle().isEmpty()) {
            sentences.add(baseline.describe() + ", scaled to the same length.");
        }
        if (!changes.question().view().with(Field.Trait.UNIT).isEmpty()) {
            sentences.add("Amounts in different units are never added, so this is only of "
                    + changes.question().filter().text() + ".");
        }
        return sentences;
    }

    private String move(Shift shift) {
        return (shift.change() > 0 ? "rose by " : "fell by ")
                + changes.format(shift.after().subtract(shift.before()).abs());
    }
}
