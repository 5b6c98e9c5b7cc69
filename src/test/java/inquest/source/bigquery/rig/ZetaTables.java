package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.store.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables that ZetaSQL's own queries fill and read. Their columns are strings, whole numbers and booleans. */
public final class ZetaTables {
    private final Map<String, ZetaSql.Table> tables = new HashMap<>();

    public void create(String name, String query) {
        ZetaSql.Result result = run(query);
        List<JsonNode> fields = result.schema().path("fields").valueStream().toList();
        List<JsonNode> rows = new ArrayList<>();
        for (JsonNode row : result.rows()) {
            ObjectNode named = Json.MAPPER.createObjectNode();
            for (int i = 0; i < fields.size(); i++) {
                named.set(
                        fields.get(i).path("name").asText(),
                        row.path("f").get(i).get("v"));
            }
            rows.add(named);
        }
        String columns = fields.stream()
                .map(field -> "`" + field.path("name").asText() + "` "
                        + field.path("type").asText().replace("INTEGER", "INT64"))
                .collect(Collectors.joining(", "));
        tables.put(name, new ZetaSql.Table(columns, rows));
    }

    /** The types of its columns, and then its rows in order. */
    public List<String> answer(String query) {
        ZetaSql.Result result = run(query);
        return Stream.concat(
                        Stream.of(result.schema().findValuesAsText("type").toString()),
                        result.rows().stream()
                                .map(row -> row.findValues("v").toString())
                                .sorted())
                .toList();
    }

    private ZetaSql.Result run(String query) {
        return ZetaSql.run(query, Json.MAPPER.createArrayNode(), tables, false);
    }
}
