package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.databricks.AuditTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What each statement leaves in {@code system.access.audit}, with verbose logs on. */
final class AuditTableRows implements FeedWriter {
    private static final String CATALOG = "unityCatalog";
    private static final long WORKING_DAY = Duration.ofHours(10).toMillis();
    private static final long CREDENTIAL_LIFE = Duration.ofHours(1).toMillis();

    private final Workspace workspace;
    private final Map<String, Long> expiries = new HashMap<>();

    AuditTableRows(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    public Feed feed() {
        return AuditTable.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        if (!execution.run().traced()) {
            return;
        }
        List<ObjectNode> events = new ArrayList<>();
        signIn(execution, events);
        command(execution, events);
        execution.error().filter(Company.Failure::isDenial).ifPresent(denial -> {
            ObjectNode table = object("full_name_arg", workspace.fullName(denial.subject()));
            events.add(event(execution, execution.end(), CATALOG, "getTable", table)
                    .set("response", object("status_code", 403, "error_message", denial.message())));
        });
        if (execution.touchedData()) {
            execution.read().forEach(name -> credential(execution, name, "READ", events));
            change(execution, events);
        }
        for (int i = 0; i < events.size(); i++) {
            rows.accept(events.get(i).put("event_id", execution.id() + "-" + i));
        }
    }

    private void signIn(Execution execution, List<ObjectNode> events) {
        Run run = execution.run();
        if (renews(run.user(), execution.start(), WORKING_DAY)) {
            String action = run.tool().isAttended() ? "oidcBrowserLogin" : "tokenLogin";
            events.add(event(execution, execution.start(), "accounts", action, object("user", run.user())));
        }
        if (run.tool() == Workload.Tool.JOB && execution.position() == 0) {
            ObjectNode secret = object("scope", "prod", "key", run.workload().name());
            events.add(event(execution, execution.start(), "secrets", "getSecret", secret));
        }
    }

    private void command(Execution execution, List<ObjectNode> events) {
        Run run = execution.run();
        ObjectNode command = object("commandId", execution.id(), "commandText", Workspace.text(execution));
        String warehouse = workspace.warehouseId(run);
        if (warehouse != null) {
            command.put("warehouseId", warehouse);
            events.add(event(execution, execution.start(), "databrickssql", "commandSubmit", command));
        } else if (run.tool() == Workload.Tool.NOTEBOOK && execution.isFinished()) {
            extend(
                    command,
                    "notebookId",
                    run.workload().name(),
                    "status",
                    execution.succeeded() ? "finished" : "failed");
            events.add(event(execution, execution.end(), "notebook", "runCommand", command));
        }
    }

    private void change(Execution execution, List<ObjectNode> events) {
        Draft draft = execution.draft();
        String table = workspace.fullName(draft.target());
        switch (draft.effect()) {
            case APPEND, MERGE, DELETE, REPLACE -> credential(execution, draft.target(), "READ_WRITE", events);
            case ALTER ->
                events.add(event(execution, execution.end(), CATALOG, "updateTables", object("full_name_arg", table)));
            case DROP ->
                events.add(event(execution, execution.end(), CATALOG, "deleteTable", object("full_name_arg", table)));
            case GRANT, REVOKE -> {
                String verb = draft.effect() == Company.Effect.GRANT ? "add" : "remove";
                String changes = "[" + object("principal", draft.detail(), verb, List.of("SELECT")) + "]";
                ObjectNode grant = object("securable_type", "table", "securable_full_name", table, "changes", changes);
                events.add(event(execution, execution.end(), CATALOG, "updatePermissions", grant));
            }
            case DEFINE -> {
                String[] parts = table.split("\\.", 3);
                ObjectNode view = object("catalog_name", parts[0], "schema_name", parts[1], "name", parts[2]);
                events.add(event(execution, execution.end(), CATALOG, "createTable", view.put("table_type", "VIEW")));
            }
            case NONE -> {}
        }
    }

    /** Compute keeps a credential for a while, so a run of reads is logged once. */
    private void credential(Execution execution, String name, String operation, List<ObjectNode> events) {
        boolean isRead = operation.equals("READ");
        if (isRead && !renews(execution.run().user() + " " + name, execution.start(), CREDENTIAL_LIFE)) {
            return;
        }
        boolean isPath = Company.isPath(name);
        events.add(event(
                execution,
                execution.start() + execution.measures().waiting(),
                CATALOG,
                isPath ? "generateTemporaryPathCredential" : "generateTemporaryTableCredential",
                object(isPath ? "url" : "table_full_name", workspace.fullName(name), "operation", operation)));
    }

    private boolean renews(String key, long time, long life) {
        boolean expired = time >= expiries.getOrDefault(key, 0L);
        if (expired) {
            expiries.put(key, time + life);
        }
        return expired;
    }

    private static ObjectNode event(
            Execution execution, long time, String service, String action, ObjectNode parameters) {
        Run run = execution.run();
        return object(
                        "user_identity", object("email", run.user()),
                        "request_params", parameters,
                        "response", object("status_code", 200))
                .put("event_time", Records.time(time))
                .put("workspace_id", Workspace.ID)
                .put("service_name", service)
                .put("action_name", action)
                .put("source_ip_address", run.ip())
                .put("user_agent", Workspace.client(run));
    }
}
