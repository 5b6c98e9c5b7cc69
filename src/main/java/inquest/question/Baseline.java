package inquest.question;

import static java.time.temporal.ChronoUnit.DAYS;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The time that a window is compared with. It holds only what is stored, since a gap would pass for a quiet spell.
 *
 * @param window the window itself, without any end that lies in the future, is not stored or is not delivered yet
 * @param unread the parts within it that nothing was read for
 * @param incomplete the parts of the rest that may lack rows
 * @param unlike the time that cannot be compared with it
 */
public record Baseline(
        Kind kind,
        ZoneId zone,
        TimeWindow window,
        List<TimeWindow> unread,
        List<TimeWindow> incomplete,
        List<TimeWindow> unlike) {
    private static final int USUAL_DAYS = 30;

    /** A few minutes say nothing of a day. */
    private static final int MOST_SCALE = 4;

    /** Which earlier time to take. */
    public enum Kind {
        MONTH("30 days before"),
        SAME_HOURS("Same hours on earlier days"),
        PREVIOUS("Just before");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    /** A window with no start stands for the last day that has rows. */
    public static Baseline of(Db db, Question question, Kind kind, Instant now) {
        TimeWindow asked = question.window();
        if (!asked.hasStart()) {
            asked = TimeWindow.ending(Overview.span(db, question).to(), Duration.ofDays(1));
        }
        List<Coverage> known = sinceFirstUse(db, question.view().topic(), coverage(db, question), asked);
        TimeWindow window =
                asked.before(asked.hasEnd() ? now : Overview.span(db, question).to());
        if (known.stream()
                .anyMatch(span -> span.topic() == question.view().topic() && span.state() == Coverage.State.SETTLING)) {
            window = window.before(delivered(db, question, known));
        }
        List<TimeWindow> read = window.minus(new StoredTime(known, window).unread());
        window = read.isEmpty() ? window.before(window.from()) : hullOf(read);
        // A record of an hour counts where it starts, so a window holds whole hours whatever its ends are.
        Duration grain = question.view().topic().grain();
        window = new TimeWindow(roundedUp(window.from(), grain), roundedUp(window.to(), grain));
        TimeWindow near = new TimeWindow(window.from().minus(USUAL_DAYS, DAYS), window.to());
        StoredTime stored = new StoredTime(known, window);
        List<TimeWindow> unread = stored.unread().stream()
                .filter(hole -> hole.length().compareTo(grain) >= 0)
                .toList();
        StoredTime lately = new StoredTime(
                known.stream().filter(span -> span.window().overlaps(near)).toList(), window);
        return new Baseline(
                kind,
                question.zone(),
                window,
                unread,
                lately.incomplete().stream()
                        .flatMap(part -> part.minus(unread).stream())
                        .toList(),
                stored.unlike());
    }

    Baseline as(Kind other) {
        return new Baseline(other, zone, window, unread, incomplete, unlike);
    }

    /** Oldest first; empty if nothing is stored to compare with. */
    public List<TimeWindow> spans() {
        return wanted().stream().flatMap(span -> span.minus(unlike).stream()).toList();
    }

    /** Why nothing can be compared. */
    Optional<String> obstacle() {
        if (windowLength().isZero()) {
            return Optional.of("Nothing is stored for this window: it was not fetched or imported, its rows are not"
                    + " delivered yet, or it is shorter than a record.");
        }
        if (spans().isEmpty()) {
            return Optional.of("The time before this window is not stored, or not with the same access, so there is"
                    + " nothing to compare it with.");
        }
        return Optional.of(
                        "Only " + describe(spans()) + " is stored before this window: too little to compare it with.")
                .filter(sentence -> length().toDays() < 1 && scale() > MOST_SCALE);
    }

    /** All the time that this kind of baseline could use. */
    public TimeWindow reach() {
        return new TimeWindow(wanted().get(0).from(), window.from());
    }

    public Duration length() {
        return lengthOf(spans());
    }

    /** What turns the baseline's sum into what is usual for the window's length. */
    double scale() {
        return scaled(BigDecimal.ONE).doubleValue();
    }

    BigDecimal scaled(BigDecimal sum) {
        return sum.multiply(BigDecimal.valueOf(windowLength().toMillis()))
                .divide(BigDecimal.valueOf(Math.max(1, length().toMillis())), 18, RoundingMode.HALF_EVEN);
    }

    TimeWindow hull() {
        return hullOf(spans());
    }

    /** Such as "Compares 2 h (...) with 6.7 days (2026-03-01 06:25 to 2026-03-08 00:00)". */
    String describe() {
        return "Compares " + describe(window.minus(unread)) + " with " + describe(spans());
    }

    static Duration lengthOf(List<TimeWindow> parts) {
        return parts.stream().map(TimeWindow::length).reduce(Duration.ZERO, Duration::plus);
    }

    static TimeWindow hullOf(List<TimeWindow> parts) {
        return new TimeWindow(parts.get(0).from(), parts.get(parts.size() - 1).to());
    }

    private Duration windowLength() {
        return lengthOf(window.minus(unread));
    }

    private String describe(List<TimeWindow> parts) {
        Duration length = lengthOf(parts);
        return (length.toDays() >= 2
                        ? Formats.brief(length.toMinutes() / 1440.0) + " days"
                        : Formats.duration(length.toMillis()))
                + (parts.size() > 1 ? " in " + parts.size() + " parts" : "")
                + " (" + Formats.window(hullOf(parts), zone) + ")";
    }

    private List<TimeWindow> wanted() {
        ZonedDateTime from = window.from().atZone(zone);
        ZonedDateTime to = window.to().atZone(zone);
        long days = Math.max(1, DAYS.between(from, to.minusNanos(1)) + 1);
        return switch (kind) {
            case MONTH -> List.of(TimeWindow.ending(window.from(), Duration.ofDays(Math.max(USUAL_DAYS, days))));
            case PREVIOUS -> List.of(TimeWindow.ending(window.from(), window.length()));
            // Both ends go by the clock, so that a change of it shifts no job out of the hours.
            case SAME_HOURS ->
                LongStream.iterate(Math.max(1, USUAL_DAYS / days), back -> back > 0, back -> back - 1)
                        .mapToObj(back -> TimeWindow.since(
                                        from.minusDays(back * days).toInstant())
                                .before(to.minusDays(back * days).toInstant())
                                .before(window.from()))
                        .toList();
        };
    }

    /** The jobs of an audit log have no coverage of their own, and count as a file of them would. */
    private static List<Coverage> coverage(Db db, Question question) {
        List<Coverage> known = CoverageLog.all(db).stream()
                .filter(span -> question.view().rows().topics().contains(span.topic())
                        && span.state() != Coverage.State.MISSING)
                .toList();
        if (!known.isEmpty()) {
            return known;
        }
        TimeWindow rows = Overview.span(db, question.over(TimeWindow.ALL));
        return rows.hasStart()
                ? List.of(new Coverage(question.view().topic(), "", "", rows, Coverage.State.IMPORTED, "", ""))
                : List.of();
    }

    /** The time before a source's first record is no guide to what is usual since, and nor is a part of that day. */
    private static List<Coverage> sinceFirstUse(Db db, Topic topic, List<Coverage> known, TimeWindow window) {
        Optional<Instant> first = db.rows(
                        Sql.of("SELECT min(" + topic.timeColumn() + ") AS first FROM " + topic.table()))
                .get(0)
                .time("first")
                .map(time -> roundedUp(time, Duration.ofDays(1)))
                .filter(day -> day.isBefore(window.from()));
        return known.stream()
                .map(span -> span.topic() == topic && span.state() != Coverage.State.IMPORTED
                        ? span.over(span.window().after(first.orElse(Instant.EPOCH)))
                        : span)
                .filter(span -> !span.window().isEmpty())
                .toList();
    }

    private static Instant roundedUp(Instant time, Duration grain) {
        return time.plusMillis(Math.floorMod(-time.toEpochMilli(), Math.max(1, grain.toMillis())));
    }

    /** Rows may come hours late, and the time that they have not reached would pass for a fall. */
    private static Instant delivered(Db db, Question question, List<Coverage> known) {
        Topic topic = question.view().topic();
        return Stream.concat(
                        known.stream()
                                .filter(span -> span.topic() == topic && span.state() == Coverage.State.COMPLETE)
                                .map(span -> span.window().to()),
                        Holdings.of(db, topic).newest().map(newest -> newest.plusMillis(1)).stream())
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }
}
