package inquest.cost;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.FILTER_ONLY;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Platform;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.TableMatch;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.stream.Stream;

/** The estimate: BigQuery's jobs and Databricks' usage, each record once and at its price. */
public final class CostView {
    public static final String NAME_OF_VIEW = "cost";

    public static final Field COST = Field.ofTicks("cost", "Estimated cost", "ticks", SHOWN, SUMMED);
    static final Field WHY_UNPRICED =
            Field.of("why_unpriced", "Why unpriced", NAME).computedAs("gap");
    static final Field USERS =
            Field.of("users", "Users", COUNT, SHOWN, Field.Trait.SLOW).computedAs("count(DISTINCT \"user\")");
    static final Field CACHE_RATIO =
            Field.of("cache_ratio", "From cache", RATIO, SHOWN).computedAs("avg(cache_hit::INTEGER)");
    static final Field EXAMPLE =
            Field.of("example", "SQL", TEXT, Field.Trait.SLOW).computedAs("min(preview)");
    public static final Field UNPRICED =
            Field.of("unpriced", "Unpriced", COUNT, SHOWN).computedAs("count(*) - count(ticks)");

    private final Book book;
    private final boolean hasJobs;
    private final boolean hasUsage;

    private CostView(Book book) {
        this.book = book;
        hasUsage = book.has(Platform.DATABRICKS);
        hasJobs = book.has(Platform.BIGQUERY) || !hasUsage;
    }

    public static View of(Book book) {
        return new CostView(book).view();
    }

    /** The SELECT that the view's fields are over. */
    static Sql records(Book book) {
        return new CostView(book).records();
    }

    /** Columns of the other platform are there too, and empty, so that a script need not know which it asks. */
    private Sql records() {
        return Sql.compose(Resources.text("sql/cost/records.sql"), book.jobs(), hasJobs, book.usage(), hasUsage);
    }

    private View view() {
        Field currency = book.currencyField();
        Field dbus = ofUsage("dbus", "DBUs", AMOUNT, SHOWN, SUMMED)
                .computedAs("from_billionths(dbus)")
                .keyedBy("dbus")
                .totalledAs("from_billionths(sum(dbus))");
        Field bytes = ofJobs("billed_bytes", "Bytes billed", BYTES, SHOWN, SUMMED);
        Field slots = ofJobs("slot_ms", "Slot time", DURATION, SHOWN, SUMMED);
        Field[] metrics = Stream.of(COST, dbus, bytes, slots)
                .filter(field -> field.is(SHOWN))
                .map(Field::summed)
                .toArray(Field[]::new);
        return View.named(NAME_OF_VIEW, hasUsage ? "record" : "job", book.topics())
                .from((window, zone) -> records(), "time")
                .key("time", "id", "project", "location", "record_type")
                .sortedBy("-time", "-cost")
                .searching(word -> Conditions.contains("searched", word), "false")
                .measures(
                        hasJobs
                                ? new Field[] {UNPRICED, currency, USERS, CACHE_RATIO, EXAMPLE}
                                : new Field[] {UNPRICED, currency})
                .metrics(metrics)
                .caveats((db, question) -> Basis.of(db, book, question))
                .build(
                        Field.of("time", "Time", TIME, SHOWN),
                        COST,
                        currency,
                        Field.of("basis", "Basis", NAME).oneOf("list price", "slot allocation"),
                        WHY_UNPRICED,
                        ofUsage("job", "Job", NAME, SHOWN, DIMENSION).within("job_key"),
                        Field.of("user", "User", NAME, SHOWN, DIMENSION),
                        ofUsage("run", "Run", NAME, DIMENSION, Field.Trait.ONE_OFF)
                                .within("job", "job_key"),
                        ofUsage("warehouse", "Warehouse", NAME, SHOWN, DIMENSION),
                        ofUsage("pipeline", "Pipeline", NAME, DIMENSION),
                        ofUsage("cluster", "Cluster", NAME, SHOWN, DIMENSION),
                        ofJobs("model", "dbt model", NAME, DIMENSION),
                        ofJobs("fingerprint", "Fingerprint", NAME, DIMENSION),
                        ofJobs("table", "Table", NAME, DIMENSION).computedAs("charged_table"),
                        ofJobs("sender", "Sender", NAME, DIMENSION),
                        ofJobs("type", "Type", NAME, DIMENSION),
                        ofUsage("product", "Product", NAME, DIMENSION),
                        Field.of("sku", "SKU", NAME, SHOWN, DIMENSION),
                        ofJobs("project", "Project", NAME, DIMENSION),
                        ofUsage("workspace", "Workspace", NAME, DIMENSION),
                        ofJobs("reservation", "Reservation", NAME, DIMENSION),
                        ofJobs("status", "Status", STATUS, SHOWN, DIMENSION)
                                .oneOf("succeeded", "failed", "canceled", "running", "queued"),
                        dbus,
                        bytes,
                        slots,
                        Field.of("duration_ms", "Duration", DURATION),
                        ofJobs("preview", "SQL", TEXT, SHOWN),
                        Field.of("uses", "Table read or written", NAME, FILTER_ONLY)
                                .matchedBy(table -> TableMatch.of(table, "tables")),
                        Field.of("job_or_script", "A job, or the jobs of a script", NAME, FILTER_ONLY)
                                .matchedBy(id -> Sql.compose(
                                        "{} OR {}", Conditions.fits("id", id), Conditions.fits("parent_id", id))),
                        Field.of("cache_hit", "From cache", BOOL),
                        Field.of("error_code", "Error class", NAME),
                        Field.of("platform", "Platform", NAME),
                        Field.of("id", "Id", NAME),
                        Field.of("statement_id", "BigQuery job", NAME)
                                .computedAs("CASE WHEN platform = 'bigquery' THEN id END"),
                        Field.of("location", "Location", NAME),
                        Field.of("record_type", "Record type", NAME),
                        Field.of("quantity", "Quantity", AMOUNT).computedAs("from_billionths(quantity)"),
                        Field.of("unit", "Unit", NAME),
                        Field.of("job_key", "Workspace and job id", NAME),
                        Field.of("job_id", "Job id", NAME),
                        Field.of("warehouse_id", "Warehouse id", NAME),
                        Field.of("cluster_id", "Cluster id", NAME),
                        Field.of("pipeline_id", "Pipeline id", NAME),
                        Field.of("update_id", "Pipeline update", NAME),
                        Field.of("tags", "Tags", TEXT, BULKY));
    }

    private Field ofJobs(String name, String label, Field.Type type, Field.Trait... traits) {
        return offeredIf(hasJobs, name, label, type, traits);
    }

    private Field ofUsage(String name, String label, Field.Type type, Field.Trait... traits) {
        return offeredIf(hasUsage, name, label, type, traits);
    }

    private static Field offeredIf(boolean applies, String name, String label, Field.Type type, Field.Trait... traits) {
        return Field.of(
                name,
                label,
                type,
                Stream.of(traits).filter(trait -> applies || trait == SUMMED).toArray(Field.Trait[]::new));
    }
}
