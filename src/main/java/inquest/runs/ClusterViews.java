package inquest.runs;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;

/** Classic clusters, and their events. */
public final class ClusterViews {
    public static final String CLUSTERS = "clusters";
    public static final String EVENTS = "cluster-events";

    static final String NAMES = Resources.text("sql/runs/cluster-names.sql");
    static final Field CLUSTER = Field.of("cluster", "Cluster", NAME, SHOWN, DIMENSION);
    static final Field CLUSTER_ID = Field.of("cluster_id", "Cluster id", NAME);

    private static final Sql EVENT_ROWS = Sql.compose(Resources.text("sql/runs/cluster-events.sql"), NAMES);
    private static final Field CODE = Field.of("code", "Reason code", NAME, DIMENSION);
    private static final Field FAULT = Field.of("fault", "Reason type", NAME);
    private static final Field SCRIPT = Field.of("script", "Failed init script", NAME);

    public static final View EVENT_VIEW = View.named(EVENTS, "event", Topic.CLUSTER_EVENTS)
            .from((window, zone) -> EVENT_ROWS, "time")
            .key("time", "id")
            .searching(
                    word -> Conditions.contains(
                            "concat_ws(chr(10), cluster, cluster_id, type, code, " + Termination.wordsSql()
                                    + ", message, script, script_error, stderr)",
                            word),
                    "false")
            .metrics(Field.of("count", "Events", COUNT).computedAs("count(*)"))
            .build(
                    Field.of("time", "Time", TIME, SHOWN),
                    CLUSTER,
                    Field.of("type", "Event", NAME, SHOWN, DIMENSION),
                    Field.of("what", "What happened", TEXT, SHOWN)
                            .computedAs("nullif(concat_ws(': ', " + Termination.wordsSql()
                                    + ", script, coalesce(script_error, script_status, message)), '')"),
                    Field.of("trouble", "Trouble", BOOL).computedAs("is_trouble"),
                    Field.of("reason", "Reason", NAME).computedAs(Termination.wordsSql()),
                    CODE,
                    FAULT,
                    Field.of("message", "Message", TEXT),
                    SCRIPT,
                    Field.of("script_status", "Script's status", NAME),
                    Field.of("script_error", "Script's error", TEXT),
                    Field.of("stderr", "Script's stderr", TEXT, BULKY),
                    Field.of("workers", "Workers", COUNT),
                    Field.of("target_workers", "Workers wanted", COUNT),
                    Field.of("user", "User", NAME, DIMENSION),
                    CLUSTER_ID,
                    Field.of("id", "Event id", NAME),
                    Field.of("details", "Details", TEXT, BULKY));

    public static final View CLUSTER_VIEW = View.named(CLUSTERS, "cluster", Topic.CLUSTER_EVENTS, Topic.NODES)
            .from(
                    (window, zone) -> Sql.compose(
                            Resources.text("sql/runs/clusters.sql"),
                            Sql.of("?", window.from()),
                            Sql.of("?", window.to()),
                            EVENT_ROWS,
                            NAMES),
                    "")
            .key("cluster_id")
            .sortedBy("-last_seen", "-count")
            .caveats("Serverless compute and SQL warehouses are not listed. A dash is unknown: open the cluster"
                    + " to ask about it.")
            .build(
                    CLUSTER,
                    Field.of("last_seen", "Last seen", TIME, SHOWN),
                    Field.of("reason", "Last ended because", NAME, SHOWN, DIMENSION)
                            .computedAs(Termination.wordsSql()),
                    Field.of("troubles", "Bad events", COUNT, SHOWN, SUMMED),
                    Field.of("driver_memory", "Driver's peak memory", RATIO, SHOWN),
                    Field.of("worker_memory", "Workers' peak memory", RATIO, SHOWN),
                    Field.of("worker_cpu", "Workers' CPU", RATIO, SHOWN),
                    Field.of("driver_cpu", "Driver's CPU", RATIO),
                    Field.of("terminated", "Last ended", TIME),
                    CODE,
                    FAULT,
                    SCRIPT,
                    Field.of("state", "State", NAME),
                    Field.of("state_time", "State as of", TIME),
                    Field.of("owner", "Owner", NAME, DIMENSION),
                    Field.of("origin", "Made by", NAME, DIMENSION),
                    Field.of("runtime", "Runtime", NAME),
                    Field.of("driver_type", "Driver's node type", NAME),
                    Field.of("worker_type", "Workers' node type", NAME),
                    Field.of("log_destination", "Log delivery", NAME),
                    Field.of("first_seen", "First seen", TIME),
                    CLUSTER_ID);

    private ClusterViews() {}
}
