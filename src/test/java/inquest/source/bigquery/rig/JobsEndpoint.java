package inquest.source.bigquery.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.zetasql.SqlException;
import inquest.store.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** BigQuery's jobs and their results. A job is running when it is inserted, and done when it is next asked for. */
final class JobsEndpoint {
    static final String RESULTS_DATASET = "_results";

    private static final Pattern TABLE = Pattern.compile(
            "`([^`]+)`\\.`region-([^`]+)`\\.INFORMATION_SCHEMA\\.(JOBS_BY_PROJECT|JOBS_BY_USER|JOBS)\\b|`([^`]+)`");

    private static final Pattern CATALOG_VIEW =
            Pattern.compile("`([^`]+)`\\.`([^`]+)`\\.INFORMATION_SCHEMA\\.(?!JOBS)(\\w+)");

    private static final class Job {
        ObjectNode resource;
        ZetaSql.Result result;
        ApiError error;
        boolean isStalled;
    }

    private final Cloud cloud;
    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private CountDownLatch stall;
    private int cancelled;
    private boolean conflicts;

    JobsEndpoint(Cloud cloud) {
        this.cloud = cloud;
    }

    synchronized JsonNode insert(String project, ObjectNode request, String caller) {
        cloud.require("bigquery.jobs.create", project);
        JsonNode query = request.at("/configuration/query");
        boolean isDryRun = request.at("/configuration/dryRun").asBoolean();
        String location = request.at("/jobReference/location").asText("US");
        Map<String, ZetaSql.Table> tables = new HashMap<>();
        String text = query.path("query").asText();
        String withoutCatalog = CATALOG_VIEW
                .matcher(cloud.planted.resolve(text, location, tables))
                .replaceAll(name -> {
                    String alias = "table_" + tables.size();
                    tables.put(
                            alias,
                            new CatalogViews(cloud).view(name.group(1), name.group(2), name.group(3), location, text));
                    return alias;
                });
        String sql = TABLE.matcher(withoutCatalog).replaceAll(name -> {
            String alias = "table_" + tables.size();
            tables.put(alias, name.group(4) == null ? view(name, location, caller) : table(name.group(4), location));
            return alias;
        });
        Job job = new Job();
        job.resource = request;
        try {
            job.result = ZetaSql.run(sql, query.path("queryParameters"), tables, isDryRun);
        } catch (SqlException e) {
            throw new ApiError(400, "invalidQuery", e.getMessage());
        }
        ObjectNode statistics = request.withObject("/statistics/query");
        statistics.put("totalBytesProcessed", Long.toString(cloud.bytesPerTable * tables.size()));
        statistics.set("schema", job.result.schema());
        tables.keySet().forEach(name -> statistics.withArray("referencedTables").add(reference(project, "rig", name)));
        if (isDryRun) {
            return describe(job, "DONE");
        }
        String id = request.at("/jobReference/jobId").asText();
        ((ObjectNode) query).set("destinationTable", reference(project, RESULTS_DATASET, id));
        jobs.put(id, job);
        if (stall != null && sql.contains("TO_JSON_STRING")) {
            job.isStalled = true;
            stall.countDown();
            stall = null;
        }
        if (conflicts) {
            conflicts = false;
            request.withObject("statistics").put("creationTime", Long.toString(System.currentTimeMillis() - 1000));
            throw new ApiError(409, "duplicate", "Already Exists: Job " + project + ":" + location + "." + id);
        }
        return describe(job, "RUNNING");
    }

    synchronized void conflictOnNextInsert() {
        conflicts = true;
    }

    /** {@code fields} is empty for all of them. */
    synchronized JsonNode get(String id, String location, String fields) {
        Job job = job(id, location);
        ObjectNode resource = describe(job, job.isStalled ? "RUNNING" : "DONE");
        return fields.isEmpty() || fields.contains("status") ? resource : resource.without("status");
    }

    synchronized JsonNode cancel(String id, String location) {
        Job job = job(id, location);
        if (job.isStalled) {
            job.isStalled = false;
            job.error = new ApiError(200, "stopped", "Job execution was cancelled: User requested cancellation");
            cancelled++;
        }
        return Json.MAPPER.createObjectNode().set("job", describe(job, "DONE"));
    }

    synchronized JsonNode queryResults(String id, String location) {
        Job job = job(id, location);
        return Json.MAPPER
                .createObjectNode()
                .put("jobComplete", !job.isStalled)
                .put("totalRows", Integer.toString(job.result.rows().size()))
                .set("schema", job.result.schema());
    }

    synchronized JsonNode rows(String id, String token) {
        List<ObjectNode> rows = jobs.get(id).result.rows();
        return cloud.page(rows, token, "rows", "pageToken").put("totalRows", Integer.toString(rows.size()));
    }

    synchronized CountDownLatch stallNextRead() {
        stall = new CountDownLatch(1);
        return stall;
    }

    synchronized int cancelled() {
        return cancelled;
    }

    synchronized List<JsonNode> executed() {
        return jobs.values().stream().<JsonNode>map(job -> job.resource).toList();
    }

    static ObjectNode reference(String project, String dataset, String table) {
        return Json.MAPPER
                .createObjectNode()
                .put("projectId", project)
                .put("datasetId", dataset)
                .put("tableId", table);
    }

    private Job job(String id, String location) {
        Job job = jobs.get(id);
        if (job == null || !job.resource.at("/jobReference/location").asText().equals(location)) {
            throw ApiError.notFound("Job " + id);
        }
        return job;
    }

    private static ObjectNode describe(Job job, String state) {
        ObjectNode resource = job.resource.deepCopy();
        ObjectNode status = resource.putObject("status").put("state", state);
        if (job.error != null) {
            status.set("errorResult", job.error.detail());
        }
        return resource;
    }

    private ZetaSql.Table view(MatchResult name, String location, String caller) {
        boolean isOwn = name.group(3).equals("JOBS_BY_USER");
        cloud.require(isOwn ? "bigquery.jobs.list" : "bigquery.jobs.listAll", name.group(1));
        ZetaSql.Table view = cloud.jobs.get(name.group(1) + "." + name.group(2));
        if (view == null || !location.equalsIgnoreCase(name.group(2))) {
            throw ApiError.notFound(
                    "Table " + name.group().replace("`", "") + " was not found in location " + location);
        }
        return new ZetaSql.Table(
                view.columns(),
                view.rows().stream()
                        .filter(row -> !isOwn || row.path("user_email").asText().equals(caller))
                        .toList());
    }

    private ZetaSql.Table table(String name, String location) {
        String dataset = name.substring(0, name.lastIndexOf('.'));
        cloud.require("bigquery.tables.getData", dataset);
        if (!cloud.tables.containsKey(name) || !location.equals(cloud.datasetLocations.get(dataset))) {
            throw ApiError.notFound("Table " + name + " was not found in location " + location);
        }
        return cloud.tables.get(name).contents();
    }
}
