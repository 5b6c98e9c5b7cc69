package inquest.source.live;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;

/**
 * Reads one feed for one scope.
 *
 * <p>Methods throw {@link InquestException}: of kind PERMISSION with the grant to ask for, REMOTE with the cause, or
 * CANCELLED once the remote statement has been told to stop.
 */
public interface FeedReader {
    /** Ends a sentence on how to repair rows that were stored with less access. */
    String FETCH_AGAIN = "choose \"Fetch this window again\", or run fetch --again.";

    Feed feed();

    default boolean coversAny(Set<Topic> topics) {
        return feed().covers().stream().anyMatch(topics::contains);
    }

    /** As in {@link Coverage#scope()}. */
    String scope();

    /** As in {@link Coverage#limit()}. Valid once {@link #probe} has passed. */
    default String limit() {
        return "";
    }

    /** The span to read when the user asks for {@code asked}: an API keeps less, and lineage summaries reach further. */
    default TimeWindow span(TimeWindow asked, Instant now) {
        return asked;
    }

    /** Whether to read this feed before the others are counted, which may have to wait for a warehouse. */
    default boolean goesFirst() {
        return false;
    }

    /** Whether each row sums up a UTC day, so that every window it is given must start at midnight. */
    default boolean isDailySummary() {
        return false;
    }

    /** The reader to use instead when this one is denied or unavailable. */
    default Optional<FeedReader> fallback() {
        return Optional.empty();
    }

    /** For a feed that only adds detail, what serves if it cannot be read. Its failure then does not fail a fetch. */
    default Optional<String> standIn() {
        return Optional.empty();
    }

    /** The parts of this fetch's {@code span} to read even if they have settled. Asked before any is counted. */
    default List<TimeWindow> readAgain(TimeWindow span) {
        return List.of();
    }

    /** Checks as cheaply as it can that the feed is readable, and returns what the user should know of it. */
    List<String> probe(Work work);

    /** What a connection test does: the probe, and any check that a fetch makes in another way. */
    default List<String> test(Work work) {
        return probe(work);
    }

    /** Whether passing {@link #test} shows that the feed can be read. */
    default boolean canBeTested() {
        return true;
    }

    /** Asked before {@code window} is counted and read, so that no row that it speaks for arrives after that. */
    default Delivery delivery(TimeWindow window, Instant now, Work work) {
        return new Delivery(now.minus(feed().lag()), List.of());
    }

    /** Offered before anything else is asked: the reservations that stored jobs ran in. */
    default void knowReservations(Supplier<List<String>> reservations) {}

    /** Offered before each read: the tables that stored statements name, in lower case and the most named first. */
    default void startFrom(Supplier<List<String>> namedTables) {}

    /** The price of reading {@code window} once, in dollars, found without spending anything. Needs no probe. */
    default Optional<BigDecimal> price(TimeWindow window, Work work) {
        return Optional.empty();
    }

    /** The number of rows in each UTC hour of {@code window} that has any; empty where the feed cannot count. */
    default Optional<SortedMap<Instant, Long>> count(TimeWindow window, Work work) {
        return Optional.empty();
    }

    /** Gives {@code sink} every row whose time lies in {@code window}. It may add older ones that still run. */
    void read(TimeWindow window, RowSink sink, Work work);

    /** What reading about one {@link Subject} has shown besides rows, such as that a part was left out. */
    default List<String> remarks() {
        return List.of();
    }
}
