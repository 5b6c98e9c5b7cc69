package inquest.source.databricks.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import inquest.source.databricks.DatabricksSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/**
 * A Databricks workspace on loopback, for the real driver and SDK. It starts in milliseconds: Spark is started only
 * when a statement reaches a system table that is not denied.
 */
public final class FakeWorkspace implements AutoCloseable {
    public static final String USER = "oncall@example.com";
    public static final String WORKSPACE_ID = "1234567890123456";

    public final FakeLogin login;
    public final FakeWarehouse warehouse = new FakeWarehouse();
    public final FakeHistory history = new FakeHistory();
    public final FakeJobs jobs = new FakeJobs();
    public final FakeSystemTables tables = new FakeSystemTables();
    public final FakeEvents events = new FakeEvents();
    public final FakeFiles files = new FakeFiles();
    public final FakeStatements statements;

    /** The lineage API's reply for each table. It does not know any other. */
    public final Map<String, JsonNode> lineage = new ConcurrentHashMap<>();

    private record Fault(String pathPart, int status, String location) {}

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final Map<String, CountDownLatch> unanswered = new ConcurrentHashMap<>();
    private final HttpServer server;

    public FakeWorkspace() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        login = new FakeLogin(host());
        statements = new FakeStatements(tables, host());
        server.createContext("/", this::receive);
        server.start();
    }

    public String host() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** For signing in with {@link FakeLogin#TOKEN}, with no warehouse. */
    public DatabricksSettings settings() {
        return new DatabricksSettings(host(), DatabricksSettings.SignIn.TOKEN, "", "");
    }

    /** Answers the next requests to a path with these statuses, and asks for an immediate retry. */
    public void failNext(String pathPart, int... statuses) {
        IntStream.of(statuses).forEach(status -> faults.add(new Fault(pathPart, status, "")));
    }

    /** Leaves every request to a path open and unanswered. The latch opens when one arrives. */
    public CountDownLatch neverAnswer(String pathPart) {
        return unanswered.computeIfAbsent(pathPart, part -> new CountDownLatch(1));
    }

    public void redirectNext(String pathPart, String location) {
        faults.add(new Fault(pathPart, 302, location));
    }

    /** The method and target of every request so far. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        for (String pathPart : unanswered.keySet()) {
            if (exchange.getRequestURI().getPath().contains(pathPart)) {
                unanswered.get(pathPart).countDown();
                return;
            }
        }
        try (exchange) {
            Call call = Call.of(exchange).header("X-Databricks-Org-Id", WORKSPACE_ID);
            requests.add(call.method() + " " + exchange.getRequestURI());
            try {
                route(call);
            } catch (RuntimeException | AssertionError e) {
                call.fail(400, "BAD_REQUEST", "The rig failed: " + e);
            }
        }
    }

    private void route(Call call) throws IOException {
        String path = call.path();
        Optional<Fault> fault =
                faults.stream().filter(next -> path.contains(next.pathPart())).findFirst();
        if (fault.isPresent()) {
            faults.remove(fault.get());
            call.header("Retry-After", "0")
                    .header("Location", fault.get().location())
                    .fail(fault.get().status(), "FAULT", "Planted fault");
        } else if (path.startsWith("/storage/") && !call.authorization().startsWith("Bearer")) {
            statements.download(call);
        } else if (!path.startsWith("/api/")) {
            login.answer(call);
        } else if (!login.accepts(call)) {
            call.fail(403, "403", "Invalid access token.");
        } else if (path.contains("/sessions") || path.startsWith("/api/2.0/sql/statements")) {
            if (call.method().equals("POST")) {
                warehouse.use();
            }
            statements.answer(call);
        } else if (path.startsWith("/api/2.0/sql/warehouses")) {
            warehouse.answer(call);
        } else if (path.equals("/api/2.0/sql/history/queries")) {
            history.answer(call);
        } else if (path.startsWith("/api/2.0/pipelines") || path.startsWith("/api/2.1/clusters/")) {
            events.answer(call);
        } else if (path.startsWith("/api/2.0/fs/") || path.startsWith("/api/2.0/dbfs/")) {
            files.answer(call);
        } else if (path.startsWith("/api/2.2/jobs/runs/")) {
            jobs.answer(call);
        } else if (path.equals("/api/2.0/preview/scim/v2/Me")) {
            call.reply(Map.of("userName", USER));
        } else if (path.equals("/api/2.0/lineage-tracking/table-lineage")
                && lineage.containsKey(call.query().get("table_name"))) {
            call.reply(lineage.get(call.query().get("table_name")));
        } else {
            call.fail(404, "NOT_FOUND", "It does not exist.");
        }
    }
}
