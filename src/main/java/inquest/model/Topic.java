package inquest.model;

import java.time.Duration;
import java.util.Locale;
import java.util.Set;

/** A kind of record. Each has one common table, which all of its feeds fill. */
public enum Topic {
    QUERIES("Queries", "statements", "start_time", Need.MAIN),
    AUDIT("Audit", "events", "time", Need.MAIN),
    LINEAGE("Lineage", "accesses", "time", Need.MAIN),
    COLUMN_LINEAGE("Column lineage", "column_accesses", "time", Need.EXTRA),
    USAGE("Usage", "usage", "time", Need.EXTRA),
    PRICES("List prices", "list_prices", "time", Need.SUPPORTING),
    NAMES("Names of jobs and compute", "names", "time", Need.SUPPORTING),
    RUNS("Job runs", "run_slices", "time", Need.SUPPORTING),
    TASKS("Task runs", "task_slices", "time", Need.SUPPORTING),
    RUN_REPORTS("Errors and output of runs", "run_reports", "time", Need.SUPPORTING),
    NODES("CPU and memory of nodes", "node_minutes", "time", Need.ON_REQUEST),
    UPDATES("Pipeline updates", "update_slices", "time", Need.SUPPORTING),
    PIPELINE_EVENTS("Pipeline events", "pipeline_events", "time", Need.ON_REQUEST),
    CLUSTER_EVENTS("Cluster events", "cluster_events", "time", Need.ON_REQUEST),
    CLUSTERS("State of clusters", "cluster_states", "time", Need.ON_REQUEST),
    LOGS("Logs", "log_records", "near_time", Need.ON_REQUEST),
    STAGES("Spark stages", "spark_stages", "time", Need.ON_REQUEST),
    SPARK_TASKS("Spark tasks", "spark_tasks", "time", Need.ON_REQUEST),
    TOKENS("Model tokens", "tokens", "time", Need.ON_REQUEST),
    ROUTINES("Routines", "routines", "time", Need.ON_REQUEST),
    BILLED("Billing export", "billed", "time", Need.EXTRA),
    SLOTS("Slot use", "slot_use", "time", Need.ON_REQUEST),
    RESERVATIONS("Reservations", "reservation_use", "time", Need.ON_REQUEST),
    INGESTION("Ingestion", "ingestion", "time", Need.ON_REQUEST),
    STORAGE("Storage", "table_sizes", "time", Need.ON_REQUEST),
    OPTIONS("Dataset and table options", "object_options", "time", Need.ON_REQUEST),
    PARTITIONS("Partitions", "partitions", "time", Need.ON_REQUEST),
    RECOMMENDATIONS("Recommendations", "recommendations", "time", Need.ON_REQUEST);

    /** How much a source is expected to have a topic. */
    public enum Need {
        /** Every source, so that its lack is always shown. */
        MAIN,
        /** Only one platform or one setting has it. */
        EXTRA,
        /** It names or prices the records of another topic. */
        SUPPORTING,
        /** Fetched only when asked for, since each query is billed and many projects have no use for it. */
        ON_REQUEST
    }

    private final String title;
    private final String table;
    private final String timeColumn;
    private final Need need;

    Topic(String title, String table, String timeColumn, Need need) {
        this.title = title;
        this.table = table;
        this.timeColumn = timeColumn;
        this.need = need;
    }

    public String table() {
        return table;
    }

    public String timeColumn() {
        return timeColumn;
    }

    public String title() {
        return title;
    }

    /** Whether it describes the moment of its last fetch, whatever the window. */
    public boolean isSnapshot() {
        return Set.of(PRICES, NAMES, STORAGE, OPTIONS, PARTITIONS, RECOMMENDATIONS, ROUTINES)
                .contains(this);
    }

    /** How finely its records divide time. */
    public Duration grain() {
        return switch (this) {
            case USAGE, BILLED -> Duration.ofHours(1);
            case SLOTS, RESERVATIONS, INGESTION, NODES, TOKENS -> Duration.ofMinutes(1);
            default -> Duration.ZERO;
        };
    }

    /** Whether a platform has such records at all. */
    public boolean isOn(Platform platform) {
        return switch (this) {
            case QUERIES, AUDIT, LINEAGE -> true;
            case BILLED, SLOTS, RESERVATIONS, INGESTION, STORAGE, OPTIONS, PARTITIONS, RECOMMENDATIONS ->
                platform == Platform.BIGQUERY;
            case TOKENS, ROUTINES -> platform == Platform.BIGQUERY;
            default -> platform == Platform.DATABRICKS;
        };
    }

    public Need need() {
        return need;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
