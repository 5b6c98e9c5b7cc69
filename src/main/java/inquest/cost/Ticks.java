package inquest.cost;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The unit in which money is summed; {@code sql/money.sql} says why, and turns ticks into money. */
final class Ticks {
    static final long GIB = 1L << 30;
    static final long TIB = 1L << 40;
    static final long HOUR_MS = 3_600_000;

    private static final BigDecimal PER_DOLLAR = BigDecimal.valueOf(9L << 31).scaleByPowerOfTen(18);

    private Ticks() {}

    /** SQL for the ticks that one unit costs, where {@code price} buys so many {@code units}. */
    static String each(BigDecimal price, long units) {
        return "'"
                + price.multiply(PER_DOLLAR)
                        .divide(BigDecimal.valueOf(units), 0, RoundingMode.HALF_UP)
                        .toPlainString() + "'::HUGEINT";
    }
}
