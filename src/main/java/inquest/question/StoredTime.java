package inquest.question;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What coverage says of the time around a window, for comparing the two. */
final class StoredTime {
    private final List<Coverage> known;
    private final TimeWindow window;

    StoredTime(List<Coverage> coverage, TimeWindow window) {
        known = coverage.stream()
                .filter(span -> span.state() != Coverage.State.MISSING)
                .toList();
        this.window = window;
    }

    /**
     * The parts of the window that nothing was read for. A file spans only its first to its last row, so under a day
     * beyond it is taken as quiet.
     */
    List<TimeWindow> unread() {
        boolean isFetched = fetches(known).stream().anyMatch(this::isInWindow);
        List<TimeWindow> read = new ArrayList<>(imported(known));
        read.addAll(windows(fetches(known), span -> true));
        return window.minus(read).stream()
                .filter(hole ->
                        isFetched || hole.equals(window) || hole.length().toDays() > 0)
                .toList();
    }

    /** The time that was not read as the window was: for each of its topics and scopes, and with the same access. */
    List<TimeWindow> unlike() {
        return holes(spans -> spans.stream().anyMatch(this::isInWindow));
    }

    /** The parts of the window for which some topic or scope was not read. */
    List<TimeWindow> incomplete() {
        return window.minus(TimeWindow.ALL.minus(holes(spans -> true)));
    }

    private List<TimeWindow> holes(Predicate<List<Coverage>> counts) {
        return groups(known, Coverage::topic).stream()
                .filter(counts)
                .flatMap(topic -> TimeWindow.ALL.minus(alike(topic, counts)).stream())
                .toList();
    }

    private List<TimeWindow> alike(List<Coverage> topic, Predicate<List<Coverage>> counts) {
        List<List<Coverage>> scopes =
                groups(fetches(topic), Coverage::scope).stream().filter(counts).toList();
        List<TimeWindow> holes = new ArrayList<>();
        boolean isLimited = false;
        for (List<Coverage> spans : scopes) {
            List<TimeWindow> everybodys = windows(spans, span -> span.limit().isEmpty());
            if (everybodys.stream().anyMatch(window::overlaps) || spans.stream().noneMatch(this::isInWindow)) {
                holes.addAll(TimeWindow.ALL.minus(everybodys));
            } else {
                // One user's own rows are not compared with everybody's.
                isLimited = true;
                holes.addAll(everybodys);
                holes.addAll(TimeWindow.ALL.minus(windows(spans, span -> true)));
            }
        }
        List<TimeWindow> files = imported(topic);
        List<TimeWindow> alike = new ArrayList<>(scopes.isEmpty() ? List.of() : TimeWindow.ALL.minus(holes));
        if (!isLimited || files.stream().anyMatch(window::overlaps)) {
            alike.addAll(files);
        }
        return alike;
    }

    private boolean isInWindow(Coverage span) {
        return span.window().overlaps(window);
    }

    /** A gap of under a day between files is taken as quiet. */
    private static List<TimeWindow> imported(List<Coverage> spans) {
        List<TimeWindow> files = windows(spans, span -> span.state() == Coverage.State.IMPORTED);
        return TimeWindow.ALL.minus(TimeWindow.ALL.minus(files).stream()
                .filter(gap -> gap.length().toDays() > 0)
                .toList());
    }

    private static List<Coverage> fetches(List<Coverage> spans) {
        return spans.stream()
                .filter(span -> span.state() != Coverage.State.IMPORTED)
                .toList();
    }

    private static List<TimeWindow> windows(List<Coverage> spans, Predicate<Coverage> wanted) {
        return spans.stream().filter(wanted).map(Coverage::window).toList();
    }

    private static Collection<List<Coverage>> groups(List<Coverage> spans, Function<Coverage, ?> key) {
        return spans.stream().collect(Collectors.groupingBy(key)).values();
    }
}
