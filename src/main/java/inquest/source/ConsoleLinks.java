package inquest.source;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.SourceSpec;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses in the vendors' consoles. A demo has none, and Databricks has them only where its host is known. */
public record ConsoleLinks(SourceSpec source) {
    private static final String GOOGLE = "https://console.cloud.google.com/";

    /** A path under the console's address. Values in it must be {@link #encode encoded}. */
    public Optional<URI> page(Platform platform, String path) {
        Optional<String> base = platform == Platform.BIGQUERY
                ? Optional.of(GOOGLE)
                : source.option(SourceSpec.HOST)
                        .filter(host -> host.startsWith("https://"))
                        .map(host -> host.replaceAll("/*$", "") + "/");
        return base.filter(address -> source.kind() != SourceSpec.Kind.DEMO)
                .map(address -> URI.create(address + path.replaceFirst("^/", "")));
    }

    /** Takes a stored statement. */
    public Optional<URI> statement(Row statement) {
        String id = encode(statement.text("id").orElse(""));
        Optional<String> project = statement.text("project").map(ConsoleLinks::encode);
        return Platform.of(statement.text("platform").orElse(null))
                .flatMap(platform -> platform == Platform.BIGQUERY
                        ? project.flatMap(name -> statement
                                .text("location")
                                .flatMap(location -> page(
                                        platform,
                                        "bigquery?project=" + name + "&j=bq:" + encode(location) + ":" + id
                                                + "&page=queryresults")))
                        : page(
                                platform,
                                "sql/history?queryId=" + id
                                        + statement
                                                .time("start_time")
                                                .map(time -> "&queryStartTimeMs=" + time.toEpochMilli())
                                                .orElse("")
                                        + project.map(workspace -> "&o=" + workspace)
                                                .orElse("")));
    }

    /** Takes a stored audit event. Only Google has a page for one. */
    public Optional<URI> event(Row event) {
        String filter = "insertId=\"" + event.text("id").orElse("").replaceAll("[\"\\\\]", "\\\\$0") + "\"";
        String around = event.time("time")
                .map(time -> ";timeRange=" + encode(time.minusSeconds(60) + "/" + time.plusSeconds(60)))
                .orElse("");
        return Platform.of(event.text("platform").orElse(null))
                .filter(platform -> platform == Platform.BIGQUERY)
                .flatMap(platform -> event.text("project")
                        .flatMap(project -> page(
                                platform,
                                "logs/query;query=" + encode(filter) + around + "?project=" + encode(project))));
    }

    /** A lineage node: a table or view by its full name, or a Databricks entity by its id. */
    public Optional<URI> node(Platform platform, String kind, String name) {
        Matcher table = Pattern.compile("(.+)\\.([^.]+)\\.([^.*]+)").matcher(name);
        if (kind.equals("table") || kind.equals("view")) {
            String path =
                    platform == Platform.BIGQUERY ? "bigquery?p=%s&d=%s&t=%s&page=table" : "explore/data/%s/%s/%s";
            return table.matches()
                    ? page(
                            platform,
                            path.formatted(encode(table.group(1)), encode(table.group(2)), encode(table.group(3))))
                    : Optional.empty();
        }
        Map<String, String> entities = Map.of(
                "job",
                "jobs/",
                "dashboard",
                "sql/dashboardsv3/",
                "notebook",
                "editor/notebooks/",
                "pipeline",
                "#joblist/pipelines/");
        return Optional.ofNullable(entities.get(kind))
                .filter(path -> platform == Platform.DATABRICKS)
                .flatMap(path -> page(platform, path + encode(name)));
    }

    /** A Databricks job's run, or a task's. */
    public Optional<URI> run(Optional<String> workspace, String job, String run) {
        return page(
                Platform.DATABRICKS,
                "jobs/" + encode(job) + "/runs/" + encode(run)
                        + workspace.map(id -> "?o=" + encode(id)).orElse(""));
    }

    public Optional<URI> cluster(String id) {
        return page(Platform.DATABRICKS, "compute/clusters/" + encode(id));
    }

    public Optional<URI> driverLogs(String cluster) {
        return page(Platform.DATABRICKS, "#setting/clusters/" + encode(cluster) + "/driverLogs");
    }

    /** Of one Spark context, or else of the cluster's latest. */
    public Optional<URI> sparkUi(String cluster, Optional<String> context) {
        return page(
                Platform.DATABRICKS,
                context.map(id -> "compute/sparkui/" + encode(cluster) + "/driver-" + encode(id))
                        .orElse("#setting/clusters/" + encode(cluster) + "/sparkUi"));
    }

    public Optional<URI> update(String pipeline, String update) {
        return page(Platform.DATABRICKS, "#joblist/pipelines/" + encode(pipeline) + "/updates/" + encode(update));
    }

    public static String encode(String value) {
        return URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
