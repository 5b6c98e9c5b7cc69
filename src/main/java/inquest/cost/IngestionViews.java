package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import java.util.List;
import java.util.stream.Stream;

/** What was streamed into BigQuery's tables, and what was refused. */
final class IngestionViews {
    private static final long STREAMING_BYTES = 200L << 20;

    /** Failed requests are free, and a streamed row counts as at least 1 KiB. Takes the price of a byte for each. */
    private static final String PRICED = """
            SELECT *, CASE
                WHEN error_code IS NOT NULL THEN 0
                WHEN method = 'write-api' THEN input_bytes * %s
                WHEN input_bytes IS NOT NULL THEN greatest(input_bytes, input_rows * 1024) * %s
            END AS ticks FROM ingestion""";

    private static final Field START = Field.of("time", "Time", TIME, SHOWN);
    private static final Field TABLE = Field.of("table", "Table", NAME, SHOWN, DIMENSION)
            .computedAs("coalesce(project || '.', '') || dataset || '.' || table_name");
    private static final Field METHOD =
            Field.of("method", "Method", NAME, SHOWN, DIMENSION).oneOf("streaming", "write-api");
    private static final Field ERROR = Field.of("error_code", "Error", NAME, SHOWN, DIMENSION);
    private static final Field REQUESTS = Field.of("requests", "Requests", COUNT, SHOWN, SUMMED);
    private static final List<Field> PLACES = List.of(
            Field.of("dataset", "Dataset", NAME, DIMENSION).within("project"),
            Field.of("project", "Project", NAME, DIMENSION),
            Field.of("stream_type", "Stream type", NAME, DIMENSION),
            Field.of("id", "Id", NAME));

    private IngestionViews() {}

    static View writes(Book book) {
        String priced = PRICED.formatted(
                Ticks.each(book.prices().net("ingestion.write-api").orElseThrow(), Ticks.GIB),
                Ticks.each(book.prices().net("ingestion.streaming").orElseThrow(), STREAMING_BYTES));
        Field cost = Field.ofTicks("cost", "Estimated cost", "ticks", SHOWN, SUMMED);
        Field bytes = Field.of("bytes", "Bytes written", BYTES, SHOWN, SUMMED).computedAs(ifWritten("input_bytes"));
        Field rows = Field.of("rows", "Rows written", COUNT, SHOWN, SUMMED).computedAs(ifWritten("input_rows"));
        Field failed = Field.of("failed_requests", "Failed", COUNT, SHOWN, SUMMED)
                .computedAs("if(error_code IS NULL, 0, requests)");
        return View.named("ingestion", "table minute", Topic.INGESTION)
                .from((window, zone) -> Sql.of(priced), "time")
                .key("time", "id", "project")
                .sortedBy("-time", "-cost")
                .metrics(cost.summed(), bytes.summed(), rows.summed())
                .caveats("An estimate at " + book.prices().inSentence()
                        + ", with no free tier, and apart from the jobs'."
                        + " Failed requests are free. A streamed row counts as at least 1 KiB.")
                .build(withPlaces(START, TABLE, METHOD, cost, bytes, rows, REQUESTS, failed, ERROR));
    }

    static View errors() {
        return View.named("ingestion-errors", "table minute", Topic.INGESTION)
                .from((window, zone) -> Sql.of("FROM ingestion WHERE error_code IS NOT NULL"), "time")
                .key("time", "id", "project")
                .sortedBy("-time", "-requests")
                .measures(
                        Field.of("first_time", "First seen", TIME, SHOWN).computedAs("min(time)"),
                        Field.of("last_time", "Last seen", TIME, SHOWN).computedAs("max(time)"))
                .metrics(REQUESTS.summed())
                .build(withPlaces(
                        START,
                        ERROR,
                        TABLE,
                        METHOD,
                        REQUESTS,
                        Field.of("rows", "Rows refused", COUNT, SHOWN, SUMMED).computedAs("input_rows"),
                        Field.of("bytes", "Bytes refused", BYTES, SUMMED).computedAs("input_bytes")));
    }

    private static String ifWritten(String column) {
        return "if(error_code IS NULL, " + column + ", 0)";
    }

    private static List<Field> withPlaces(Field... fields) {
        return Stream.concat(Stream.of(fields), PLACES.stream()).toList();
    }
}
