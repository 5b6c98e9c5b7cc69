package inquest.source.bigquery.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import inquest.source.bigquery.AuditSource;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.bigquery.Gcloud;
import inquest.source.bigquery.GoogleTransport;
import inquest.source.bigquery.SignIn;
import inquest.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A stand-in for Google Cloud on 127.0.0.1, in which ZetaSQL executes the product's own SQL.
 *
 * <p>Declare it as a {@code @RegisterExtension} field. During each test it starts empty and gets every request that
 * the JVM would send to Google. Where ZetaSQL has no native code, the test is skipped.
 */
public final class BigQueryRig implements BeforeEachCallback, AfterEachCallback {
    public static final String PROJECT = "acme-prod";

    /** Who the application default credentials belong to. */
    public static final String USER = "oncall@example.com";

    /** Who the key file belongs to. */
    public static final String KEY_ACCOUNT = "reader@acme-prod.iam.gserviceaccount.com";

    /** Deny this to switch the Resource Manager API off. */
    public static final String USE_RESOURCE_MANAGER = "cloudresourcemanager.googleapis.com";

    private static final Pattern BIGQUERY_PATH = Pattern.compile(
            "/bigquery\\.googleapis\\.com/bigquery/v2/projects/([^/]+)/(\\w+)(?:/([^/]+))?(?:/(\\w+))?(?:/([^/]+))?(/\\w+)?");

    private final Set<String> callers = ConcurrentHashMap.newKeySet();
    private HttpServer server;
    private Cloud cloud;
    private JobsEndpoint jobs;
    private LoggingEndpoint logging;
    private TokenEndpoint tokens;
    private String breaksAt;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        assumeTrue(
                System.getProperty("os.arch").matches("amd64|x86_64")
                        && System.getProperty("os.name").matches("Linux|Mac.*"),
                "ZetaSQL has native code only for x86-64 Linux and macOS");
        reset();
        // Without it, each reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::handle);
        server.start();
        System.setProperty(GoogleTransport.LOOPBACK_PORT, Integer.toString(port()));
    }

    /** The property stays set, so that a task that outlives its test finds a closed port and not Google. */
    @Override
    public void afterEach(ExtensionContext context) {
        if (server != null) {
            server.stop(0);
        }
    }

    /** Empties the rig and lifts every fault. */
    public synchronized void reset() {
        cloud = new Cloud();
        jobs = new JobsEndpoint(cloud);
        logging = new LoggingEndpoint(cloud);
        tokens = new TokenEndpoint(cloud);
        callers.clear();
        breaksAt = null;
    }

    public Cloud cloud() {
        return cloud;
    }

    /** For another JVM's {@link GoogleTransport#LOOPBACK_PORT}. */
    public int port() {
        return server.getAddress().getPort();
    }

    /** {@link #PROJECT} in the US with Cloud Logging, and a key file that is written to {@code folder}. */
    public BigQuerySettings settings(Path folder) {
        return new BigQuerySettings(
                List.of(PROJECT), List.of("US"), PROJECT, SignIn.withKeyFile(keyFile(folder)), AuditSource.LOGGING);
    }

    public Path keyFile(Path folder) {
        return write(folder.resolve("key.json"), TokenEndpoint.keyFile());
    }

    /** A machine whose home is {@code folder}, on which {@link #USER} has logged in. */
    public Gcloud loggedIn(Path folder) {
        Gcloud gcloud = new Gcloud(Map.of(), folder);
        write(gcloud.defaultCredentials(), TokenEndpoint.login());
        return gcloud;
    }

    public void expireTokensAfter(int requests) {
        tokens.expireAfter(requests);
    }

    public void revokeCredentials() {
        tokens.revoke();
    }

    /** Answers the next calls to Logging with HTTP 429. */
    public void throttleLogging(int calls) {
        logging.throttledCalls.set(calls);
    }

    /** Makes the next query that reads rows run until it is cancelled, and counts down once it runs. */
    public CountDownLatch stallNextRead() {
        return jobs.stallNextRead();
    }

    /** Starts the next job and answers HTTP 409, as when an insertion is repeated because its reply was lost. */
    public void conflictOnNextInsert() {
        jobs.conflictOnNextInsert();
    }

    /** Breaks off the first reply that holds this text, half-way through. */
    public synchronized void breakReplyWith(String text) {
        breaksAt = text;
    }

    public int cancelledJobs() {
        return jobs.cancelled();
    }

    /** The Job resources of the queries that were run, without dry runs. */
    public List<JsonNode> executedJobs() {
        return jobs.executed();
    }

    /** Whose tokens BigQuery has been called with. */
    public Set<String> callers() {
        return Set.copyOf(callers);
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        int status = 200;
        JsonNode reply;
        try (exchange) {
            try {
                reply = answer(exchange);
            } catch (ApiError error) {
                status = error.status;
                reply = error.body();
                if (status == 429) {
                    exchange.getResponseHeaders().set("Retry-After", "0");
                }
            } catch (RuntimeException | GeneralSecurityException bug) {
                status = 400;
                reply = new ApiError(status, "invalid", "The rig failed: " + bug).body();
            }
            byte[] bytes = Json.MAPPER.writeValueAsBytes(reply);
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
            exchange.sendResponseHeaders(status, bytes.length);
            if (breaksAt != null && reply.toString().contains(breaksAt)) {
                breaksAt = null;
                exchange.getResponseBody().write(bytes, 0, bytes.length / 2);
                exchange.getResponseBody().flush();
                throw new IOException("The connection broke");
            }
            exchange.getResponseBody().write(bytes);
        }
    }

    private JsonNode answer(HttpExchange exchange) throws IOException, GeneralSecurityException {
        boolean isZipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
        InputStream stream = isZipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody();
        String body = new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/oauth2.googleapis.com/token")) {
            return tokens.token(form(body));
        }
        String caller = tokens.caller(exchange.getRequestHeaders().getFirst("Authorization"));
        Matcher bigQuery = BIGQUERY_PATH.matcher(path);
        if (bigQuery.matches()) {
            callers.add(caller);
            return bigQuery(
                    bigQuery, form(Objects.toString(exchange.getRequestURI().getRawQuery(), "")), body, caller);
        }
        if (path.matches("/monitoring\\.googleapis\\.com/v3/projects/[^/]+/timeSeries")) {
            return new MonitoringEndpoint(cloud)
                    .list(path.split("/", -1)[4], form(exchange.getRequestURI().getRawQuery()));
        }
        String subject =
                path.substring(path.lastIndexOf('/') + 1, Math.max(path.lastIndexOf(':'), path.lastIndexOf('/') + 1));
        return switch (path.replace("/" + subject + ":", "/*:")) {
            case "/logging.googleapis.com/v2/*:list" -> logging.list(Json.parse(body));
            case "/cloudresourcemanager.googleapis.com/v1/projects/*:testIamPermissions" ->
                logging.testPermissions(subject, Json.parse(body));
            case "/iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/*:generateAccessToken" ->
                tokens.impersonate(subject);
            default -> throw ApiError.notFound(path);
        };
    }

    private JsonNode bigQuery(Matcher path, Map<String, String> query, String body, String caller) {
        String project = path.group(1);
        String name = path.group(3);
        String location = query.getOrDefault("location", "US");
        String token = query.getOrDefault("pageToken", "");
        DatasetsEndpoint datasets = new DatasetsEndpoint(cloud);
        String route = path.group(2)
                + (name == null ? "" : "/*")
                + (path.group(4) == null ? "" : "/" + path.group(4))
                + (path.group(5) == null ? "" : "/*")
                + Objects.toString(path.group(6), "");
        return switch (route) {
            case "jobs" -> jobs.insert(project, (ObjectNode) Json.parse(body), caller);
            case "jobs/*" -> jobs.get(name, location, query.getOrDefault("fields", ""));
            case "jobs/*/cancel" -> jobs.cancel(name, location);
            case "queries/*" -> jobs.queryResults(name, location);
            case "datasets" -> datasets.datasets(project, token);
            case "datasets/*" -> datasets.dataset(project, name);
            case "datasets/*/tables" -> datasets.tables(project, name, token);
            case "datasets/*/tables/*" -> datasets.table(project, name, path.group(5));
            case "datasets/*/tables/*/data" ->
                name.equals(JobsEndpoint.RESULTS_DATASET)
                        ? jobs.rows(path.group(5), token)
                        : datasets.preview(project + "." + name + "." + path.group(5), query);
            case "datasets/*/tables/*/rowAccessPolicies" ->
                datasets.rowAccessPolicies(project + "." + name + "." + path.group(5), token);
            default -> throw ApiError.notFound(route);
        };
    }

    private static Map<String, String> form(String encoded) {
        return Pattern.compile("([^&=]+)=([^&]*)")
                .matcher(encoded)
                .results()
                .collect(Collectors.toMap(
                        pair -> pair.group(1),
                        pair -> URLDecoder.decode(pair.group(2), StandardCharsets.UTF_8),
                        (one, other) -> one + "," + other));
    }

    private static Path write(Path file, JsonNode contents) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, contents.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
