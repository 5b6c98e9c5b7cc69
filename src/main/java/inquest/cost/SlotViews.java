package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.AMOUNT;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;

/** Views of JOBS_TIMELINE: by pool and minute, by job and minute, and by job. */
final class SlotViews {
    private static final String JOB_MINUTES = """
            SELECT minute AS time, job_id, project, location, "user", type, pool, slot_ms, queued_seconds FROM ({}) WHERE is_minute
            UNION ALL
            SELECT minute, job_id, project, location, max("user"), max(type), coalesce(max(reservation), 'no reservation'),
                sum(slot_ms)::BIGINT, sum(queued_seconds)::BIGINT
            FROM ({}) WHERE NOT is_minute GROUP BY minute, job_id, project, location""";

    private static final Field START = Field.of("time", "Time", TIME, SHOWN);
    private static final Field JOB =
            Field.of("statement_id", "Job", NAME, SHOWN).computedAs("job_id");
    private static final Field USER = Field.of("user", "User", NAME, SHOWN, DIMENSION);
    private static final Field RESERVATION =
            Field.of("reservation", "Reservation", NAME, SHOWN, DIMENSION).computedAs("pool");
    private static final Field PROJECT = Field.of("project", "Project", NAME, DIMENSION);
    private static final Field LOCATION = Field.of("location", "Location", NAME);
    private static final Field STATEMENT_TYPE = Field.of("type", "Type", NAME, DIMENSION);
    private static final Field SLOT_TIME = Field.of("slot_ms", "Slot time", DURATION, SHOWN, SUMMED);
    private static final Field QUEUED = Field.of("queued_ms", "Time queued", DURATION, SHOWN, SUMMED);

    private SlotViews() {}

    static View slots() {
        return ofPools("slots", SLOT_TIME, QUEUED);
    }

    /** The same rows, charted by their waiting. */
    static View queueing() {
        return ofPools("queueing", QUEUED, SLOT_TIME);
    }

    static View use() {
        Field queued = QUEUED.computedAs("queued_seconds * 1000");
        return View.named("slot-use", "job minute", Topic.SLOTS)
                .from((window, zone) -> Sql.compose(JOB_MINUTES, rows(window), rows(window)), "time")
                .key("time", "statement_id", "project", "location")
                .sortedBy("-time", "-slot_ms")
                .measures(Field.of("jobs", "Jobs", COUNT, SHOWN).computedAs("count(DISTINCT job_id)"))
                .metrics(SLOT_TIME.summed(), queued.summed())
                .build(START, JOB, USER, RESERVATION, PROJECT, STATEMENT_TYPE, SLOT_TIME, queued, LOCATION);
    }

    static View jobs() {
        Field duration = Field.of("duration_ms", "Duration", DURATION, SHOWN, SUMMED);
        Field mean = Field.of("mean_slots", "Mean slots", AMOUNT, SHOWN);
        return View.named("job-timeline", "job", Topic.SLOTS)
                .from(
                        (window, zone) -> Sql.compose(Resources.text("sql/cost/slot-jobs.sql"), rows(around(window))),
                        "time")
                .key("time", "statement_id", "project", "location")
                .measures(mean.computedAs("sum(slot_ms) / sum(seen_ms)"))
                .metrics(Field.of("count", "Jobs", COUNT).computedAs("count(*)"), QUEUED.summed(), SLOT_TIME.summed())
                .caveats("Scripts count as their statements. A job that has not ended counts with its time so far.")
                .build(
                        START,
                        JOB,
                        USER,
                        Bands.of("queue_band", "Queue", "queued_ms", 60_000, "1 min", 300_000, "5 min"),
                        Bands.of("duration_band", "Run time", "duration_ms", 300_000, "5 min", 3_600_000, "1 h"),
                        Bands.of("slot_band", "Slots held", "slot_ms * 10 / seen_ms", 4, "0.4", 8, "0.8"),
                        RESERVATION,
                        PROJECT,
                        STATEMENT_TYPE,
                        QUEUED,
                        duration,
                        SLOT_TIME,
                        mean.computedAs("slot_ms / seen_ms"),
                        LOCATION);
    }

    /** The stored rows of the minutes that start in a window, and perhaps a few more. */
    static Sql rows(TimeWindow window) {
        Sql within = Sql.within(
                "time",
                window.hasEnd() ? new TimeWindow(window.from(), window.to().plusSeconds(60)) : window);
        return Sql.compose(Resources.text("sql/cost/slot-rows.sql"), within, within);
    }

    static Sql knownMinutes(TimeWindow window) {
        return Sql.compose(
                Resources.text("sql/cost/slot-coverage.sql"), Sql.of("?", window.from()), Sql.of("?", window.to()));
    }

    /** The time in which the jobs that were created in a window may have run. */
    private static TimeWindow around(TimeWindow window) {
        return new TimeWindow(
                window.hasStart() ? window.from().minusSeconds(60) : window.from(),
                window.hasEnd() ? window.to().plus(Duration.ofDays(2)) : window.to());
    }

    private static View ofPools(String name, Field charted, Field other) {
        Field mean = Field.of("mean_slots", "Mean slots", AMOUNT, SHOWN);
        Field peak = Field.of("peak_slots", "Peak slots", AMOUNT, SHOWN);
        Field peakQueued = Field.of("peak_queued", "Most jobs queued", COUNT, SHOWN);
        return View.named(name, "minute", Topic.SLOTS)
                .from(
                        (window, zone) -> Sql.compose(
                                Resources.text("sql/cost/slot-pools.sql"), rows(window), knownMinutes(window)),
                        "time")
                .key("time", "reservation", "project", "location")
                .sortedBy("-time", "-" + charted.name())
                .measures(
                        mean.computedAs("sum(slot_ms) / 60000 / count(DISTINCT time)"),
                        peak.computedAs("max(peak_slots)"),
                        peakQueued.computedAs("max(peak_queued)"))
                .metrics(charted.summed(), other.summed())
                .caveats(
                        "Means include idle minutes. A peak is the highest second of one project's jobs in one reservation.")
                .build(
                        START,
                        RESERVATION,
                        PROJECT,
                        mean.computedAs("slot_ms / 60000"),
                        peak,
                        peakQueued,
                        charted,
                        other,
                        LOCATION);
    }
}
