package inquest.question;

import static java.time.temporal.ChronoUnit.DAYS;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The time that a window is compared with. It holds only what is stored, since a gap would pass for a quiet spell.
 *
 * @param window the window itself, without any end that lies in the future or is not delivered yet
 * @param spans oldest first; empty if nothing is stored to compare with
 */
public record Baseline(Kind kind, TimeWindow window, List<TimeWindow> spans) {
    private static final int USUAL_DAYS = 30;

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
        List<Coverage> known = CoverageLog.all(db).stream()
                .filter(span -> question.view().rows().topics().contains(span.topic()))
                .toList();
        List<TimeWindow> fetched = fetched(known, asked);
        TimeWindow window =
                asked.before(asked.hasEnd() ? now : Overview.span(db, question).to());
        if (!fetched.isEmpty()) {
            Instant delivered = delivered(db, question, known);
            window = delivered.isAfter(window.from()) ? window.before(delivered) : window;
        }
        // A record of an hour counts where it starts, so a window holds whole hours whatever its ends are.
        Duration grain = question.view().topic().grain();
        window = new TimeWindow(roundedUp(window.from(), grain), roundedUp(window.to(), grain));
        List<TimeWindow> stored = new ArrayList<>(fetched);
        stored.addAll(imported(known));
        if (known.isEmpty()) {
            // The jobs of an audit log have no coverage of their own.
            stored.add(Overview.span(db, question.over(TimeWindow.ALL)));
        }
        List<TimeWindow> holes = TimeWindow.ALL.minus(stored);
        return new Baseline(
                kind,
                window,
                wanted(kind, window, question.zone()).stream()
                        .flatMap(span -> span.minus(holes).stream())
                        .toList());
    }

    /** All the time that this kind of baseline could use. */
    public TimeWindow reach(ZoneId zone) {
        return new TimeWindow(wanted(kind, window, zone).get(0).from(), window.from());
    }

    public boolean isEmpty() {
        return spans.isEmpty() || window.isEmpty();
    }

    public Duration length() {
        return spans.stream().map(TimeWindow::length).reduce(Duration.ZERO, Duration::plus);
    }

    /** What turns the baseline's sum into what is usual for the window's length. */
    double scale() {
        return window.length().toMillis() / (double) Math.max(1, length().toMillis());
    }

    TimeWindow hull() {
        return new TimeWindow(spans.get(0).from(), spans.get(spans.size() - 1).to());
    }

    /** Such as "6.7 days (2026-03-01 06:25 to 2026-03-08 00:00)". */
    public String describe(ZoneId zone) {
        double hours = length().toMinutes() / 60.0;
        String amount = hours >= 48 ? Formats.brief(hours / 24) + " days" : Formats.duration(length().toMillis());
        return amount + (spans.size() > 1 ? " in " + spans.size() + " parts" : "") + " (" + Formats.window(hull(), zone)
                + ")";
    }

    private static List<TimeWindow> wanted(Kind kind, TimeWindow window, ZoneId zone) {
        long days = Math.max(1, window.length().minusMillis(1).toDays() + 1);
        return switch (kind) {
            case MONTH -> List.of(TimeWindow.ending(window.from(), Duration.ofDays(Math.max(USUAL_DAYS, days))));
            case PREVIOUS -> List.of(TimeWindow.ending(window.from(), window.length()));
            case SAME_HOURS ->
                LongStream.iterate(Math.max(1, USUAL_DAYS / days), back -> back > 0, back -> back - 1)
                        .mapToObj(back -> window.from()
                                .atZone(zone)
                                .minus(back * days, DAYS)
                                .toInstant())
                        .map(from -> new TimeWindow(from, from.plus(window.length())).before(window.from()))
                        .toList();
        };
    }

    private static Instant roundedUp(Instant time, Duration grain) {
        return time.plusMillis(Math.floorMod(-time.toEpochMilli(), Math.max(1, grain.toMillis())));
    }

    /** Rows may come hours late, and the time that they have not reached would pass for a fall. */
    private static Instant delivered(Db db, Question question, List<Coverage> known) {
        Topic topic = question.view().topic();
        return Stream.concat(
                        known.stream()
                                .filter(span -> span.state() == Coverage.State.COMPLETE)
                                .map(span -> span.window().to()),
                        Holdings.of(db, topic).newest().map(newest -> newest.plusMillis(1)).stream())
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }

    /** The time that every scope was read for. Everybody's rows are not compared with one user's own. */
    private static List<TimeWindow> fetched(List<Coverage> known, TimeWindow window) {
        Map<String, List<Coverage>> scopes = known.stream()
                .filter(span -> span.state() == Coverage.State.COMPLETE || span.state() == Coverage.State.SETTLING)
                .collect(Collectors.groupingBy(Coverage::scope));
        List<TimeWindow> holes = new ArrayList<>();
        for (List<Coverage> spans : scopes.values()) {
            boolean isWhole = spans.stream()
                    .anyMatch(span -> span.limit().isEmpty() && span.window().overlaps(window));
            holes.addAll(TimeWindow.ALL.minus(spans.stream()
                    .filter(span -> !isWhole || span.limit().isEmpty())
                    .map(Coverage::window)
                    .toList()));
        }
        return scopes.isEmpty() ? List.of() : TimeWindow.ALL.minus(holes);
    }

    /** A file spans only its first to its last row, so a gap of under a day between files is taken as quiet. */
    private static List<TimeWindow> imported(List<Coverage> known) {
        List<TimeWindow> files = known.stream()
                .filter(span -> span.state() == Coverage.State.IMPORTED)
                .map(Coverage::window)
                .toList();
        return TimeWindow.ALL.minus(TimeWindow.ALL.minus(files).stream()
                .filter(gap -> gap.length().toDays() > 0)
                .toList());
    }
}
