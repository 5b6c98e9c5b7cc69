package inquest.runs;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.FACET;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;

/** The attempts of Spark's stages, from event logs. */
public final class StagesView {
    public static final String NAME_OF_VIEW = "stages";

    /** The name of the cluster with a row's {@code cluster_id}, or else that id. */
    static final String CLUSTER = """
            coalesce((SELECT max(known.name) FROM cluster_states AS known WHERE known.id = cluster_id),
                (SELECT max(known.name) FROM names AS known
                 WHERE known.kind = 'cluster' AND split_part(known.id, '/', 3) = cluster_id), cluster_id)""";

    public static final String ROWS =
            "SELECT *, " + CLUSTER + " AS cluster FROM (" + Resources.text("sql/runs/stages.sql") + ")";

    private static final Field TASK_TIME = Field.of("run_ms", "Task time", DURATION, SUMMED);
    private static final Field SPILL = Field.of("spill_bytes", "Spilled", BYTES, SHOWN, SUMMED);
    private static final Field SHUFFLE = Field.of("shuffle_write_bytes", "Shuffle out", BYTES, SHOWN, SUMMED);

    public static final View VIEW = View.named(NAME_OF_VIEW, "stage", Topic.STAGES)
            .from((window, zone) -> Sql.of(ROWS), "time")
            .key("time", "id")
            .searching(
                    word -> Conditions.contains(
                            "concat_ws(chr(10), name, description, application, application_name, error, task_error)",
                            word),
                    "false")
            .measures(Field.of("longest_ms", "Longest task", DURATION, SHOWN).computedAs("max(max_ms)"))
            .metrics(
                    Field.of("count", "Stages", COUNT).computedAs("count(*)"),
                    TASK_TIME.summed(),
                    SHUFFLE.summed(),
                    SPILL.summed())
            .caveats("The longest and the median are of the tasks that succeeded. A running stage is as its event log"
                    + " was last read: it may have ended, or its driver may have died.")
            .build(
                    Field.of("time", "Started", TIME, SHOWN),
                    Field.of("stage_id", "Stage", COUNT, SHOWN),
                    Field.of("attempt", "Attempt", COUNT),
                    Field.of("status", "Status", STATUS, SHOWN, FACET, DIMENSION)
                            .oneOf("succeeded", "failed", "canceled", "running"),
                    Field.of("cluster", "Cluster", NAME, SHOWN, FACET, DIMENSION),
                    Field.of("tasks", "Tasks", COUNT, SHOWN, SUMMED),
                    Field.of("max_ms", "Longest task", DURATION, SHOWN),
                    Field.of("median_ms", "Median task", DURATION, SHOWN),
                    Field.of("skew", "× median", AMOUNT, SHOWN),
                    SHUFFLE,
                    SPILL,
                    Field.of("name", "Name", TEXT, SHOWN, DIMENSION),
                    Field.of("shuffle_read_bytes", "Shuffle in", BYTES, SUMMED),
                    Field.of("memory_spill_bytes", "Spilled, size in memory", BYTES),
                    Field.of("input_bytes", "Read", BYTES, SUMMED),
                    Field.of("output_bytes", "Written", BYTES, SUMMED),
                    Field.of("duration_ms", "Duration", DURATION),
                    TASK_TIME,
                    Field.of("gc_ms", "Garbage collection", DURATION),
                    Field.of("planned_tasks", "Tasks planned", COUNT),
                    Field.of("succeeded_tasks", "Tasks that succeeded", COUNT),
                    Field.of("is_partial", "Tasks may be missing", BOOL),
                    Field.of("failed_attempts", "Failed attempts", COUNT, SUMMED),
                    Field.of("killed_attempts", "Killed attempts", COUNT),
                    Field.of("speculative_attempts", "Speculative attempts", COUNT),
                    Field.of("lost_max_ms", "Longest failed or killed", DURATION),
                    Field.of("description", "Description", TEXT),
                    Field.of("error", "Error", TEXT, BULKY),
                    Field.of("task_error", "Last error of a task", TEXT),
                    Field.of("application", "Application", NAME, FACET, DIMENSION),
                    Field.of("application_name", "Application's name", TEXT),
                    Field.of("cluster_id", "Cluster id", NAME),
                    Field.of("job_id", "Job id", NAME, DIMENSION),
                    Field.of("run_id", "Task run", NAME),
                    Field.of("end_time", "Ended", TIME),
                    Field.of("context", "Spark context", NAME),
                    Field.of("id", "Id", NAME));

    private StagesView() {}

    /** Such as "stage 7", and for a second attempt "stage 7.1", as Spark writes it. */
    public static String titleOf(Row stage) {
        return "stage " + stage.text("stage_id").orElse("?")
                + stage.number("attempt")
                        .filter(attempt -> attempt > 0)
                        .map(attempt -> "." + attempt)
                        .orElse("");
    }

    /** The attempts of a stage's tasks that took longest, however they ended. */
    public static List<Row> slowestTasks(Db db, String id, int most) {
        return db.rows(Sql.of("""
                SELECT *, (epoch_us(end_time) - epoch_us(time)) // 1000 AS duration_ms FROM spark_tasks WHERE stage = ?
                ORDER BY duration_ms DESC NULLS LAST, task_id LIMIT ?""", id, most));
    }
}
