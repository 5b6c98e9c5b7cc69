package inquest.findings;

import inquest.store.Sql;
import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/** A stage that waited for one task, while most of its tasks had long finished. */
final class TaskSkew implements Rule {
    private static final Threshold TIMES = new Threshold("times", "Longest task against the median, at least (×)", 5);
    private static final Threshold WAIT = new Threshold("least-seconds", "Longer than the median by (seconds)", 60);
    private static final Threshold TASKS = new Threshold("least-tasks", "Tasks in a Spark stage, at least", 4);
    private static final Threshold HIGH = new Threshold("high-seconds", "High from this much longer (seconds)", 600);

    private static final String OF_STAGE = """
            if(succeeded_tasks >= least_tasks AND max_ms >= times * median_ms
                AND max_ms - median_ms >= 1000 * least_seconds, max_ms - median_ms, NULL)""";

    /** BigQuery gives no median, only the average. Where only its own insight tells of skew, the wait is unknown. */
    private static final String OF_STATEMENT = """
            coalesce(
                list_max([s.compute_ms_max - s.compute_ms_avg
                    FOR s IN json_transform(stages, '[{"compute_ms_max": "BIGINT", "compute_ms_avg": "BIGINT"}]')
                    IF s.compute_ms_max >= times * s.compute_ms_avg
                        AND s.compute_ms_max - s.compute_ms_avg >= 1000 * least_seconds]),
                if(contains(insights, '"kind":"skew"'), 0, NULL))""";

    @Override
    public About about() {
        return About.of(
                "task-skew",
                "A Spark stage, or a stage of a BigQuery job, whose longest task took many times the usual one.",
                Hotspot.TOPICS,
                TIMES,
                WAIT,
                TASKS,
                HIGH);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return Hotspot.lack(scope, "stages", "its stages");
    }

    @Override
    public List<Finding> check(Scope scope) {
        Sql longEnough = Sql.of("duration_ms >= ?", (long) (scope.limit(WAIT) * 1000));
        return Hotspot.find(scope, OF_STAGE, OF_STATEMENT, longEnough).stream()
                .map(spot -> spot.finding(
                        spot.figure() >= scope.limit(HIGH) * 1000,
                        spot.named() + " is skewed: " + sign(spot),
                        spot.figure() > 0
                                ? Stake.time(spot.figure(), "waiting for one task")
                                : spot.withItsTime("the wait is unknown"),
                        "Look for a join or grouping key that holds most rows, such as NULL or a default. Filter it out,"
                                + " or handle it apart."
                                + (spot.isStage()
                                        ? " If the slow task read no more than others, suspect its node."
                                        : ""),
                        "-duration_ms"))
                .toList();
    }

    private static String sign(Hotspot spot) {
        if (spot.isStage()) {
            return "the longest of its " + Formats.count(spot.number("succeeded_tasks"), "task") + " took "
                    + Formats.duration(spot.number("max_ms")) + ", and the median "
                    + Formats.duration(spot.number("median_ms"));
        }
        return spot.figure() > 0
                ? "in one stage the slowest worker took " + Formats.duration(spot.figure()) + " longer than the average"
                : "BigQuery reports that a few workers got most of the data";
    }
}
