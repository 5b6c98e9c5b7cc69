package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.bigquery.TokenCounts;
import java.util.List;
import java.util.function.Consumer;

/** The embedding model's tokens: those of the jobs that call it, and of a search index that is rebuilt each morning. */
record TokenRows(Project project, TimeWindow span) implements FeedWriter {
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;
    private static final long TOKENS_A_ROW = 400;
    private static final long SOURCE_ROWS = 50_000;

    /** Where a job filters the model's input, the optimiser has all of the source embedded. */
    static long of(Execution execution) {
        String sql = execution.draft().sql();
        if (!execution.succeeded() || !sql.contains("ML.GENERATE_EMBEDDING")) {
            return 0;
        }
        long rows = sql.contains("WHERE") ? SOURCE_ROWS : execution.measures().outputRows();
        return rows == 0 ? 0 : new Dice(execution.start()).around((double) rows * TOKENS_A_ROW, 0.01);
    }

    /** What the search index takes in the hour from {@code hour}. */
    static long ofIndex(long hour) {
        return hour / HOUR % 24 == 5 ? new Dice(hour).around(1_500_000, 0.15) : 0;
    }

    /** What INFORMATION_SCHEMA.ROUTINES lists. */
    void routines(Consumer<JsonNode> rows) {
        rows.accept(object(
                "routine_catalog",
                project.id(),
                "routine_schema",
                "reference",
                "routine_name",
                "translate_to_english",
                "routine_type",
                "FUNCTION",
                "connection",
                project.id() + ".us.translation",
                "last_altered",
                span.from().toEpochMilli()));
    }

    @Override
    public Feed feed() {
        return TokenCounts.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        add(Project.started(execution) / MINUTE * MINUTE, of(execution), "us-central1", rows);
    }

    @Override
    public void finish(Consumer<JsonNode> rows) {
        for (long hour = (span.from().toEpochMilli() / HOUR + 1) * HOUR;
                hour + MINUTE <= span.to().toEpochMilli();
                hour += HOUR) {
            add(hour, ofIndex(hour), "us-east4", rows);
        }
    }

    private void add(long minute, long tokens, String location, Consumer<JsonNode> rows) {
        if (tokens > 0) {
            ObjectNode point = object(
                    "interval", object("startTime", Records.time(minute), "endTime", Records.time(minute + MINUTE)),
                    "value", object("int64Value", Long.toString(tokens)));
            ObjectNode labels =
                    object("project_id", project.id(), "model_user_id", "gemini-embedding-001", "location", location);
            rows.accept(object(
                    "metric", object("type", TokenCounts.METRIC, "labels", object("type", "input")),
                    "resource", object("labels", labels),
                    "metricKind", "DELTA",
                    "points", List.of(point)));
        }
    }
}
