package inquest.findings;

import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Completeness;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one rule says of a window. Not checked is not healthy.
 *
 * @param why what was lacking, to follow "since"; empty if nothing was
 */
public record RuleResult(Rule rule, State state, String why, List<Finding> found) {
    /** How much of the window a rule could see. */
    public enum State {
        CHECKED,
        PARTLY_CHECKED,
        NOT_CHECKED;

        public String title() {
            return Formats.upperFirst(name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
    }

    /** A rule that fails must not take the findings of the others with it. */
    static RuleResult of(Rule rule, Scope scope, List<Coverage> coverage) {
        try {
            return check(rule, scope, coverage);
        } catch (InquestException e) {
            scope.db().work().checkCancelled();
            return new RuleResult(rule, State.NOT_CHECKED, "it failed (" + e.getMessage() + ")", List.of());
        }
    }

    private static RuleResult check(Rule rule, Scope scope, List<Coverage> coverage) {
        List<Topic> reads = rule.about().reads().stream()
                .filter(topic -> Stream.of(Platform.values())
                        .anyMatch(platform -> topic.isOn(platform)
                                && (scope.book().has(platform)
                                        || scope.book().platforms().isEmpty())))
                .toList();
        List<Topic> stored = reads.stream()
                // What was asked about one run, cluster or pipeline has rows, and no coverage.
                .filter(topic -> isStored(topic, scope.window(), coverage) || scope.hasAny(topic, "true"))
                .toList();
        Optional<String> obstacle = stored.isEmpty() ? Optional.of(lack(reads, scope, coverage)) : rule.obstacle(scope);
        if (obstacle.isPresent()) {
            return new RuleResult(rule, State.NOT_CHECKED, obstacle.get(), List.of());
        }
        // What is fetched on request is expected to be patchy, as long as something else serves.
        String lack = lack(
                reads.stream()
                        .filter(topic -> topic.need() != Topic.Need.ON_REQUEST || reads.size() == 1)
                        .toList(),
                scope,
                coverage);
        String why = Stream.concat(Stream.of(lack), rule.gaps(scope).stream())
                .filter(reason -> !reason.isEmpty())
                .collect(Collectors.joining(", and "));
        return new RuleResult(
                rule, why.isEmpty() ? State.CHECKED : State.PARTLY_CHECKED, why, worstOfEach(rule.check(scope)));
    }

    private static List<Finding> worstOfEach(List<Finding> found) {
        Set<String> subjects = new HashSet<>();
        return found.stream()
                .sorted(Finding.WORST_FIRST)
                .filter(finding -> subjects.add(finding.subject()))
                .toList();
    }

    public String name() {
        return rule.about().name();
    }

    /** Such as "Not checked: over-budget, since no daily budget is set." */
    public String sentence() {
        return state.title() + ": " + name() + (why.isEmpty() ? "." : ", since " + why + ".");
    }

    private static boolean isStored(Topic topic, TimeWindow window, List<Coverage> coverage) {
        return coverage.stream()
                .anyMatch(span -> span.topic() == topic
                        && span.state() != Coverage.State.MISSING
                        && (topic.isSnapshot() || span.window().overlaps(window)));
    }

    private static String lack(List<Topic> topics, Scope scope, List<Coverage> coverage) {
        List<String> lacks = new ArrayList<>();
        for (Topic topic : topics) {
            Completeness known = Completeness.of(coverage, topic, scope.window(), scope.zone());
            // A file proves nothing either way, but a fetch of only the user's own rows is known to lack the rest.
            boolean isFetched = coverage.stream()
                    .anyMatch(span -> span.topic() == topic && span.state() != Coverage.State.IMPORTED);
            if (known.level() == Completeness.Level.LACKING
                    || (known.level() == Completeness.Level.UNKNOWN && isFetched)) {
                lacks.add(Formats.lowerFirst(topic.title()) + ": " + known.summary());
            } else if (!isStored(topic, scope.window(), coverage)) {
                lacks.add(Formats.lowerFirst(topic.title()) + ": nothing imported for this window");
            }
        }
        return lacks.isEmpty() ? "" : "data is lacking (" + String.join("; ", lacks) + ")";
    }
}
