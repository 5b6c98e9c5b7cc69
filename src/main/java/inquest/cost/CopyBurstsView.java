package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.util.List;
import java.util.Optional;

/** Partitions that were copied one at a time, as dbt's copy_partitions does. Their jobs have no SQL and no labels. */
public final class CopyBurstsView {
    public static final String ADVICE =
            "For many small partitions, switch dbt's copy_partitions off: one MERGE replaces"
                    + " them sooner. dbt-bigquery-monitoring has it on unless use_copy_partitions is false. Where the model is small,"
                    + " make it a plain table.";

    private static final Field LOST = Field.of("lost_ms", "Time lost", DURATION, SHOWN, SUMMED);
    private static final Field COPIES = Field.of("copies", "Copies", COUNT, SHOWN, SUMMED);

    public static final View VIEW = View.named("copy-bursts", "burst", Topic.QUERIES)
            .from(
                    (window, zone) -> {
                        Sql within = Sql.within("start_time", RemoteModelViews.around(window));
                        return Sql.compose(Resources.text("sql/cost/copy-bursts.sql"), within, within);
                    },
                    "time")
            .key("time", "table", "first_job")
            .sortedBy("-time", "-lost_ms")
            .metrics(LOST.summed(), COPIES.summed())
            .caveats(
                    "A burst is COPY jobs into the partitions of one table, each within 30 seconds of the last. The time"
                            + " lost is all of it but its longest copy, and so the most that another strategy could save.")
            .build(
                    Field.of("time", "Time", TIME, SHOWN),
                    Field.of("table", "Table", NAME, SHOWN, DIMENSION).computedAs("target"),
                    COPIES,
                    Field.of("median_ms", "Median copy", DURATION, SHOWN),
                    LOST,
                    Field.of("build_ms", "Its query", DURATION, SHOWN, SUMMED),
                    Field.of("duration_ms", "Duration", DURATION, SUMMED),
                    Field.of("in_turn", "One at a time", COUNT, SUMMED),
                    Field.of("model", "dbt model", NAME, DIMENSION),
                    Field.of("user", "User", NAME, DIMENSION),
                    Field.of("project", "Project", NAME, DIMENSION),
                    Field.of("end_time", "End", TIME),
                    Field.of("first_job", "First job", NAME).computedAs("first_id"));

    static final List<SavedQuestion> QUESTIONS = List.of(SavedQuestion.of(
                    "partition-copies",
                    "Time lost to copies",
                    SavedQuestion.Section.MODELS,
                    VIEW.name(),
                    Platform.BIGQUERY)
            .by("table"));

    private CopyBurstsView() {}

    /** The COPY jobs of a table's bursts. */
    public static Lead jobs(String table, Optional<TimeWindow> window) {
        return new Lead("Its COPY jobs", "queries", "type:COPY " + Filter.term("table", table), "", window);
    }
}
