package inquest.source.demo;

import inquest.model.Platform;
import inquest.model.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Statements that one tool sends, on a schedule or whenever people ask.
 *
 * @param name the id of the job, dashboard or notebook
 * @param via the tool on each platform that has this workload
 * @param user the part before the @, which may hold placeholders
 * @param compute on Databricks, the id of what it runs on, if that is not its tool's usual
 * @param weight its share of what people ask for; 0 if it has a schedule
 * @param atMinute how far into each period of {@code everyMinutes} it starts
 * @param dayOfMonth the only day on which it runs, or 0
 * @param minutesAgo for a part of an incident, when it first runs; it then runs {@code times} times, at least once
 * @param untilMinutesAgo when its schedule stops; 0 if it goes on
 * @param keep how many of its newest runs an incident needs to show what is usual
 * @param script whether the steps are the children of one BigQuery script
 * @param restricted whether Databricks redacts its text, and BigQuery withholds its statistics
 */
record Workload(
        String name,
        Map<Platform, Tool> via,
        String user,
        String compute,
        int weight,
        int everyMinutes,
        int atMinute,
        int dayOfMonth,
        int minutesAgo,
        int times,
        int untilMinutesAgo,
        int keep,
        boolean script,
        boolean restricted,
        List<Step> steps) {

    enum Tool {
        DBT,
        DATAFORM,
        AIRFLOW,
        JOB,
        PIPELINE,
        NOTEBOOK,
        DASHBOARD,
        LOOKER,
        EDITOR,
        DRIVER;

        /** Whether Databricks starts it as a job run. */
        boolean isJob() {
            return this == JOB || this == DBT;
        }

        /** Whether someone sits at it, as opposed to a service account's calling it. */
        boolean isAttended() {
            return this == NOTEBOOK || this == DASHBOARD || this == EDITOR;
        }
    }

    /**
     * One statement. Its SQL names what it reads as {@code [[schema.table]]} and its target as {@code {{this}}}.
     *
     * @param from what it reads where the SQL does not say
     * @param detail a key, a grantee or a column: whatever its form or its error calls {@code {{detail}}}
     * @param scan the share of its inputs that it reads: 1 for every row, 0 for most
     * @param repeat how many partitions it is sent for, one after another
     * @param seconds how long it executes; 0 to work that out from its size
     */
    record Step(
            String name,
            String form,
            String writes,
            List<String> from,
            String sql,
            String detail,
            double scan,
            int repeat,
            String error,
            int seconds,
            int queuedSeconds,
            int spillGigabytes) {

        /** A model is called after its table. */
        String title() {
            return name.isEmpty() ? writes.substring(writes.indexOf('.') + 1) : name;
        }
    }

    boolean isIncident() {
        return minutesAgo > 0;
    }

    /** When it is scheduled to start, oldest first. */
    List<Instant> starts(TimeWindow span) {
        Duration period = Duration.ofMinutes(everyMinutes);
        if (isIncident()) {
            return Stream.iterate(span.to().minus(Duration.ofMinutes(minutesAgo)), start -> start.plus(period))
                    .limit(Math.max(1, times))
                    .toList();
        }
        if (weight > 0) {
            return List.of();
        }
        long first = span.from().getEpochSecond() / period.toSeconds() * period.toSeconds() + atMinute * 60L;
        Instant end = span.to().minus(Duration.ofMinutes(untilMinutesAgo));
        return Stream.iterate(Instant.ofEpochSecond(first), end::isAfter, start -> start.plus(period))
                .filter(span::contains)
                .filter(start ->
                        dayOfMonth == 0 || start.atOffset(ZoneOffset.UTC).getDayOfMonth() == dayOfMonth)
                .toList();
    }
}
