package inquest.findings;

import inquest.cost.Book;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Resources;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
