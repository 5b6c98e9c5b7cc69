package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.List;

/** Each partitioned table: its grain, how many partitions it has, their range and size, and when they expire. */
final class PartitionsView {
    private static final String LISTED = StorageSql.stillListed(Topic.PARTITIONS);
    private static final Sql TABLES =
            StorageSql.sql("partitions", LISTED, StorageSql.option("table", "partition_expiration_days", LISTED));

    static final View VIEW = View.named("partitions", "partitioned table", Topic.PARTITIONS, Topic.OPTIONS)
            .from((window, zone) -> TABLES, "")
            .key("name")
            .sortedBy("-logical_bytes", "-logical_bytes")
            .caveats(PartitionsView::caveats)
            .build(
                    StorageCostViews.TABLE.computedAs("folded"),
                    StorageCostViews.DATASET,
                    StorageCostViews.PROJECT,
                    StorageCostViews.LOCATION,
                    Field.of("grain", "Grain", NAME, SHOWN, DIMENSION)
                            .oneOf("hour", "day", "month", "year", "integer range"),
                    Field.of("partitions", "Partitions", COUNT, SHOWN, SUMMED),
                    Field.of("first", "First", NAME, SHOWN).computedAs("first_id"),
                    Field.of("last", "Last", NAME, SHOWN).computedAs("last_id"),
                    Field.of("expiry", "Expiry", NAME, SHOWN, DIMENSION),
                    Field.of("expiry_days", "Expiry in days", AMOUNT),
                    StorageCostViews.SIZE.computedAs("bytes"),
                    Field.of("largest_bytes", "Largest partition", BYTES),
                    Field.of("null_bytes", "In NULL", BYTES, SHOWN, SUMMED),
                    Field.of("unpartitioned_bytes", "Unpartitioned", BYTES, SHOWN, SUMMED),
                    Field.of("long_term_bytes", "Long-term", BYTES, SUMMED),
                    Field.of("rows", "Rows", COUNT, SUMMED).computedAs("row_count"),
                    Field.of("modified", "Last changed", TIME),
                    Field.of("name", "Name with its shard", NAME),
                    StorageCostViews.AS_OF);

    private PartitionsView() {}

    private static List<String> caveats(Db db, Question question) {
        List<String> sentences =
                new ArrayList<>(StorageBasis.asOf(db, "Partitions", Topic.PARTITIONS, LISTED, question.zone()));
        if (!sentences.isEmpty()) {
            sentences.add("The count and range leave out __NULL__ and __UNPARTITIONED__; the size holds them.");
        }
        long unknown = db.number(Sql.compose("SELECT count(*) - count(expiry) FROM ({})", TABLES));
        if (unknown > 0) {
            sentences.add("The expiry of " + Formats.count(unknown, "table")
                    + " is not known. Fetch options, or import TABLE_OPTIONS.");
        }
        return sentences;
    }
}
