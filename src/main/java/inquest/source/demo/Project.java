package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How the demo's BigQuery project names things. */
record Project(String id, String bucket) {
    static final String LOCATION = "US";
    static final String RESERVATION = "example-admin:US.production";

    private static final Set<String> NOT_QUERIES = Set.of("COPY", "LOAD", "EXTRACT");

    static Project of(Company company) {
        return new Project(company.value("catalog"), company.value("bucket"));
    }

    static boolean isQuery(Execution execution) {
        return !NOT_QUERIES.contains(execution.draft().form().type());
    }

    /** Only the queries that nobody waits for run in the reservation. */
    static boolean isReserved(Execution execution) {
        return isQuery(execution)
                && execution.children().isEmpty()
                && !execution.run().tool().isAttended();
    }

    static String jobId(Execution execution) {
        Run run = execution.run();
        if (run.workload().script()) {
            return parentId(execution) == null ? scriptId(run) : "script_job_" + run.id() + "_" + execution.position();
        }
        return switch (run.tool()) {
            case EDITOR ->
                "bquxjob_" + run.id().substring(0, 8) + "_" + execution.id().substring(24);
            case AIRFLOW ->
                "airflow_" + run.workload().name() + "_" + execution.id().substring(24);
            case DATAFORM -> "dataform-gcp-" + execution.id();
            default -> execution.id();
        };
    }

    static @Nullable String parentId(Execution execution) {
        return execution.run().workload().script() && execution.children().isEmpty() ? scriptId(execution.run()) : null;
    }

    /** BigQuery counts compiling as running. */
    static long started(Execution execution) {
        return execution.start() + execution.measures().waiting();
    }

    ObjectNode reference(String name, Run run) {
        return object("project_id", id, "dataset_id", dataset(name, run), "table_id", table(name));
    }

    /** A table as the audit log names it, or a path. */
    String resource(String name, Run run) {
        return Company.isPath(name)
                ? bucket + name + "/*"
                : "projects/" + id + "/datasets/" + dataset(name, run) + "/tables/" + table(name);
    }

    static Map<String, String> labels(Execution execution) {
        Run run = execution.run();
        String name = run.workload().name();
        String step = execution.draft().title();
        Map<String, String> labels = switch (run.tool()) {
            case DBT -> isQuery(execution) ? Map.of("dbt_invocation_id", run.id()) : Map.of();
            case AIRFLOW -> Map.of("airflow-dag", name, "airflow-task", step.replaceAll("[^a-z_]", ""));
            case DATAFORM ->
                Map.of(
                        "dataform_workflow_execution_id", run.number(),
                        "dataform_workflow_execution_action_id_schema", name,
                        "dataform_workflow_execution_action_id_name", step);
            case DASHBOARD -> Map.of("requestor", "looker_studio", "looker_studio_report_id", name);
            case LOOKER -> Map.of("looker-context-instance_slug", name, "looker-context-history_slug", run.id());
            case JOB -> Map.of("data_source_id", "scheduled_query");
            case PIPELINE, NOTEBOOK, EDITOR, DRIVER -> Map.of();
        };
        Map<String, String> all = new TreeMap<>(labels);
        if (run.team() != null && run.tool() != Workload.Tool.EDITOR) {
            all.put("team", run.team());
        }
        return all;
    }

    private static String scriptId(Run run) {
        return "job_" + run.id();
    }

    private static String dataset(String name, Run run) {
        return Company.isTemporary(name) ? "_script" + run.id() : name.substring(0, name.indexOf('.'));
    }

    private static String table(String name) {
        return name.substring(name.indexOf('.') + 1);
    }
}
