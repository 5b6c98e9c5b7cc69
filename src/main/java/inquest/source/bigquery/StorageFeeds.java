package inquest.source.bigquery;

import inquest.model.Topic;
import inquest.source.Feed;
import inquest.text.Resources;
import java.util.List;

/**
 * The feeds that describe storage and routines as they are now.
 *
 * <p>None of their views has a location or a time of listing: a fetch adds both, and one record that has nothing else,
 * which shows what was not listed. A file is taken to be of the latest time that it mentions.
 */
public final class StorageFeeds {
    /** The native column that a fetch adds. */
    public static final String LISTED = "listed_time";

    static final String BILLING_MODEL = "storage_billing_model";
    static final String PARTITION_EXPIRY = "partition_expiration_days";

    private static final String ADDED = LISTED + " TIME, location TEXT";
    private static final String METADATA_GRANT = MetadataQueries.ROLE + " on the project";

    public static final Feed SIZES = Feed.named("bigquery.table-storage", "INFORMATION_SCHEMA.TABLE_STORAGE")
            .columns(ADDED)
            .columns("""
                    project TEXT project_id table_catalog, table_schema TEXT, table_name TEXT, creation_time TIME,
                    total_rows LONG, total_logical_bytes LONG, active_logical_bytes LONG, long_term_logical_bytes LONG,
                    active_physical_bytes LONG, long_term_physical_bytes LONG, time_travel_physical_bytes LONG,
                    fail_safe_physical_bytes LONG, storage_last_modified_time TIME, deleted BOOL, table_type TEXT,
                    managed_table_type TEXT, table_deletion_time TIME
                    """)
            .marks("total_logical_bytes", "active_logical_bytes", "active_physical_bytes")
            .foreign("partition_id", "storage_tier", "total_billable_bytes")
            .grant(METADATA_GRANT)
            .map(Topic.STORAGE, mapping("table-storage"))
            .build("table_name", LISTED);

    public static final Feed DATASET_OPTIONS = options(
                    "bigquery.dataset-options", "SCHEMATA_OPTIONS", "dataset", "NULL", BILLING_MODEL)
            .columns("project TEXT catalog_name, dataset TEXT schema_name")
            .foreign("table_name", "model_name", "specific_name")
            .build("dataset", LISTED);

    public static final Feed TABLE_OPTIONS = options(
                    "bigquery.table-options", "TABLE_OPTIONS", "table", "table_name", PARTITION_EXPIRY)
            .columns("project TEXT table_catalog, dataset TEXT table_schema, table_name TEXT")
            .foreign("index_name", "column_name")
            .build("table_name", LISTED);

    /** A fetch sums up runs of partitions, which is what the last four columns are for. */
    public static final Feed PARTITIONS = Feed.named("bigquery.partitions", "INFORMATION_SCHEMA.PARTITIONS")
            .columns(ADDED)
            .columns("""
                    project TEXT table_catalog, table_schema TEXT, table_name TEXT, partition_id ID, total_rows LONG,
                    total_logical_bytes LONG, total_billable_bytes LONG, last_modified_time TIME, storage_tier TEXT,
                    last_partition_id ID, partition_count LONG, largest_bytes LONG, is_integer_range BOOL
                    """)
            .marks("partition_id", "storage_tier", "total_billable_bytes")
            .grant(METADATA_GRANT)
            .map(Topic.PARTITIONS, mapping("partitions"))
            .build("table_name", LISTED);

    public static final Feed RECOMMENDATIONS = Feed.named(
                    "bigquery.recommendations", "INFORMATION_SCHEMA.RECOMMENDATIONS")
            .columns(ADDED)
            .columns("""
                    project TEXT project_id, recommendation_id TEXT, recommender TEXT, subtype TEXT, description TEXT,
                    last_updated_time TIME, target_resources TEXT, state TEXT, priority TEXT,
                    category TEXT primary_impact.category, overview JSON additional_details.overview
                    """)
            .marks("recommendation_id", "recommender")
            .foreign("cloud_entity_id")
            .grant("roles/recommender.bigqueryPartitionClusterViewer and"
                    + " roles/recommender.bigqueryMaterializedViewViewer on the project")
            .map(Topic.RECOMMENDATIONS, mapping("recommendations"))
            .build("recommender", LISTED);

    /** Only whether each is remote is kept. */
    public static final Feed ROUTINES = Feed.named("bigquery.routines", "INFORMATION_SCHEMA.ROUTINES")
            .columns(ADDED)
            .columns("""
                    project TEXT routine_catalog specific_catalog, routine_schema TEXT routine_schema specific_schema,
                    routine_name TEXT, routine_type TEXT, external_language TEXT, connection TEXT, ddl TEXT, last_altered TIME
                    """)
            .marks("routine_name")
            .grant(METADATA_GRANT)
            .map(Topic.ROUTINES, mapping("routines"))
            .build("routine_name", LISTED);

    public static final List<Feed> IMPORTABLE =
            List.of(SIZES, DATASET_OPTIONS, TABLE_OPTIONS, PARTITIONS, RECOMMENDATIONS, ROUTINES);
    public static final List<Feed> LIVE_ONLY = List.of();

    private StorageFeeds() {}

    private static Feed.Builder options(String id, String view, String kind, String table, String wanted) {
        return Feed.named(id, "INFORMATION_SCHEMA." + view)
                .columns(ADDED)
                .columns("option_name TEXT, option_value TEXT")
                .marks("option_name")
                .grant(METADATA_GRANT)
                .map(Topic.OPTIONS, mapping("options").formatted(kind, table, wanted));
    }

    private static String mapping(String name) {
        return Resources.text("sql/cost/map-" + name + ".sql")
                .replace("$native", "(SELECT * REPLACE (location_name(location) AS location) FROM native)");
    }
}
