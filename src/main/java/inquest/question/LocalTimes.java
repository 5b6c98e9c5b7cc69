package inquest.question;

import inquest.model.TimeWindow;
import inquest.store.Sql;
import inquest.text.Formats;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Map;
import java.util.Optional;

/** SQL for stored times as a zone's clocks showed them. */
public final class LocalTimes {
    private static final Map<String, String> PERIODS =
            Map.of("minute", "%Y-%m-%d %H:%M", "hour", "%Y-%m-%d %H:00", "day", "%Y-%m-%d");

    /** Beyond this many changes of the clocks, asking the zone's rules for each row is no slower. */
    private static final int MOST_CHANGES = 8;

    private LocalTimes() {}

    /** The dimension {@code minute}, {@code hour} or {@code day}, for times that lie in {@code window}. */
    static Optional<Field> period(String name, String column, ZoneId zone, TimeWindow window) {
        return Optional.ofNullable(PERIODS.get(name)).map(format -> {
            String local = of(column, zone, window);
            String start = "date_trunc('" + name + "', " + local + ")";
            Field field = Field.of(name, Formats.upperFirst(name), Field.Type.NAME);
            if (name.equals("day") || zone.getRules().getTransitionRules().isEmpty()) {
                return field.computedAs("strftime(" + start + ", '" + format + "')")
                        .keyedBy(start);
            }
            // When the clocks go back, an hour comes twice.
            String minutes = minutesAhead(local, column);
            return field.computedAs("strftime(" + start + ", '" + format + "') || " + asOffset(minutes))
                    .keyedBy(start + ", " + minutes);
        });
    }

    /** A zone's offset at a stored time, as ISO 8601 writes it. */
    public static String offset(String column, ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC) ? "'Z'" : asOffset(minutesAhead(of(column, zone), column));
    }

    /** The wall-clock time in a zone of any stored time. */
    public static String of(String column, ZoneId zone) {
        return of(column, zone, TimeWindow.ALL);
    }

    /** SQL for the UTC time of a local one. DuckDB knows no zone that is only an offset. */
    public static String toUtc(String local, ZoneId zone) {
        return zone.getRules().isFixedOffset()
                ? "(" + local + " - to_seconds("
                        + zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds() + "))"
                : "timezone(" + Sql.literal(zone.getId()) + ", " + local + ")::TIMESTAMP";
    }

    /** As {@link #of(String, ZoneId)}, but many times faster for the times of a window. */
    public static String of(String column, ZoneId zone, TimeWindow window) {
        StringBuilder seconds = new StringBuilder();
        Instant time = window.from();
        for (int changes = 0; changes <= MOST_CHANGES; changes++) {
            int offset = zone.getRules().getOffset(time).getTotalSeconds();
            ZoneOffsetTransition next = zone.getRules().nextTransition(time);
            if (next == null || !next.getInstant().isBefore(window.to())) {
                return seconds.isEmpty() && offset == 0
                        ? column
                        : "make_timestamp(epoch_us(%s) + 1000000::BIGINT * %s)"
                                .formatted(
                                        column,
                                        seconds.isEmpty() ? offset : "CASE" + seconds + " ELSE " + offset + " END");
            }
            time = next.getInstant();
            seconds.append(
                    " WHEN epoch_us(%s) < %s THEN %s".formatted(column, time.getEpochSecond() * 1_000_000, offset));
        }
        return "timezone(" + Sql.literal(zone.getId()) + ", " + column + "::TIMESTAMPTZ)";
    }

    private static String minutesAhead(String local, String column) {
        return "((epoch_us(%s) - epoch_us(%s)) // 60000000)".formatted(local, column);
    }

    private static String asOffset(String minutes) {
        return "printf('%%s%%02d:%%02d', if(%1$s < 0, '-', '+'), abs(%1$s) // 60, abs(%1$s) %% 60)".formatted(minutes);
    }
}
