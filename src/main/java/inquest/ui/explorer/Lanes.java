package inquest.ui.explorer;

import inquest.model.Row;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.ui.control.TimeAxis;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How the rows of a view lie on a time axis. The view has the fields {@code status}, {@code start_time}, {@code end_time}
 * and {@code duration_ms}; a row with no end lasts for its duration.
 *
 * @param key the fields that tell lanes apart
 * @param title the fields that name a lane
 */
public record Lanes(List<String> key, List<String> title) {
    private static final int MOST_BARS = 5_000;

    /** A bar's id is its row's position in the grid. */
    record Drawing(List<TimeAxis.Lane> lanes, long rows, String note) {}

    /** Lanes that hold a failure come first, and then those with something at work. */
    Drawing read(Db db, Question question) {
        List<Row> rows = db.rows(Sql.compose(
                """
                SELECT *, count(*) OVER () AS drawable FROM (SELECT *, count(*) OVER () AS total FROM (
                    SELECT row_number() OVER () - 1 AS position, concat_ws(chr(10), {}) AS lane, concat_ws(': ', {}) AS title,
                        coalesce(status, 'unknown') AS status, start_time, duration_ms,
                        coalesce(end_time, start_time + to_milliseconds(coalesce(duration_ms, 0))) AS end_time
                    FROM ({})))
                WHERE start_time IS NOT NULL ORDER BY status = 'succeeded', start_time DESC, position LIMIT {}""", names(key), names(title), Selection.of(question).sql(), MOST_BARS));
        List<TimeAxis.Lane> lanes = rows.stream()
                .collect(Collectors.groupingBy(row -> row.text("lane").orElse(""), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ofLane -> new TimeAxis.Lane(
                        ofLane.get(0).text("title").orElse(""),
                        ofLane.stream()
                                .map(row -> barOf(row, question.zone()))
                                .sorted(Comparator.comparing(TimeAxis.Bar::from))
                                .toList()))
                .sorted(Comparator.comparing((TimeAxis.Lane lane) -> lacks(lane, "failed"))
                        .thenComparing(lane -> lacks(lane, "running"))
                        .thenComparing(TimeAxis.Lane::title, String.CASE_INSENSITIVE_ORDER))
                .toList();
        if (rows.isEmpty()) {
            return new Drawing(lanes, 0, "Nothing to draw");
        }
        long total = rows.get(0).number("total").orElseThrow();
        long drawable = rows.get(0).number("drawable").orElseThrow();
        return new Drawing(
                lanes,
                total,
                drawable > rows.size()
                        ? Formats.count(drawable - rows.size()) + " older ones are not drawn, successes first"
                        : total > drawable ? Formats.count(total - drawable) + " of unknown start are not drawn" : "");
    }

    private static boolean lacks(TimeAxis.Lane lane, String status) {
        return lane.bars().stream().noneMatch(bar -> bar.status().equals(status));
    }

    private static TimeAxis.Bar barOf(Row row, ZoneId zone) {
        Instant start = row.time("start_time").orElseThrow();
        String status = row.text("status").orElseThrow();
        return new TimeAxis.Bar(
                row.number("position").orElseThrow().intValue(),
                start,
                row.time("end_time").orElseThrow(),
                status,
                row.text("title").orElse("") + ": " + status
                        + row.number("duration_ms")
                                .map(millis -> ", " + Formats.duration(millis))
                                .orElse("")
                        + ", from " + Formats.time(start, zone));
    }

    private static String names(List<String> fields) {
        return fields.stream().map(Sql::name).collect(Collectors.joining(", "));
    }
}
