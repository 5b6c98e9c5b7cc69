package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.TimeWindow;
import inquest.source.bigquery.IngestionTimelines;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Clicks through the Write API and orders by streaming inserts, both in batches. Some requests are refused. */
record IngestionRows(Project project, TimeWindow span) {
    private static final long MINUTE = 60_000;
    private static final long ORDER_BYTES = 1400;

    List<FeedWriter> writers() {
        return List.of(
                FeedWriter.of(IngestionTimelines.WRITE_API, rows -> every(20).forEach(time -> clicks(time, rows))),
                FeedWriter.of(IngestionTimelines.STREAMING, rows -> every(60).forEach(time -> orders(time, rows))));
    }

    /** The bytes that the Write API took in the hour from {@code hour}. */
    static long writtenBytes(long hour) {
        return LongStream.of(0, 20, 40)
                        .map(minute -> clicksAt(hour + minute * MINUTE))
                        .sum()
                * Measures.BYTES_PER_ROW;
    }

    static long streamedBytes(long hour) {
        return ordersAt(hour) * ORDER_BYTES;
    }

    private LongStream every(int minutes) {
        long step = minutes * MINUTE;
        return LongStream.iterate(
                (span.from().toEpochMilli() / step + 1) * step,
                time -> time + MINUTE <= span.to().toEpochMilli(),
                time -> time + step);
    }

    private void clicks(long time, Consumer<JsonNode> rows) {
        rows.accept(minute(time, "web_events", "DEFAULT", "OK", clicksAt(time), Measures.BYTES_PER_ROW));
        if (new Dice(~time).chance(0.03)) {
            rows.accept(minute(
                    time, "web_events", "DEFAULT", "RESOURCE_EXHAUSTED", clicksAt(time) / 8, Measures.BYTES_PER_ROW));
        }
    }

    private void orders(long time, Consumer<JsonNode> rows) {
        rows.accept(minute(time, "orders", null, null, ordersAt(time), ORDER_BYTES));
        if (new Dice(~time).chance(0.08)) {
            rows.accept(minute(time, "orders", null, "INVALID_VALUE", ordersAt(time) / 200, ORDER_BYTES));
        }
    }

    private static long clicksAt(long time) {
        return new Dice(time).around(300_000, 0.2);
    }

    private static long ordersAt(long time) {
        return new Dice(time).around(4_000, 0.3);
    }

    private JsonNode minute(
            long time, String table, @Nullable String stream, @Nullable String error, long rows, long rowBytes) {
        return object(
                "start_timestamp", time,
                "project_id", project.id(),
                "dataset_id", "raw",
                "table_id", table,
                "stream_type", stream,
                "error_code", error,
                "total_requests", 1 + rows / 500,
                "total_rows", rows,
                "total_input_bytes", rows * rowBytes);
    }
}
