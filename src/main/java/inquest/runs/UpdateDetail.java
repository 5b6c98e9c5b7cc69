package inquest.runs;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.View;
import inquest.source.databricks.PipelineFeeds;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the event log tells of one update, over all of its time.
 *
 * @param errors one event for each different cause, newest first
 * @param asked how the last asking about its pipeline went, unless that was answered for another time
 */
public record UpdateDetail(
        long events, List<Row> errors, List<Row> flows, List<Row> expectations, Optional<LookupLog.Entry> asked) {
    public static final int MOST_ROWS = 30;

    static final Sql ERRORS = Sql.of(Resources.text("sql/runs/update-errors.sql"));

    private static final int MOST_ERRORS = 3;

    public static UpdateDetail of(Db db, Row update) {
        String own = filterOf(update);
        Question all = Question.of(EventLogViews.EVENT_VIEW, TimeWindow.ALL, own);
        List<Row> errors = Pages.read(db, all.narrowedBy("level:ERROR"), List.of(), 0, 200);
        Set<Optional<String>> telling = db
                .rows(Sql.compose(
                        "SELECT id FROM ({}) WHERE update_id = {} QUALIFY rank() OVER (ORDER BY weight DESC) = 1",
                        ERRORS,
                        Sql.of("?", update.text("update_id").orElse(""))))
                .stream()
                .map(error -> error.text("id"))
                .collect(Collectors.toSet());
        Set<Object> seen = new HashSet<>();
        return new UpdateDetail(
                Pages.count(db, all),
                errors.stream()
                        .filter(error -> telling.contains(error.text("id")))
                        .filter(error -> seen.add(error.text("what")))
                        .limit(MOST_ERRORS)
                        .toList(),
                worst(db, EventLogViews.FLOW_VIEW, own, "-dropped"),
                worst(db, EventLogViews.EXPECTATION_VIEW, own, "-failed"),
                update.text("pipeline_id")
                        .flatMap(id -> LookupLog.of(db, Subject.pipeline(id), PipelineFeeds.EVENTS.id()))
                        .filter(entry -> entry.bearsOn(spanOf(update))));
    }

    /** The terms that keep the rows of a row's update, in any view of pipelines. */
    public static String filterOf(Row row) {
        return Filter.term("pipeline_id", row.get("pipeline_id")) + " "
                + Filter.term("update_id", row.get("update_id"));
    }

    /** The time in which an update's events lie. */
    public static TimeWindow spanOf(Row update) {
        Duration margin = Duration.ofMinutes(5);
        Instant from = update.time("start_time")
                .map(start -> start.minus(margin))
                .orElseGet(() -> update.time("time").orElseThrow().minus(Duration.ofDays(1)));
        return update.time("end_time")
                .filter(from::isBefore)
                .map(end -> new TimeWindow(from, end.plus(margin)))
                .orElse(TimeWindow.since(from));
    }

    /** The events that a row of flows or of expectations is summed from, newest first. */
    public static Question countsOf(Row summed) {
        return Question.of(
                EventLogViews.EVENT_VIEW,
                TimeWindow.ALL,
                filterOf(summed) + " " + Filter.term("flow", summed.get("flow")));
    }

    /** What each event counted for a row of expectations, newest first: its id, time, passed and failed. */
    public static List<Row> testsOf(Db db, Row expectation) {
        Question events = countsOf(expectation);
        return db.rows(Sql.compose(
                """
        SELECT id, time, test.passed AS passed, test.failed AS failed
        FROM (SELECT id, time, unnest(expectations) AS test FROM {} WHERE {})
        WHERE test.name = {} ORDER BY time DESC, id LIMIT {}""",
                events.from(),
                events.where(),
                Sql.of("?", expectation.text("expectation").orElse("")),
                MOST_ROWS));
    }

    /** One more than is shown, to tell that there are more. */
    private static List<Row> worst(Db db, View view, String filter, String sort) {
        return Pages.read(db, Question.of(view, TimeWindow.ALL, filter).sortedBy(sort), List.of(), 0, MOST_ROWS + 1);
    }
}
