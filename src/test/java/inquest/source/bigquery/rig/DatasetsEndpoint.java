package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import inquest.store.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** BigQuery's datasets and the descriptions of their tables. */
record DatasetsEndpoint(Cloud cloud) {
    JsonNode datasets(String project, String token) {
        cloud.require("bigquery.datasets.get", project);
        List<String> names =
                namesUnder(project, cloud.datasetLocations.keySet()).toList();
        return cloud.page(Lists.transform(names, name -> listed(project, name)), token, "datasets", "nextPageToken");
    }

    ObjectNode dataset(String project, String name) {
        cloud.require("bigquery.datasets.get", project + "." + name);
        ObjectNode dataset = listed(project, name);
        return dataset.setAll(
                (ObjectNode) cloud.datasetFields.getOrDefault(project + "." + name, dataset.objectNode()));
    }

    private ObjectNode listed(String project, String name) {
        String location = cloud.datasetLocations.get(project + "." + name);
        if (location == null) {
            throw ApiError.notFound("Dataset " + project + ":" + name);
        }
        ObjectNode dataset = Json.MAPPER.createObjectNode().put("location", location);
        dataset.putObject("datasetReference").put("projectId", project).put("datasetId", name);
        return dataset;
    }

    JsonNode tables(String project, String dataset, String token) {
        cloud.require("bigquery.tables.list", project + "." + dataset);
        List<ObjectNode> tables = Stream.of(cloud.tables.keySet(), cloud.catalog.keySet())
                .flatMap(names -> namesUnder(project + "." + dataset, names))
                .map(name -> table(project, dataset, name).<ObjectNode>without("schema"))
                .toList();
        return cloud.page(tables, token, "tables", "nextPageToken");
    }

    ObjectNode table(String project, String dataset, String name) {
        Cloud.StoredTable stored = cloud.tables.get(project + "." + dataset + "." + name);
        if (stored == null) {
            cloud.require("bigquery.tables.get", project + "." + dataset);
            return inCatalog(project + "." + dataset + "." + name)
                    .resource
                    .deepCopy()
                    .put("location", cloud.datasetLocations.get(project + "." + dataset));
        }
        ObjectNode table = Json.MAPPER
                .createObjectNode()
                .put("type", "TABLE")
                .put("creationTime", Long.toString(stored.created().toEpochMilli()));
        table.set("tableReference", JobsEndpoint.reference(project, dataset, name));
        stored.partitionExpiry()
                .ifPresent(expiry -> table.putObject("timePartitioning")
                        .put("type", "DAY")
                        .put("expirationMs", Long.toString(expiry.toMillis())));
        table.setAll(
                (ObjectNode) cloud.tableFields.getOrDefault(project + "." + dataset + "." + name, table.objectNode()));
        return table.set("schema", ZetaSql.schema(stored.contents().columns()));
    }

    JsonNode rowAccessPolicies(String table, String token) {
        cloud.require("bigquery.rowAccessPolicies.list", table);
        return cloud.page(inCatalog(table).policies, token, "rowAccessPolicies", "nextPageToken");
    }

    /** Refuses what BigQuery does: anything but a table, and columns with policy tags. */
    JsonNode preview(String name, Map<String, String> query) {
        cloud.require("bigquery.tables.getData", name);
        CatalogTable table = inCatalog(name);
        if (!table.resource.path("type").asText().equals("TABLE")) {
            throw new ApiError(400, "invalid", "Cannot list a table of type " + table.resource.path("type"));
        }
        List<String> selected =
                List.of(query.getOrDefault("selectedFields", "*").split(",", -1));
        JsonNode fields = table.resource.at("/schema/fields");
        List<Integer> wanted = IntStream.range(0, fields.size())
                .filter(i -> selected.contains("*")
                        || selected.contains(fields.get(i).path("name").asText()))
                .boxed()
                .toList();
        if (wanted.stream().anyMatch(i -> fields.get(i).findValue("policyTags") != null)) {
            cloud.require("datacatalog.categories.fineGrainedGet", name);
        }
        List<ObjectNode> rows = new ArrayList<>();
        for (JsonNode row : table.rows) {
            ObjectNode cells = Json.MAPPER.createObjectNode();
            wanted.forEach(i -> cells.withArray("f").addObject().set("v", row.get(i)));
            rows.add(cells);
        }
        return cloud.page(rows, query.getOrDefault("pageToken", ""), "rows", "pageToken");
    }

    private CatalogTable inCatalog(String name) {
        return Optional.ofNullable(cloud.catalog.get(name)).orElseThrow(() -> ApiError.notFound("Table " + name));
    }

    private static Stream<String> namesUnder(String parent, Set<String> names) {
        return names.stream()
                .filter(name -> name.startsWith(parent + "."))
                .map(name -> name.substring(parent.length() + 1));
    }
}
