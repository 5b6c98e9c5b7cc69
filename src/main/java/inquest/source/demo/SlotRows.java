package inquest.source.demo;

import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.TimeWindow;
import inquest.source.Feed;
import inquest.source.bigquery.JobsTimeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The slots of the demo's jobs, by job and minute as a fetch sums them up, and the reservation that held some. */
final class SlotRows implements FeedWriter {
    private static final long MINUTE = 60_000;

    /** Autoscaling holds more than jobs use. */
    private static final double HELD = 1.2;

    /** One minute of the jobs on demand, or of those in the reservation. */
    private static final class Pool {
        final long[] slotMs = new long[60];
        final long[] queued = new long[60];
        final List<ObjectNode> rows = new ArrayList<>();
    }

    private final Project project;
    private final long firstMinute;
    private final long endMinute;
    private final long[] reservedMs;

    /** The minutes that later jobs may still add to. */
    private final NavigableMap<Long, Map<Boolean, Pool>> open = new TreeMap<>();

    SlotRows(Project project, TimeWindow span) {
        this.project = project;
        firstMinute = span.from().toEpochMilli() / MINUTE;
        endMinute = span.to().toEpochMilli() / MINUTE;
        reservedMs = new long[(int) (endMinute - firstMinute)];
    }

    @Override
    public Feed feed() {
        return JobsTimeline.MINUTES;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        close(execution.start() / MINUTE, rows);
        if (execution.children().isEmpty()) {
            long last = Math.min(execution.end() / MINUTE, endMinute - 1);
            for (long minute = execution.start() / MINUTE; minute <= last; minute++) {
                add(execution, minute);
            }
        }
    }

    @Override
    public void finish(Consumer<JsonNode> rows) {
        close(endMinute, rows);
    }

    /** Known once all statements are written. */
    void reservation(Consumer<JsonNode> rows) {
        for (long minute = firstMinute; minute < endMinute; minute++) {
            rows.accept(object(
                    "period_start",
                    minute * MINUTE,
                    "project_id",
                    Project.RESERVATION.substring(0, Project.RESERVATION.indexOf(':')),
                    "reservation_id",
                    Project.RESERVATION,
                    "edition",
                    "ENTERPRISE",
                    "slots_assigned",
                    0,
                    "period_autoscale_slot_seconds",
                    heldSeconds(minute)));
        }
    }

    /** The slot-seconds that the reservation held in a minute since 1970. */
    long heldSeconds(long minute) {
        return minute < firstMinute || minute >= endMinute
                ? 0
                : (long) Math.ceil(reservedMs[(int) (minute - firstMinute)] * HELD / 1000);
    }

    /** A job's work is spread evenly over the seconds in which it ran. */
    private void add(Execution execution, long minute) {
        boolean isReserved = Project.isReserved(execution);
        Pool pool = open.computeIfAbsent(minute, key -> new TreeMap<>()).computeIfAbsent(isReserved, key -> new Pool());
        long started = Project.started(execution) / 1000;
        long running = execution.end() / 1000 - started + 1;
        long work = execution.measures().work();
        long from = Math.max(execution.start() / 1000, minute * 60);
        long to = Math.min(execution.end() / 1000 + 1, minute * 60 + 60);
        long slotMs = 0;
        for (long second = from; second < to; second++) {
            long done = second - started;
            long share = done < 0 ? 0 : work * (done + 1) / running - work * done / running;
            pool.slotMs[(int) (second % 60)] += share;
            pool.queued[(int) (second % 60)] += done < 0 ? 1 : 0;
            slotMs += share;
        }
        if (isReserved && minute >= firstMinute) {
            reservedMs[(int) (minute - firstMinute)] += slotMs;
        }
        pool.rows.add(object(
                "period_start",
                minute * MINUTE,
                "period_slot_ms",
                slotMs,
                "project_id",
                project.id(),
                "location",
                Project.LOCATION,
                "job_id",
                Project.jobId(execution),
                "user_email",
                execution.run().user(),
                "statement_type",
                execution.draft().form().type(),
                "reservation_id",
                isReserved ? Project.RESERVATION : null,
                "job_creation_time",
                execution.start(),
                "job_start_time",
                execution.state() == Execution.State.QUEUED ? null : Project.started(execution),
                "job_end_time",
                execution.isFinished() ? execution.end() : null,
                "seconds",
                to - from,
                "queued_seconds",
                Math.max(0, Math.min(to, started) - from)));
    }

    private void close(long before, Consumer<JsonNode> rows) {
        while (!open.isEmpty() && open.firstKey() < before) {
            for (Pool pool : open.pollFirstEntry().getValue().values()) {
                long peak = Arrays.stream(pool.slotMs).max().orElseThrow();
                long queued = Arrays.stream(pool.queued).max().orElseThrow();
                pool.rows.forEach(
                        row -> rows.accept(row.put("peak_slot_ms", peak).put("peak_queued", queued)));
            }
        }
    }
}
