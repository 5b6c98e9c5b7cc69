package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.zetasql.Analyzer;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedQuery;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.StructType;
import com.google.zetasql.TableContent;
import com.google.zetasql.Type;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Executes GoogleSQL over rows that are given as JSON, and answers in the shapes of BigQuery's REST API. */
final class ZetaSql {
    /** A table, with its columns as in CREATE TABLE. */
    record Table(String columns, List<JsonNode> rows) {}

    record Result(ObjectNode schema, List<ObjectNode> rows) {}

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final LanguageOptions LANGUAGE = language();
    private static final SimpleCatalog CATALOG = catalog();
    private static final Map<String, Type> TYPES = new HashMap<>();

    private ZetaSql() {}

    /** Table names must be single identifiers: a nested catalog's tables get no contents. */
    static synchronized Result run(String sql, JsonNode parameters, Map<String, Table> tables, boolean isDryRun) {
        AnalyzerOptions options = options();
        Map<String, Value> values = new HashMap<>();
        for (JsonNode parameter : parameters) {
            JsonNode declared = parameter.path("parameterType");
            boolean isArray = declared.has("arrayType");
            Type type = type(
                    isArray
                            ? "ARRAY<" + declared.at("/arrayType/type").asText() + ">"
                            : declared.path("type").asText());
            List<JsonNode> given = parameter.path("parameterValue").findValues("value");
            options.addQueryParameter(parameter.path("name").asText(), type);
            values.put(
                    parameter.path("name").asText(),
                    value(type, isArray ? NODES.arrayNode().addAll(given) : given.get(0)));
        }
        Map<String, TableContent> contents = new HashMap<>();
        tables.forEach((name, table) -> {
            StructType row = rowType(table.columns());
            SimpleTable declared = new SimpleTable(name);
            row.getFieldList().forEach(field -> declared.addSimpleColumn(field.getName(), field.getType()));
            CATALOG.addSimpleTable(declared);
            contents.put(
                    name,
                    TableContent.create(table.rows().stream()
                            .map(json -> (List<Value>) value(row, json).getFieldList())
                            .toList()));
        });
        try (PreparedQuery query = PreparedQuery.builder()
                .setSql(sql)
                .setAnalyzerOptions(options)
                .setCatalog(CATALOG)
                .setTablesContents(contents)
                .prepare()) {
            ObjectNode schema = NODES.objectNode();
            for (SimpleColumn column : query.getColumns()) {
                schema.withArray("fields").add(field(column.getName(), column.getType()));
            }
            values.keySet().retainAll(query.getReferencedParameters());
            return new Result(
                    schema,
                    isDryRun
                            ? List.of()
                            : query.execute(values).getTableData().stream()
                                    .map(ZetaSql::row)
                                    .toList());
        } finally {
            tables.keySet().forEach(CATALOG::removeSimpleTable);
        }
    }

    static synchronized ObjectNode schema(String columns) {
        return field("row", rowType(columns)).retain("fields");
    }

    private static StructType rowType(String columns) {
        return type("STRUCT<" + columns + ">").asStruct();
    }

    private static Type type(String name) {
        return TYPES.computeIfAbsent(
                name,
                key -> Analyzer.analyzeExpression("CAST(NULL AS " + key + ")", options(), CATALOG)
                        .getType());
    }

    /** As in a stored table, an absent array is empty. */
    private static Value value(Type type, JsonNode json) {
        if (type.isArray()) {
            return Value.createArrayValue(
                    type.asArray(),
                    json.valueStream()
                            .map(element -> value(type.asArray().getElementType(), element))
                            .toList());
        }
        if (json.isMissingNode() || json.isNull()) {
            return Value.createNullValue(type);
        }
        return switch (type.getKind()) {
            case TYPE_STRUCT ->
                Value.createStructValue(
                        type.asStruct(),
                        type.asStruct().getFieldList().stream()
                                .map(field -> value(field.getType(), json.path(field.getName())))
                                .toList());
            case TYPE_INT64 -> Value.createInt64Value(json.asLong());
            case TYPE_DOUBLE -> Value.createDoubleValue(json.asDouble());
            case TYPE_NUMERIC -> Value.createNumericValue(new BigDecimal(json.asText()));
            case TYPE_DATE -> Value.createDateValue(LocalDate.parse(json.asText()));
            case TYPE_JSON -> Value.createJsonValue(json.toString());
            case TYPE_BOOL -> Value.createBoolValue(json.asBoolean());
            case TYPE_TIMESTAMP ->
                Value.createTimestampValueFromUnixMicros(
                        micros(OffsetDateTime.parse(json.asText().replace(' ', 'T'))));
            default -> Value.createStringValue(json.asText());
        };
    }

    private static long micros(OffsetDateTime time) {
        return time.toInstant().toEpochMilli() * 1000 + time.get(ChronoField.MICRO_OF_SECOND) % 1000;
    }

    private static ObjectNode field(String name, Type type) {
        if (type.isArray()) {
            return field(name, type.asArray().getElementType()).put("mode", "REPEATED");
        }
        ObjectNode field = NODES.objectNode().put("name", name).put("mode", "NULLABLE");
        if (type.isStruct()) {
            type.asStruct()
                    .getFieldList()
                    .forEach(part -> field.withArray("fields").add(field(part.getName(), part.getType())));
        }
        return field.put(
                "type",
                switch (type.getKind()) {
                    case TYPE_STRUCT -> "RECORD";
                    case TYPE_INT64 -> "INTEGER";
                    case TYPE_DOUBLE -> "FLOAT";
                    case TYPE_NUMERIC -> "NUMERIC";
                    case TYPE_DATE -> "DATE";
                    case TYPE_JSON -> "JSON";
                    case TYPE_BOOL -> "BOOLEAN";
                    case TYPE_TIMESTAMP -> "TIMESTAMP";
                    default -> "STRING";
                });
    }

    private static ObjectNode row(List<Value> values) {
        ObjectNode row = NODES.objectNode();
        for (Value value : values) {
            row.withArray("f").addObject().put("v", value.isNull() ? null : text(value));
        }
        return row;
    }

    private static String text(Value value) {
        return switch (value.getType().getKind()) {
            case TYPE_STRING -> value.getStringValue();
            case TYPE_INT64 -> Long.toString(value.getInt64Value());
            case TYPE_BOOL -> Boolean.toString(value.getBoolValue());
            default -> throw new IllegalArgumentException("The rig returns no " + value.getType());
        };
    }

    private static AnalyzerOptions options() {
        AnalyzerOptions options = new AnalyzerOptions();
        options.setLanguageOptions(LANGUAGE);
        // A project can set its own default zone, so no query may depend on it.
        options.setDefaultTimezone("Asia/Kolkata");
        return options;
    }

    private static LanguageOptions language() {
        LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
        language.setProductMode(ZetaSQLOptions.ProductMode.PRODUCT_EXTERNAL);
        language.enableReservableKeyword("QUALIFY");
        return language;
    }

    private static SimpleCatalog catalog() {
        SimpleCatalog catalog = new SimpleCatalog("rig");
        catalog.addZetaSQLFunctionsAndTypes(new ZetaSQLBuiltinFunctionOptions(LANGUAGE));
        return catalog;
    }
}
