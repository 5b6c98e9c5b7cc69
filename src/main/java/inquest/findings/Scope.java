package inquest.findings;

import inquest.cost.Book;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a rule is asked about.
 *
 * @param window may have no start or no end
 * @param limits the rule's thresholds as they are set
 * @param shared what was worked out already for this window, by any rule
 */
public record Scope(
        Db db, Book book, TimeWindow window, ZoneId zone, Map<Threshold, Double> limits, Map<String, Object> shared) {
    /** What runs daily needs this long to have a usual value. */
    private static final Duration ENOUGH_HISTORY = Duration.ofDays(6);

    /** Works a value out the first time that any rule asks for this name. */
    @SuppressWarnings("unchecked")
    <T> T once(String name, Supplier<T> value) {
        if (!shared.containsKey(name)) {
            shared.put(name, value.get());
        }
        return (T) Objects.requireNonNull(shared.get(name));
    }

    /** Whether a stored record of the window meets a condition in SQL. */
    boolean hasAny(Topic topic, String condition) {
        return !db.rows(Sql.compose(
                        "SELECT 1 FROM {} WHERE {} AND ({}) LIMIT 1",
                        topic.table(),
                        Sql.within(topic.timeColumn(), window),
                        condition))
                .isEmpty();
    }

    /** From the first to the last stored record of these topics before the window's end. */
    Optional<TimeWindow> stored(List<Topic> topics) {
        List<Sql> times = topics.stream()
                .map(topic -> Sql.compose("SELECT {} AS time FROM {}", topic.timeColumn(), topic.table()))
                .toList();
        Row span = db.rows(Sql.compose(
                        "SELECT min(time) AS first, max(time) AS last FROM ({}) WHERE time < {}",
                        Sql.join(" UNION ALL ", times),
                        Sql.of("?", window.to())))
                .get(0);
        return span.time("first")
                .map(first ->
                        new TimeWindow(first, span.time("last").orElseThrow().plusMillis(1)));
    }

    /** The gap of a rule that holds things against their own past, if these topics have too little of it. */
    List<String> shortHistory(List<Topic> topics) {
        return stored(topics).filter(span -> span.length().compareTo(ENOUGH_HISTORY) < 0).stream()
                .map(span -> "what is stored starts at " + minute(span.from()) + ", too late to judge what runs daily")
                .toList();
    }

    double limit(Threshold threshold) {
        return Objects.requireNonNull(limits.get(threshold));
    }

    /** The rows of {@code sql/findings/NAME.sql}, in which {@code parts} fill the {@code {}} marks. */
    List<Row> rows(String name, Object... parts) {
        return db.rows(Sql.compose(Resources.text("sql/findings/" + name + ".sql"), parts));
    }

    /** A row with the window as {@code since} and {@code until}, and each threshold under its name with underscores. */
    Sql asked() {
        List<Sql> columns = new ArrayList<>(
                List.of(Sql.of("?::TIMESTAMP AS since", window.from()), Sql.of("?::TIMESTAMP AS until", window.to())));
        limits.forEach((threshold, value) ->
                columns.add(Sql.of("?::DOUBLE AS " + Sql.name(threshold.name().replace('-', '_')), value)));
        return Sql.compose("(SELECT {})", Sql.join(", ", columns));
    }

    String minute(Instant time) {
        return Formats.minute(time, zone);
    }
}
