package inquest.runs;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.RATIO;
import static inquest.question.Field.Type.TIME;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;

/** The CPU and memory of the nodes of classic clusters. */
public final class NodeViews {
    public static final String NODES = "nodes";
    public static final String MINUTES = "node-minutes";

    public static final String ABSENT = "The table arrives about an hour late. It lacks serverless compute and SQL"
            + " warehouses, and may lack nodes that lived under 10 minutes.";

    private static final int STEPS = 240;

    private static final Field ROLE =
            Field.of("role", "Role", NAME, SHOWN, DIMENSION).oneOf("driver", "worker");
    private static final Field INSTANCE = Field.of("instance_id", "Node", NAME, SHOWN);
    private static final Field NODE_TYPE = Field.of("node_type", "Node type", NAME, DIMENSION);
    private static final Field CPU = Field.of("cpu", "CPU", RATIO, SHOWN);
    private static final Field WAIT = Field.of("cpu_wait", "CPU waiting for I/O", RATIO);
    private static final Field MEMORY = Field.of("memory", "Memory", RATIO, SHOWN);
    private static final Field SENT = Field.of("sent_bytes", "Sent", BYTES, SUMMED);
    private static final Field RECEIVED = Field.of("received_bytes", "Received", BYTES, SUMMED);

    public static final View NODE_VIEW = View.named(NODES, "node", Topic.NODES)
            .from(
                    (window, zone) -> Sql.compose(
                            Resources.text("sql/runs/nodes.sql"), Sql.within("time", window), ClusterViews.NAMES),
                    "")
            .key("cluster_id", "instance_id")
            .sortedBy("-peak_memory", "-most_memory")
            .measures(mean("sum(cpu * minutes) / sum(minutes) FILTER (cpu IS NOT NULL)"), most("peak_memory"))
            .caveats(ABSENT)
            .build(
                    ClusterViews.CLUSTER,
                    ROLE,
                    INSTANCE,
                    Field.of("minutes", "Minutes", COUNT, SHOWN, SUMMED),
                    CPU,
                    Field.of("peak_cpu", "Peak CPU", RATIO, SHOWN),
                    MEMORY,
                    Field.of("peak_memory", "Peak memory", RATIO, SHOWN),
                    WAIT,
                    Field.of("peak_swap", "Peak swap", RATIO),
                    SENT,
                    RECEIVED,
                    NODE_TYPE,
                    Field.of("start_time", "First seen", TIME),
                    Field.of("end_time", "Last seen", TIME),
                    ClusterViews.CLUSTER_ID);

    static final View MINUTE_VIEW = View.named(MINUTES, "node minute", Topic.NODES)
            .from((window, zone) -> Sql.compose("""
                            SELECT node_minutes.*, coalesce(name, cluster_id) AS cluster,
                                CASE WHEN is_driver THEN 'driver' WHEN NOT is_driver THEN 'worker' END AS role
                            FROM node_minutes LEFT JOIN ({}) USING (cluster_id)""", ClusterViews.NAMES), "time")
            .key("time", "cluster_id", "instance_id")
            .measures(mean("avg(cpu)"), most("memory"))
            .caveats(ABSENT)
            .build(
                    Field.of("time", "Minute", TIME, SHOWN),
                    ClusterViews.CLUSTER,
                    ROLE,
                    INSTANCE,
                    CPU,
                    MEMORY,
                    WAIT,
                    Field.of("swap", "Swap", RATIO),
                    SENT,
                    RECEIVED,
                    NODE_TYPE,
                    ClusterViews.CLUSTER_ID);

    private NodeViews() {}

    /** The points of a cluster's chart, oldest first; see {@code sql/runs/cluster-load.sql}. */
    public static List<Row> load(Db db, String clusterId, TimeWindow window) {
        return db.rows(Sql.compose(
                Resources.text("sql/runs/cluster-load.sql"),
                Sql.of("?", clusterId),
                Sql.within("time", window),
                STEPS));
    }

    private static Field mean(String aggregate) {
        return Field.of("mean_cpu", "Mean CPU", RATIO, SHOWN).computedAs(aggregate);
    }

    private static Field most(String column) {
        return Field.of("most_memory", "Peak memory", RATIO, SHOWN).computedAs("max(" + column + ")");
    }
}
