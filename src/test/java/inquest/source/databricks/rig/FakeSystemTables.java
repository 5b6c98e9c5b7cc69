package inquest.source.databricks.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.store.Json;
import inquest.store.Stores;
import inquest.text.Resources;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The system tables of the fake workspace. They begin empty and readable. */
public final class FakeSystemTables {
    public static final String HISTORY = "system.query.history";
    public static final String AUDIT = "system.access.audit";
    public static final String LINEAGE = "system.access.table_lineage";
    public static final String COLUMN_LINEAGE = "system.access.column_lineage";
    public static final String INFORMATION = "system.information_schema.";

    /** Ends the name of the table that holds another's Delta history. */
    public static final String HISTORY_OF = "__history";

    /** Starts the name of the table that stands in for a pipeline's {@code event_log()}. */
    public static final String EVENT_LOG_OF = "shop.hidden.log_";

    private final Map<String, ObjectNode> tables = new HashMap<>();
    private final Set<String> denied = new HashSet<>();

    FakeSystemTables() {
        for (String name : List.of(HISTORY, AUDIT, LINEAGE, COLUMN_LINEAGE)) {
            define(name, Resources.text("databricks/" + name + ".ddl"), "");
        }
        defineAll("information_schema", INFORMATION);
        defineAll("cost", "");
    }

    private void defineAll(String file, String prefix) {
        for (String table : Resources.text("databricks/" + file + ".ddl").split(";\n(?=\\w)", -1)) {
            String[] nameAndColumns = table.replace(";", "").split(":", 2);
            define(prefix + nameAndColumns[0], nameAndColumns[1], "");
        }
    }

    /** Adds an empty table to the catalog system, shop or hive_metastore. {@code partition} is a column, or empty. */
    public synchronized void define(String name, String columns, String partition) {
        ObjectNode table = Json.MAPPER.createObjectNode().put("table", name);
        table.put("schema", columns).put("partition", partition).putArray("rows");
        tables.put(name, table);
    }

    /** Adds rows, which may use single quotes for double ones. */
    public synchronized void add(String table, String... rows) {
        Stream.of(rows).map(Stores::json).forEach(tables.get(table).withArray("rows")::add);
    }

    public synchronized void removeIf(String table, Predicate<JsonNode> which) {
        tables.get(table).withArray("rows").removeIf(which);
    }

    /** Replaces a table's rows. Times are ISO 8601. */
    public synchronized void set(String table, List<? extends JsonNode> rows) {
        tables.get(table).putArray("rows").addAll(List.copyOf(rows));
    }

    /** Refuses each statement that holds one of these names. */
    public synchronized void deny(String... names) {
        denied.addAll(List.of(names));
    }

    /** Denies the tables of usage, prices, names and runs. */
    public void denyCost() {
        deny("system.billing", "system.lakeflow", "system.compute", "system.access.workspaces_latest");
    }

    /** As where its schema is not enabled. */
    public synchronized void drop(String table) {
        tables.get(table).remove("schema");
    }

    /** As in an older workspace. */
    public synchronized void dropColumn(String table, String column) {
        ObjectNode definition = tables.get(table);
        definition.put("schema", definition.get("schema").asText().replaceFirst("(?m)^" + column + " .*\n", ""));
    }

    /** Answers as {@code SparkRig} does. A denied table is refused without starting Spark. */
    synchronized JsonNode run(String sent, List<Object> parameters) throws IOException {
        Optional<String> refused =
                denied.stream().filter(unquoted(sent)::contains).findFirst();
        if (refused.isPresent()) {
            return error("42501", "[INSUFFICIENT_PERMISSIONS] User does not have access to '" + refused.get() + "'.");
        }
        String sql = inPlainSpark(sent);
        List<JsonNode> named = tables.entrySet().stream()
                .filter(table -> unquoted(sql).contains(table.getKey()))
                .<JsonNode>map(table -> table.getValue().deepCopy())
                .toList();
        return Spark.run(named, Json.MAPPER.valueToTree(Map.of("sql", sql, "parameters", parameters)));
    }

    /** Spark lacks Delta and Unity Catalog, so tables stand in for what those would tell. */
    private static String inPlainSpark(String sql) {
        return sql.replaceAll("`\\w+`\\.information_schema\\.", INFORMATION)
                .replaceAll("event_log\\('(\\w+)'\\)", EVENT_LOG_OF + "$1")
                .replace(
                        "SHOW CATALOGS",
                        "SELECT catalog_name AS catalog FROM " + INFORMATION + "catalogs UNION SELECT 'hive_metastore'")
                .replaceAll(
                        "DESCRIBE HISTORY (`.*)` LIMIT",
                        "SELECT * FROM $1" + HISTORY_OF + "` ORDER BY version DESC LIMIT");
    }

    private static String unquoted(String sql) {
        return sql.replaceAll("`(`?)", "$1");
    }

    static JsonNode error(String sqlState, String message) {
        return Json.MAPPER.createObjectNode().put("error", message).put("sql_state", sqlState);
    }
}
