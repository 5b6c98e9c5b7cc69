package inquest.question;

import inquest.text.Preview;
import inquest.text.SecretMask;
import java.math.BigDecimal;

/**
 * How far one value of a dimension moved between a baseline and a window.
 *
 * @param dimension as {@code --by} names it
 * @param filter the terms that keep just its rows
 * @param before the baseline's amount, scaled to the window's length
 * @param rowsBefore its rows in the whole baseline
 * @param offset how far the other values of its dimension moved the other way than the total, in all
 */
public record Shift(
        String dimension,
        String label,
        String value,
        String filter,
        BigDecimal before,
        BigDecimal after,
        long rowsBefore,
        long rowsAfter,
        double offset) {

    public double change() {
        return after.subtract(before).doubleValue();
    }

    Shift withRowsBefore(long rows) {
        return new Shift(dimension, label, value, filter, before, after, rows, rowsAfter, offset);
    }

    public boolean isNew() {
        return rowsBefore == 0;
    }

    boolean isTag() {
        return dimension.startsWith(View.TAG);
    }

    /** Whether it moved by more than this part of its usual amount. */
    boolean movedByOver(double part) {
        return Math.abs(change()) > part * Math.abs(before.doubleValue());
    }

    boolean isLevel() {
        return !movedByOver(Ranking.NOISE);
    }

    /** The part of the total's change that is this one's; more than 1 where others moved against it. */
    public double shareOf(Shift total) {
        return total.change() == 0 ? 0 : change() / total.change();
    }

    /** Its part of the baseline. Where that had no amount, such as no failures, its part of the rows. */
    double usualPartOf(Shift total) {
        return total.before.signum() > 0
                ? Math.min(1, Math.max(0, before.doubleValue() / total.before.doubleValue()))
                : rowsBefore / (double) Math.max(1, total.rowsBefore);
    }

    /**
     * How well it explains the total's change, up to 1. Growing only as the rest did explains nothing, and neither
     * does holding every row. Of two values that moved alike, one that is usually most of everything says less.
     */
    double scoreAgainst(Shift total) {
        if ((rowsBefore == total.rowsBefore && rowsAfter == total.rowsAfter)
                || (dimension.equals("status") && value.equals("succeeded"))) {
            return 0;
        }
        double restBefore = total.before.subtract(before).doubleValue();
        double growth = restBefore > 0 ? total.after.subtract(after).doubleValue() / restBefore : 1;
        double unexpected = (after.doubleValue() - before.doubleValue() * growth) / total.change();
        // Beside a value that is nearly everything, the rest is too small to set the pace exactly.
        if (usualPartOf(total) >= Ranking.NEARLY_ALL && unexpected < shareOf(total) / 2) {
            return 0;
        }
        // A tag that rose by more than the total did was probably just put on work that ran before.
        double excess = isTag() ? Math.max(1, shareOf(total)) : 1;
        return Math.min(1, Math.min(unexpected, shareOf(total)))
                * (1 - Math.pow(usualPartOf(total), 2) / 2)
                / (excess * excess);
    }

    /** Near 0 for a dimension whose values come and go, such as an invocation id: any new one would look guilty. */
    double steadiness(Shift total) {
        // The offset of a tag lacks the rows without its key.
        return Math.abs(total.change()) / Math.max(Math.abs(total.change()) + offset, Math.abs(change()));
    }

    /** Such as "new user ana@example.com". */
    public String inSentence() {
        return (isNew() ? "new " : "") + label + " " + Preview.shorten(SecretMask.apply(value), 80);
    }
}
