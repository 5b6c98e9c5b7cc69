package inquest.findings;

import inquest.text.Formats;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;

/**
 * What a finding costs or puts at risk.
 *
 * @param text all of it in a few words, such as "$3.00 a run, $2,160 a month"
 */
public record Stake(String text, Optional<BigDecimal> money, Optional<Duration> time) {
    /** Neither money nor time is known, as in "3,541 rows dropped". */
    static Stake of(String text) {
        return new Stake(text, Optional.empty(), Optional.empty());
    }

    /** {@code what} follows the amount, as in "over the budget". */
    static Stake money(BigDecimal amount, String currency, String what) {
        return new Stake(Formats.money(amount, currency) + " " + what, Optional.of(amount), Optional.empty());
    }

    static Stake time(long millis, String what) {
        return new Stake(
                Formats.duration(millis) + " " + what, Optional.empty(), Optional.of(Duration.ofMillis(millis)));
    }

    Stake and(Stake other) {
        return new Stake(text + ", " + other.text, money.or(other::money), time.or(other::time));
    }
}
