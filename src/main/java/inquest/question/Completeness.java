package inquest.question;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.source.live.FeedReader;
import inquest.text.Formats;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far the stored rows of a topic can be trusted to be all those of a window.
 *
 * @param summary a few words for a status bar
 * @param details a sentence for each thing that is lacking, with its remedy
 */
public record Completeness(Level level, String summary, List<String> details) {
    private static final Duration LONGEST_UNFETCHED_END = Duration.ofHours(2);

    /** From best to worst. */
    public enum Level {
        /** Everything up to the last fetch. */
        COMPLETE,
        /** Imported rows, or only the user's own. */
        UNKNOWN,
        /** A part of the window was not fetched, or was refused. */
        LACKING
    }

    public static Completeness of(List<Coverage> coverage, Topic topic, TimeWindow window, ZoneId zone) {
        List<Coverage> known =
                coverage.stream().filter(span -> span.topic() == topic).toList();
        List<Coverage> fetches = known.stream()
                .filter(span -> span.state() != Coverage.State.IMPORTED)
                .toList();
        if (fetches.isEmpty()) {
            return known.isEmpty()
                    ? new Completeness(
                            Level.LACKING,
                            "nothing fetched or imported",
                            List.of("Nothing was fetched or imported for " + topic.title() + "."))
                    : new Completeness(
                            Level.UNKNOWN,
                            "imported, completeness unknown",
                            List.of("These rows were imported"
                                    + (topic.isSnapshot() ? "" : " (" + Formats.window(hull(known), zone) + ")")
                                    + ". Files cannot prove that nothing is missing."));
        }
        if (topic.isSnapshot()) {
            return worst(fetches.stream()
                    .collect(Collectors.toMap(
                            span -> List.of(span.feed(), span.scope()),
                            span -> span,
                            BinaryOperator.maxBy(Comparator.comparing(
                                    (Coverage span) -> span.window().to()))))
                    .values()
                    .stream()
                    .map(newest -> ofSnapshot(newest, zone))
                    .toList());
        }
        Map<String, List<Coverage>> scopes =
                fetches.stream().collect(Collectors.groupingBy(Coverage::scope, TreeMap::new, Collectors.toList()));
        TimeWindow asked =
                window.hasStart() ? window : window.after(hull(fetches).from());
        List<Completeness> each = new ArrayList<>();
        scopes.forEach((scope, spans) -> each.add(ofScope(scopes.size() > 1 ? scope + ": " : "", spans, asked, zone)));
        return worst(each);
    }

    /** That of the least complete of a view's topics. */
    public static Completeness of(List<Coverage> coverage, Question question) {
        return worst(question.view().rows().topics().stream()
                .map(topic -> of(coverage, topic, question.window(), question.zone()))
                .toList());
    }

    private static Completeness worst(List<Completeness> each) {
        // Among complete scopes the summaries differ only in their times, and the earliest is the one that holds for
        // all.
        Completeness worst = Collections.min(
                each, Comparator.comparing(Completeness::level).reversed().thenComparing(Completeness::summary));
        return new Completeness(
                worst.level,
                worst.summary,
                each.stream().flatMap(one -> one.details.stream()).distinct().toList());
    }

    private static Completeness ofSnapshot(Coverage newest, ZoneId zone) {
        if (newest.state() != Coverage.State.MISSING) {
            return new Completeness(
                    newest.limit().isEmpty() ? Level.COMPLETE : Level.UNKNOWN,
                    "as of " + Formats.minute(newest.window().to(), zone),
                    newest.limit().isEmpty() ? List.of() : List.of("These rows are limited: " + newest.limit() + "."));
        }
        return newest.reason().isEmpty()
                ? new Completeness(
                        Level.LACKING,
                        "not fetched",
                        List.of("The last fetch of " + newest.scope() + " did not finish."))
                : new Completeness(Level.LACKING, "could not be read", List.of(newest.reason()));
    }

    private static Completeness ofScope(String label, List<Coverage> spans, TimeWindow window, ZoneId zone) {
        List<Coverage> fetched = spans.stream()
                .filter(span -> span.state() != Coverage.State.MISSING)
                .toList();
        Instant reach = hull(spans).to();
        if (!window.from().isBefore(reach)) {
            return new Completeness(
                    Level.LACKING,
                    "not fetched",
                    List.of(label + "This window was not fetched. The last fetch reached " + Formats.minute(reach, zone)
                            + "."));
        }
        TimeWindow due = window.before(reach);
        List<TimeWindow> holes = due.minus(windows(fetched, span -> true));
        List<TimeWindow> notEveryones =
                due.minus(windows(fetched, span -> span.limit().isEmpty()));
        List<String> details = new ArrayList<>();
        overlapping(spans, notEveryones)
                .map(Coverage::reason)
                .filter(reason -> !reason.isEmpty())
                .forEach(reason -> details.add(label + reason));
        boolean refused = !details.isEmpty();
        holes.forEach(hole -> details.add(label + "Not fetched: " + Formats.window(hole, zone) + "."));
        List<String> limits = overlapping(fetched, notEveryones)
                .map(Coverage::limit)
                .filter(limit -> !limit.isEmpty())
                .distinct()
                .toList();
        limits.forEach(limit -> details.add(label + "These rows are limited: " + limit + "."));
        if (!limits.isEmpty()) {
            details.add("If you have gained access since, " + FeedReader.FETCH_AGAIN);
        }
        if (!holes.isEmpty()) {
            boolean none = holes.equals(List.of(due));
            return new Completeness(
                    Level.LACKING,
                    refused
                            ? (none ? "could not be read" : "partly unreadable")
                            : (none ? "not fetched" : "partly fetched"),
                    details);
        }
        if (!limits.isEmpty()) {
            return new Completeness(Level.UNKNOWN, String.join(", ", limits), details);
        }
        List<TimeWindow> unsettled =
                due.minus(windows(fetched, span -> span.limit().isEmpty() && span.state() == Coverage.State.COMPLETE));
        if (unsettled.isEmpty() && due.equals(window)) {
            return new Completeness(Level.COMPLETE, "complete to " + Formats.minute(window.to(), zone), List.of());
        }
        String lastFetch = "The last fetch reached " + Formats.minute(reach, zone) + ".";
        Optional<TimeWindow> early =
                unsettled.stream().filter(span -> span.to().isBefore(due.to())).findFirst();
        if (early.isPresent()) {
            return new Completeness(
                    Level.LACKING,
                    "partly fetched",
                    List.of(label + "Fetched before all its rows had arrived: " + Formats.window(early.get(), zone)
                            + "."));
        }
        if (isStale(window, reach)) {
            return new Completeness(
                    Level.LACKING,
                    "unfetched after " + Formats.minute(reach, zone),
                    List.of(label + "The end of this window was not fetched. " + lastFetch));
        }
        if (unsettled.equals(List.of(due))) {
            return new Completeness(
                    Level.UNKNOWN,
                    "may not be delivered yet",
                    List.of(label + "Rows of this window may not be delivered yet. " + lastFetch));
        }
        String settled =
                Formats.minute(unsettled.isEmpty() ? reach : unsettled.get(0).from(), zone);
        return new Completeness(
                Level.COMPLETE,
                "complete to " + settled,
                List.of(label + "Rows after " + settled + " may not be delivered yet. " + lastFetch));
    }

    /** A moving window always ends a little after the last fetch. More than that is a gap. */
    private static boolean isStale(TimeWindow window, Instant reach) {
        Duration unfetched = window.after(reach).length();
        return window.hasEnd()
                && (unfetched.compareTo(LONGEST_UNFETCHED_END) > 0
                        || unfetched.compareTo(window.before(reach).length()) > 0);
    }

    private static Stream<Coverage> overlapping(List<Coverage> spans, List<TimeWindow> windows) {
        return spans.stream().filter(span -> windows.stream().anyMatch(span.window()::overlaps));
    }

    private static List<TimeWindow> windows(List<Coverage> spans, Predicate<Coverage> wanted) {
        return spans.stream().filter(wanted).map(Coverage::window).toList();
    }

    private static TimeWindow hull(List<Coverage> spans) {
        return new TimeWindow(
                spans.stream()
                        .map(span -> span.window().from())
                        .min(Comparator.naturalOrder())
                        .orElseThrow(),
                spans.stream()
                        .map(span -> span.window().to())
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
    }
}
