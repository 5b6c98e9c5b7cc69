package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a month of storage costs under each billing model, and what a switch would save. */
final class StorageCostViews {
    static final Field TABLE = Field.of("table", "Table", NAME, SHOWN, DIMENSION);
    static final Field DATASET = Field.of("dataset", "Dataset", NAME, DIMENSION);
    static final Field PROJECT = Field.of("project", "Project", NAME, DIMENSION);
    static final Field LOCATION = Field.of("location", "Location", NAME, DIMENSION);
    static final Field SIZE = Field.of("logical_bytes", "Logical size", BYTES, SHOWN, SUMMED);
    static final Field MONTHLY = Field.ofTicks("cost", "Estimated a month", "ticks", SHOWN, SUMMED);
    static final Field AS_OF = Field.of("as_of", "As of", TIME);

    private static final Field MODEL =
            Field.of("billing_model", "Billing model", NAME, SHOWN, DIMENSION).oneOf("logical", "physical");
    private static final Field LOGICAL = Field.ofTicks("logical_cost", "If logical", "logical_ticks", SHOWN, SUMMED);
    private static final Field PHYSICAL =
            Field.ofTicks("physical_cost", "If physical", "physical_ticks", SHOWN, SUMMED);

    /** Breaks ties, so that the largest come first while no billing model is known. */
    private static final Field SMALLNESS =
            Field.of("smallness", "Smallness", COUNT, Field.Trait.FILTER_ONLY).computedAs("-logical_bytes");

    private StorageCostViews() {}

    static View tables(Book book) {
        return View.named("storage", "table", Topic.STORAGE, Topic.OPTIONS)
                .from((window, zone) -> summed(book, "folded"), "")
                .key(SMALLNESS.name(), "table")
                .sortedBy("-cost", "-cost")
                .measures(MODEL.computedAs("CASE WHEN count(billing_model) = count(*) THEN"
                        + " if(min(billing_model) = max(billing_model), min(billing_model), 'mixed') END"))
                .caveats((db, question) -> StorageBasis.ofCost(db, book, question))
                .build(
                        TABLE.computedAs("name"),
                        DATASET,
                        PROJECT,
                        LOCATION,
                        MODEL,
                        Field.of("deleted", "Deleted", BOOL, DIMENSION).computedAs("is_deleted"),
                        Field.of("type", "Type", NAME, DIMENSION),
                        MONTHLY,
                        LOGICAL,
                        PHYSICAL,
                        SIZE,
                        Field.of("physical_bytes", "Physical size", BYTES, SUMMED),
                        Field.of("long_term_bytes", "Long-term, logical", BYTES, SUMMED),
                        Field.of("time_travel_bytes", "Time travel", BYTES, SUMMED),
                        Field.of("fail_safe_bytes", "Fail-safe", BYTES, SUMMED),
                        Field.of("rows", "Rows", COUNT, SUMMED).computedAs("row_count"),
                        Field.of("shards", "Shards", COUNT, SUMMED),
                        Field.of("unpriced", "Unpriced", COUNT, SHOWN, SUMMED),
                        Field.of("why_unpriced", "Why unpriced", NAME).computedAs("gap"),
                        Field.of("created", "Created", TIME),
                        Field.of("modified", "Last changed", TIME),
                        AS_OF,
                        SMALLNESS);
    }

    static View tableSavings(Book book) {
        return savings(
                book,
                "table",
                "folded",
                List.of(TABLE.computedAs("name"), DATASET),
                Field.ofTicks("dataset_saving", "For its whole dataset", "dataset_saved_ticks", SHOWN));
    }

    static View datasetSavings(Book book) {
        return savings(
                book,
                "dataset",
                "dataset",
                List.of(Field.of("dataset", "Dataset", NAME, SHOWN)),
                Field.of("tables", "Tables", COUNT, SHOWN, SUMMED));
    }

    private static View savings(Book book, String noun, String column, List<Field> names, Field last) {
        List<Field> fields = new ArrayList<>(names);
        fields.addAll(List.of(
                PROJECT,
                LOCATION,
                MODEL,
                Field.of("cheaper", "Cheaper", NAME, SHOWN, DIMENSION).oneOf("logical", "physical", "neither"),
                LOGICAL,
                PHYSICAL,
                Field.ofTicks("saving", "Estimated saving", "saved_ticks", SHOWN, SUMMED),
                last,
                SMALLNESS,
                Field.of("left_out", "Tables left out", COUNT, SUMMED),
                Field.of("logical_bytes", "Logical size", BYTES, SUMMED),
                Field.of("physical_bytes", "Physical size", BYTES, SUMMED)));
        return View.named(noun + "-savings", noun, Topic.STORAGE, Topic.OPTIONS)
                .from((window, zone) -> StorageSql.sql("storage-savings", summed(book, column)), "")
                .key(SMALLNESS.name(), noun)
                .sortedBy("-saving", "-saving")
                .caveats((db, question) -> after(
                        "The saving is for a month under the other billing model, and negative where that costs more."
                                + " A switch moves the whole dataset, and cannot be undone for 14 days.",
                        StorageBasis.ofCost(db, book, question)))
                .build(fields);
    }

    static View projects(Book book) {
        return View.named("projects", "project", Topic.QUERIES, Topic.STORAGE, Topic.OPTIONS)
                .from(
                        (window, zone) -> StorageSql.sql(
                                "projects",
                                book.jobs(),
                                Sql.within("start_time", window),
                                StorageSql.tables(book.prices())),
                        "")
                .key("project")
                .sortedBy("-compute_cost", "-compute_cost")
                .caveats((db, question) -> after(
                        "Compute is the estimate for this window and storage is for a month, so they are not added.",
                        StorageBasis.ofCost(db, book, question)))
                .build(
                        Field.of("project", "Project", NAME, SHOWN),
                        Field.ofTicks("compute_cost", "Estimated compute", "compute_ticks", SHOWN, SUMMED),
                        Field.of("jobs", "Jobs", COUNT, SHOWN, SUMMED),
                        Field.of("unpriced_jobs", "Unpriced jobs", COUNT, SHOWN, SUMMED),
                        Field.ofTicks("storage_cost", "Estimated storage a month", "storage_ticks", SHOWN, SUMMED),
                        Field.of("tables", "Tables", COUNT, SHOWN, SUMMED),
                        Field.of("unpriced_tables", "Unpriced tables", COUNT, SHOWN, SUMMED),
                        SIZE,
                        Field.ofTicks("logical_cost", "Storage if logical", "logical_ticks", SUMMED),
                        Field.ofTicks("physical_cost", "Storage if physical", "physical_ticks", SUMMED));
    }

    private static Sql summed(Book book, String column) {
        return StorageSql.sql("storage-sums", column, StorageSql.tables(book.prices()));
    }

    private static List<String> after(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
