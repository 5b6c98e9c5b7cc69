package inquest.runs;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.FACET;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;

/** The stored records of driver, executor and init-script logs. */
public final class LogsView {
    public static final String NAME_OF_VIEW = "logs";

    private static final Field ERRORS =
            Field.of("errors", "Errors", COUNT, SHOWN).computedAs("count(*) FILTER (level IN ('ERROR', 'FATAL'))");

    // As a SELECT, it is sorted by its key, which keeps the lines of one second in order.
    public static final View VIEW = View.named(NAME_OF_VIEW, "record", Topic.LOGS)
            .from((window, zone) -> Sql.of("FROM log_records"), "near_time")
            .key("near_time", "file", "line", "id")
            .sortedBy("near_time", "-count")
            .searching(word -> Conditions.contains("message", word), "is_cut")
            .measures(
                    ERRORS,
                    Field.of("first_time", "First", TIME, SHOWN).computedAs("min(near_time)"),
                    Field.of("last_time", "Last", TIME, SHOWN).computedAs("max(near_time)"))
            .metrics(Field.of("count", "Records", COUNT).computedAs("count(*)"), ERRORS)
            .caveats("A log's times are read as UTC unless they name an offset. Asking about a cluster stores only"
                    + " its warnings, errors and plain output.")
            .build(
                    Field.of("time", "Time stamp", TIME),
                    Field.of("near_time", "Time, or about", TIME, SHOWN),
                    Field.of("level", "Level", NAME, SHOWN, FACET, DIMENSION)
                            .oneOf("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"),
                    Field.of("message", "Message", TEXT, SHOWN),
                    Field.of("root_cause", "Root cause", TEXT, SHOWN, DIMENSION),
                    Field.of("cluster", "Cluster", NAME, SHOWN, FACET, DIMENSION)
                            .computedAs(StagesView.CLUSTER),
                    Field.of("cluster_id", "Cluster id", NAME),
                    Field.of("origin", "Written by", NAME, FACET, DIMENSION)
                            .oneOf("driver", "executor", "init_script", "event_log"),
                    Field.of("log", "Log", NAME, DIMENSION),
                    Field.of("logger", "Logger", NAME, DIMENSION),
                    Field.of("file", "File", NAME, DIMENSION),
                    Field.of("line", "Line", COUNT),
                    Field.of("is_cut", "Too long, and cut", BOOL),
                    Field.of("id", "Id", NAME));

    private LogsView() {}
}
