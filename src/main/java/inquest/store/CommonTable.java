package inquest.store;

import inquest.model.Topic;
import inquest.text.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What merging must know of a common table, beyond its columns.
 *
 * @param qualifiers columns that tell apart records with one id; a record that lacks one matches the known value
 * @param derived columns that are computed from the facts, with their SQL
 * @param afterMerge statements to run once the view {@code batch} has changed the table
 */
record CommonTable(String name, List<String> qualifiers, Map<String, String> derived, List<String> afterMerge) {
    private static final String PREVIEW = "preview_of(text)";

    /** A dotted or quoted name before a bracket or a comment, or a remote definition. Most texts need no closer look. */
    private static final String MAY_CALL = "(\\.\\s*\\w+|`)[\\s\\x{a0}]*(\\(|/\\*|--|#)|(?i:remote\\s+with)";

    /** Failed and cached jobs report no sources, nor does Databricks' history, yet they are often the ones sought. */
    private static final String STATEMENT_TABLES = """
            nullif(CASE WHEN platform = 'bigquery'
                THEN folded_lines(list_concat([destination], sources, views,
                    CASE WHEN sources IS NULL THEN in_project(tables_named_in(text), project) END))
                ELSE lower(tables_named_in(text)) END, '')""";

    /** A job that succeeds has events of its own for its tables, except in the old layout, whose action is its method. */
    private static final String EVENT_TABLES = """
            nullif(CASE WHEN platform = 'bigquery'
                THEN folded_lines(list_concat([object],
                    CASE WHEN status <> 'succeeded' OR action = method THEN in_project(tables_named_in(text), project) END))
                ELSE concat_ws(chr(10), object, nullif(lower(tables_named_in(text)), '')) END, '')""";

    /** The statements of a script lack the comment that names its sender. */
    private static final String INHERIT_SENDER = """
            UPDATE statements AS child SET sender = parent.sender, sender_name = parent.sender_name, model = parent.model
            FROM (SELECT id, project, sender, sender_name, model FROM statements
                WHERE type = 'SCRIPT' AND sender IS NOT NULL
                    AND id IN (SELECT coalesce(parent_id, id) FROM batch WHERE platform = 'bigquery')) AS parent
            WHERE child.parent_id = parent.id AND child.project IS NOT DISTINCT FROM parent.project
                AND child.sender_name IS NULL AND coalesce(child.sender, parent.sender) = parent.sender""";

    /**
     * The price in force when the usage ended. Where a file leaves out the cloud or the unit, any matches, unless
     * that leaves a choice of prices.
     */
    private static final String USAGE_PRICE = """
            (SELECT if(count(DISTINCT (listed.cloud, listed.unit)) = 1 OR min(listed.price) = max(listed.price),
                    arg_max(listed.price, listed.time), NULL)
                FROM list_prices AS listed
                WHERE listed.sku = usage.sku AND listed.currency = (FROM list_currency)
                    AND (listed.cloud <> usage.cloud OR listed.unit <> usage.unit) IS NOT TRUE
                    AND coalesce(usage.end_time, usage.time) >= listed.time
                    AND (coalesce(usage.end_time, usage.time) >= listed.end_time) IS NOT TRUE)""";

    private static final Map<String, String> USAGE_NAMES = Map.of(
            "job", named("job", "job_id", "job_name, job_id"),
            "warehouse", named("warehouse", "warehouse_id", "warehouse_id"),
            "cluster", named("cluster", "cluster_id", "cluster_id"),
            "pipeline", named("pipeline", "pipeline_id", "pipeline_id"),
            "workspace", named("workspace", "project", "project"));

    /** Older rows do not say which of their compute is a warehouse, but a warehouse's id is 16 hexadecimal digits. */
    private static final String TASK_CLUSTER = """
            [one FOR one IN compute_ids IF is_serverless IS NOT TRUE AND list_contains(warehouse_ids, one) IS NOT TRUE
                AND NOT regexp_full_match(one, '[0-9a-f]{16}')][1]""";

    static CommonTable of(Topic topic) {
        return switch (topic) {
            case QUERIES ->
                new CommonTable(
                        topic.table(),
                        List.of("project", "location"),
                        Map.of(
                                "preview",
                                PREVIEW,
                                "fingerprint",
                                "fingerprint_of(text)",
                                "shape",
                                ofJob("CASE WHEN text_state = 'full' THEN shape_of(text) END"),
                                "tables",
                                STATEMENT_TABLES,
                                "rate",
                                ofJob("job_rate(status, type, cache_hit, compute, edition, location, billed_bytes,"
                                        + " read_bytes, work_ms, text)"),
                                "quantity",
                                ofJob("job_quantity(compute, edition, billed_bytes, work_ms)"),
                                "model",
                                "CASE WHEN sender = 'dbt' THEN sender_name END",
                                "calls",
                                ofJob("CASE WHEN regexp_matches(text, '" + MAY_CALL + "') THEN calls_in(text) END"),
                                "charged_table",
                                ofJob("charged_table(destination, sources)")),
                        List.of(INHERIT_SENDER, Resources.text("sql/cost/script-remainders.sql")));
            case AUDIT ->
                new CommonTable(
                        topic.table(),
                        // An insertId is unique only with its time. Exports cut times to the second, hence the
                        // truncation.
                        List.of("project", "date_trunc('second', time)"),
                        Map.of("preview", PREVIEW, "tables", EVENT_TABLES),
                        List.of());
            case USAGE -> {
                Map<String, String> derived = new HashMap<>(USAGE_NAMES);
                derived.put("price", USAGE_PRICE);
                derived.put("job_key", "coalesce(project || '/', '') || job_id");
                yield new CommonTable(topic.table(), List.of("record_type"), derived, List.of());
            }
            case PRICES -> plain(topic, Stream.of(rederiveUsage("price", USAGE_PRICE)));
            case NAMES ->
                plain(
                        topic,
                        USAGE_NAMES.entrySet().stream()
                                .map(column -> rederiveUsage(column.getKey(), column.getValue())
                                        + " AND EXISTS (FROM batch WHERE kind = '" + column.getKey() + "')"));
            case RUNS, RUN_REPORTS -> new CommonTable(topic.table(), List.of("project"), Map.of(), List.of());
            case TASKS ->
                new CommonTable(topic.table(), List.of("project"), Map.of("cluster_id", TASK_CLUSTER), List.of());
            case LOGS ->
                new CommonTable(
                        topic.table(),
                        List.of("cluster_id", "log", "part"),
                        Map.of(),
                        List.of(Resources.text("sql/runs/unfinished-records.sql")));
            case SPARK_TASKS -> plain(topic, Stream.of(Resources.text("sql/runs/stage-figures.sql")));
            case SLOTS -> new CommonTable(topic.table(), List.of("project", "location"), Map.of(), List.of());
            case INGESTION -> new CommonTable(topic.table(), List.of("project"), Map.of(), List.of());
            case STORAGE ->
                new CommonTable(
                        topic.table(),
                        List.of(),
                        Map.of("folded", "fold_table(name)", "region", "location", "is_current", "name IS NOT NULL"),
                        List.of(Resources.text("sql/cost/current-sizes.sql")));
            default -> plain(topic, Stream.empty());
        };
    }

    private static CommonTable plain(Topic topic, Stream<String> afterMerge) {
        return new CommonTable(topic.table(), List.of(), Map.of(), afterMerge.toList());
    }

    private static String ofJob(String value) {
        return "CASE WHEN platform = 'bigquery' THEN " + value + " END";
    }

    private static String named(String kind, String id, String otherwise) {
        return "coalesce((SELECT name FROM names WHERE names.id = name_key('%s', usage.project, usage.%s)), %s)"
                .formatted(kind, id, otherwise);
    }

    private static String rederiveUsage(String column, String value) {
        return "UPDATE usage SET %1$s = %2$s WHERE %1$s IS DISTINCT FROM %2$s".formatted(column, value);
    }
}
