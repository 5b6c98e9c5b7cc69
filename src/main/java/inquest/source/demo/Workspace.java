package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the demo's Databricks workspace names things. */
record Workspace(String catalog, String bucket, Map<String, Compute> compute) {
    static final String ID = "1234567890123456";
    static final String CLOUD = "AWS";

    static Workspace of(Company company) {
        return new Workspace(company.value("catalog"), company.value("bucket"), company.compute());
    }

    String fullName(String name) {
        return Company.isPath(name) ? bucket + name : catalog + "." + name;
    }

    /** A BigQuery type as Databricks spells it. */
    static String type(String type) {
        return type.replace("INT64", "bigint")
                .replace("FLOAT64", "double")
                .replace("BOOL", "boolean")
                .replace(", ", ",")
                .replace(' ', ':')
                .toLowerCase(Locale.ROOT);
    }

    static String text(Execution execution) {
        return execution.run().workload().restricted()
                ? "<REDACTED>"
                : execution.draft().sql();
    }

    static String computeId(Run run) {
        if (!run.workload().compute().isEmpty()) {
            return run.workload().compute();
        }
        return switch (run.tool()) {
            case NOTEBOOK -> "serverless-notebooks";
            case PIPELINE -> "serverless-pipelines";
            case JOB -> "serverless-jobs";
            case DASHBOARD, LOOKER, DRIVER -> "bi-serverless";
            case EDITOR -> "adhoc-small";
            case DBT, DATAFORM, AIRFLOW -> "etl-large";
        };
    }

    Compute compute(Run run) {
        return Objects.requireNonNull(compute.get(computeId(run)));
    }

    /** Its {@code warehouse_id} or its {@code cluster_id}. Serverless compute has neither. */
    ObjectNode computeIds(Run run) {
        Compute.Kind kind = compute(run).kind();
        return kind == Compute.Kind.WAREHOUSE
                ? object("warehouse_id", computeId(run))
                : object("cluster_id", kind.isCluster() ? computeId(run) : null);
    }

    @Nullable
    String warehouseId(Run run) {
        return compute(run).kind() == Compute.Kind.WAREHOUSE ? computeId(run) : null;
    }

    static String client(Run run) {
        return switch (run.tool()) {
            case DBT -> "Databricks Dbt";
            case AIRFLOW -> "Apache Airflow";
            case LOOKER -> "Looker";
            case DASHBOARD -> "Databricks SQL Dashboard";
            case EDITOR -> "Databricks SQL Editor";
            case NOTEBOOK -> "Databricks Notebooks";
            case JOB -> "Databricks Jobs";
            case PIPELINE -> "Lakeflow Pipelines";
            case DATAFORM, DRIVER -> "Databricks SQL Connector for Python";
        };
    }

    static ObjectNode querySource(Run run) {
        String name = run.workload().name();
        return switch (run.tool()) {
            case JOB, DBT -> object("job_info", object("job_id", name, "job_run_id", run.number()));
            case PIPELINE -> object("pipeline_info", object("pipeline_id", name, "update_id", run.id()));
            case DASHBOARD -> object("dashboard_id", name);
            case NOTEBOOK -> object("notebook_id", name);
            default -> object();
        };
    }
}
