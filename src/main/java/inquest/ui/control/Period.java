package inquest.ui.control;

import inquest.model.TimeWindow;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The time window as the user chose it: the last so long, which moves with the clock, or a fixed one. */
public record Period(Optional<Duration> last, TimeWindow fixed) {
    public static final Period ALL = of(TimeWindow.ALL);
    public static final Period DAY = last(Duration.ofDays(1));

    public static Period last(Duration length) {
        return new Period(Optional.of(length), TimeWindow.ALL);
    }

    public static Period of(TimeWindow window) {
        return new Period(Optional.empty(), window);
    }

    public TimeWindow window(Instant now) {
        Instant nextMinute = now.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
        return last.map(length -> TimeWindow.ending(nextMinute, length)).orElse(fixed);
    }

    public String label(ZoneId zone) {
        String label = last.map(length -> "last " + (equals(DAY) ? "24 hours" : Formats.span(length)))
                .orElseGet(() -> Formats.window(fixed, zone));
        return Formats.upperFirst(label);
    }
}
