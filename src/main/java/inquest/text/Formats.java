package inquest.text;

import inquest.model.TimeWindow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How numbers and times are shown to people, whatever the machine's locale. */
public final class Formats {
    public static final String DOLLARS = "USD";

    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter MINUTES = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Formats() {}

    /** For a sentence that goes on from other words. */
    public static String lowerFirst(String text) {
        return Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }

    public static String upperFirst(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** "1 row", "1,200 rows". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** To the cent, except that a little never passes for nothing. */
    public static String money(BigDecimal amount, String currency) {
        BigDecimal cents = amount.abs().setScale(2, RoundingMode.HALF_UP);
        String symbol = currency.equals(DOLLARS) ? "$" : currency + " ";
        if (cents.signum() == 0 && amount.signum() != 0) {
            return (amount.signum() < 0 ? ">-" : "<") + symbol + "0.01";
        }
        return (amount.signum() < 0 ? "-" : "") + symbol + String.format(Locale.ROOT, "%,.2f", cents);
    }

    public static String amount(double amount) {
        return amount != 0 && Math.abs(amount) < 0.005
                ? (amount > 0 ? "<0.01" : ">-0.01")
                : String.format(Locale.ROOT, "%,.2f", amount);
    }

    /** A count that may be a mean: "0.25", "3.5", "1,200". */
    public static String brief(double count) {
        return Math.abs(count) >= 100 || count == Math.rint(count)
                ? count(Math.round(count))
                : Math.abs(count) >= 1 ? String.format(Locale.ROOT, "%.1f", count) : amount(count);
    }

    /** Only nothing is 0%, and only all is 100%. */
    public static String percent(double ratio) {
        long rounded = Math.round(ratio * 100);
        return rounded == 0 && ratio > 0 ? "<1%" : rounded == 100 && ratio < 1 - 1e-9 ? ">99%" : count(rounded) + "%";
    }

    public static String bytes(long bytes) {
        int unit = bytes < 1024 ? 0 : (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), BYTE_UNITS.get(unit));
    }

    public static String duration(long millis) {
        if (millis < 1000) {
            return millis + " ms";
        }
        if (millis < 59_950) {
            return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
        }
        long seconds = (millis + 500) / 1000;
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d m %02d s", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%,d h %02d m", seconds / 3600, seconds / 60 % 60);
    }

    /** A round length in its largest whole unit: "day", "6 hours", "90 minutes". */
    public static String span(Duration length) {
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(large -> length.toSeconds() % large.getDuration().toSeconds() == 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        String plural = unit.name().toLowerCase(Locale.ROOT);
        long count = length.dividedBy(unit.getDuration());
        return count == 1 ? plural.substring(0, plural.length() - 1) : count(count) + " " + plural;
    }

    public static String time(Instant time, ZoneId zone) {
        return SECONDS.format(time.atZone(zone));
    }

    public static String minute(Instant time, ZoneId zone) {
        return MINUTES.format(time.atZone(zone));
    }

    public static String window(TimeWindow window, ZoneId zone) {
        if (window.hasStart()) {
            boolean brief = window.length().toMinutes() < 10
                    && (window.from().getEpochSecond() % 60 != 0 || window.to().getEpochSecond() % 60 != 0);
            DateTimeFormatter format = (brief ? SECONDS : MINUTES).withZone(zone);
            String from = format.format(window.from());
            String day = from.substring(0, from.indexOf(' ') + 1);
            return window.hasEnd() ? from + " to " + format.format(window.to()).replace(day, "") : "since " + from;
        }
        return window.hasEnd() ? "before " + minute(window.to(), zone) : "all stored time";
    }
}
