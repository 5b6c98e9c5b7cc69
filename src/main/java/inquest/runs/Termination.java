package inquest.runs;

import inquest.store.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Why a cluster ended, in plain words.
 *
 * @param codes a regular expression for Databricks' codes
 * @param advice what to try, or empty if nothing is wrong
 */
public record Termination(String codes, String words, String advice) {
    private static final String SEE_SCRIPT = "Read the script's error, then fix the script or take it off the cluster.";
    private static final String ASK_ADMIN = "Pass the cloud's message on to whoever runs the cloud account.";
    private static final String ELSEWHERE = "Try again, or choose another node type or zone.";
    private static final String SPARE_DRIVER =
            "Look at the driver's memory and its log. Collect less to the driver, or give it a larger node.";

    /** The first that matches counts. */
    private static final List<Termination> KNOWN = List.of(
            new Termination("INACTIVITY", "It was idle for too long", ""),
            new Termination("JOB_FINISHED", "Its job finished", ""),
            new Termination("USER_REQUEST", "Someone stopped it", ""),
            new Termination("INIT_SCRIPT_FAILURE", "An init script failed", SEE_SCRIPT),
            new Termination(
                    "GLOBAL_INIT_SCRIPT_FAILURE",
                    "A global init script failed",
                    "It runs on every cluster of the workspace. Ask a workspace admin to fix it or switch it off."),
            new Termination("DRIVER_OUT_OF_MEMORY", "The driver ran out of memory", SPARE_DRIVER),
            new Termination(
                    "DRIVER_OUT_OF_DISK",
                    "The driver's disk is full",
                    "Write less to the driver's own disk, or switch on autoscaling of local storage."),
            new Termination("DRIVER_UNREACHABLE", "Databricks could not reach the driver", SPARE_DRIVER),
            new Termination("DRIVER_UNRESPONSIVE", "The driver stopped answering", SPARE_DRIVER),
            new Termination(
                    "SPARK_STARTUP_FAILURE",
                    "Spark did not start",
                    "Read the driver's log, and check what changed in the Spark settings, libraries or init scripts."),
            new Termination(
                    "SPOT_INSTANCE_TERMINATION",
                    "The cloud took back a spot instance",
                    "Run it again, with the driver on an on-demand instance."),
            new Termination("CLOUD_PROVIDER_LAUNCH_FAILURE", "The cloud refused to launch its nodes", ASK_ADMIN),
            new Termination(
                    "CLOUD_PROVIDER_RESOURCE_STOCKOUT|(AWS|GCP)_INSUFFICIENT_(INSTANCE_)?CAPACITY(_FAILURE)?",
                    "The cloud has no such nodes to spare",
                    ELSEWHERE),
            new Termination("CLOUD_PROVIDER_SHUTDOWN", "The cloud shut the driver down", ELSEWHERE),
            new Termination(
                    "BOOTSTRAP_TIMEOUT",
                    "Its nodes took too long to set up",
                    "Try again. If it repeats, have the network path from the nodes to Databricks checked."),
            new Termination(
                    "(AWS|AZURE|GCP)_.*QUOTA_EXCEEDED.*",
                    "A cloud quota is used up",
                    "Stop other clusters, or have the quota raised."));

    /** Empty for a code that is not known here. */
    public static Optional<Termination> of(String code) {
        return KNOWN.stream().filter(known -> code.matches(known.codes)).findFirst();
    }

    /** Whose side a reason's type blames, as a sentence. */
    public static Optional<String> blame(String fault) {
        return Optional.ofNullable(Map.of(
                        "CLIENT_ERROR",
                                "Databricks puts it down to the cluster's setup, so a retry is unlikely to help.",
                        "CLOUD_FAILURE", "Databricks puts it down to the cloud provider.",
                        "SERVICE_FAULT", "Databricks puts it down to its own service.")
                .get(fault));
    }

    /** SQL for the words of the column {@code code}. An unknown code stands for itself. */
    static String wordsSql() {
        return KNOWN.stream()
                .map(known -> "WHEN "
                        + (known.codes.matches("\\w+")
                                ? "code = " + Sql.literal(known.codes)
                                : "regexp_full_match(code, " + Sql.literal(known.codes) + ")")
                        + " THEN " + Sql.literal(known.words))
                .collect(Collectors.joining(" ", "CASE ", " ELSE code END"));
    }
}
