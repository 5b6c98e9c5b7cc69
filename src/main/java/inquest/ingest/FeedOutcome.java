package inquest.ingest;

import inquest.model.InquestException;
import inquest.source.live.FeedReader;
import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/**
 * How a fetch or a connection test went for one feed and scope.
 *
 * @param limit as in {@link Coverage#limit()}
 * @param isTestable whether a test that it passes shows that it can be read
 * @param notes what else the user should know, such as that SQL text is redacted
 * @param problem the cause and the remedy, if it failed
 * @param standIn for a feed that failed, the fallback that gave its kind of records instead
 */
public record FeedOutcome(
        String feed,
        String scope,
        String limit,
        long rows,
        boolean isTestable,
        List<String> notes,
        Optional<String> problem,
        Optional<String> standIn) {

    /** Whether it failed and nothing stood in for it. */
    public boolean isLost() {
        return problem.isPresent() && standIn.isEmpty();
    }

    /** The feed with its scope and limit, such as "INFORMATION_SCHEMA.JOBS, acme (US), own jobs only". */
    public String title() {
        return feed + ", " + scope + (limit.isEmpty() ? "" : ", " + limit);
    }

    /** A few words on how it went. Only a fetch has rows to count. */
    public String verdict(boolean fetched) {
        if (problem.isEmpty()) {
            return fetched ? Formats.count(rows, "row") : isTestable ? "works" : "not tested";
        }
        return "failed"
                + (rows > 0 ? " after " + Formats.count(rows, "row") : "")
                + standIn.map(other -> "; " + other + " stands in").orElse("");
    }

    static FeedOutcome worked(FeedReader reader, long rows, List<String> notes) {
        return new FeedOutcome(
                reader.feed().title(),
                reader.scope(),
                reader.limit(),
                rows,
                reader.canBeTested(),
                notes,
                Optional.empty(),
                Optional.empty());
    }

    static FeedOutcome failed(FeedReader reader, long rows, InquestException failure) {
        return new FeedOutcome(
                reader.feed().title(),
                reader.scope(),
                "",
                rows,
                reader.canBeTested(),
                List.of(),
                Optional.of(failure.getMessage()),
                reader.standIn());
    }

    FeedOutcome replacedBy(FeedOutcome other) {
        String name = other.feed.equals(feed) && !other.limit.isEmpty() ? "\"" + other.limit + "\"" : other.feed;
        return new FeedOutcome(feed, scope, limit, rows, isTestable, notes, problem, Optional.of(name));
    }
}
