package inquest.source.demo;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.LongStream;

/** Spreads an exact number of statements over a span, and gives them an hour at a time, oldest first. */
final class Timeline {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    /** How busy people are in each hour of a UTC working day. */
    private static final int[] RHYTHM = {
        3, 3, 2, 2, 2, 3, 5, 9, 16, 22, 24, 21, 15, 19, 23, 22, 18, 13, 9, 7, 5, 4, 3, 3
    };

    private static final double WEEKEND = 0.3;

    /** Of what people ask for, about this many statements leave audit events and lineage, however many there are. */
    private static final double TRACED = 40_000;

    /** The newest runs of a schedule meet no accident, so that only incidents leave a table broken. */
    private static final int CLEAN_RUNS = 3;

    private final Simulator simulator;
    private final Dice dice;
    private final long end;
    private final Deque<Execution> scheduled;
    private final List<Workload> lottery = new ArrayList<>();
    private final double tracedShare;
    private long hour;
    private int requestsLeft;

    Timeline(Company company, Platform platform, int statements, long seed, TimeWindow span) {
        dice = new Dice(seed);
        simulator = new Simulator(company, platform, dice, span.to());
        hour = span.from().toEpochMilli();
        end = span.to().toEpochMilli();
        scheduled = schedule(company.workloads(), span, statements);
        requestsLeft = statements - scheduled.size();
        tracedShare = TRACED / Math.max(1, requestsLeft);
        company.workloads().forEach(workload -> lottery.addAll(Collections.nCopies(workload.weight(), workload)));
    }

    /** The scheduled statements that are still to come. Only these change anything. */
    List<Execution> scheduled() {
        return List.copyOf(scheduled);
    }

    boolean hasNext() {
        return hour < end;
    }

    List<Execution> nextHour() {
        long until = Math.min(end, hour + HOUR);
        double ahead = LongStream.iterate(hour, time -> time < end, time -> time + HOUR)
                .mapToDouble(Timeline::busyness)
                .sum();
        double due = requestsLeft * (busyness(hour) / ahead);
        int requests = Math.min(requestsLeft, (int) due + (dice.chance(due % 1) ? 1 : 0));
        List<Execution> executions = new ArrayList<>();
        while (executions.size() < requests) {
            Workload workload = lottery.get((int) dice.between(0, lottery.size()));
            simulator.requested(workload, dice.between(hour, until), dice.chance(tracedShare)).stream()
                    .limit(requests - executions.size())
                    .forEach(executions::add);
        }
        requestsLeft -= requests;
        while (!scheduled.isEmpty() && scheduled.getFirst().start() < until) {
            executions.add(scheduled.removeFirst());
        }
        executions.sort(Comparator.comparingLong(Execution::start));
        hour = until;
        return executions;
    }

    /**
     * Schedules take up to half of the statements. Where that is too few, whole runs are left out: incidents are kept
     * first, then the newest run of each workload with the runs that lead up to an incident, then ever older ones.
     */
    private Deque<Execution> schedule(List<Workload> workloads, TimeWindow span, int statements) {
        record Start(Workload workload, long time, int newerRuns) {
            int turn() {
                return workload.isIncident() ? -1 : newerRuns < workload.keep() ? 0 : newerRuns;
            }
        }
        List<Start> starts = new ArrayList<>();
        for (Workload workload : workloads) {
            List<Instant> times = workload.starts(span);
            for (int i = 0; i < times.size(); i++) {
                long late = workload.isIncident() ? 0 : dice.between(200, 20_000);
                starts.add(new Start(workload, times.get(i).toEpochMilli() + late, times.size() - 1 - i));
            }
        }
        starts.sort(Comparator.comparingInt(Start::turn).thenComparingInt(Start::newerRuns));
        List<Execution> kept = new ArrayList<>();
        for (Start start : starts) {
            List<Execution> run = simulator.scheduled(start.workload(), start.time(), start.turn() >= CLEAN_RUNS);
            if (kept.size() + run.size() <= (statements * 2 + 2) / 3) {
                kept.addAll(run);
            }
        }
        kept.sort(Comparator.comparingLong(Execution::start));
        return new ArrayDeque<>(kept);
    }

    private static double busyness(long time) {
        long hours = time / HOUR;
        boolean isWeekend = LocalDate.ofEpochDay(hours / 24).getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
        return RHYTHM[(int) (hours % 24)] * (isWeekend ? WEEKEND : 1);
    }
}
