package inquest.source.logs;

import inquest.model.TimeWindow;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a file's path says of it, in the layout in which Databricks delivers a cluster's logs.
 *
 * @param stem the file's name without its rotation, which the parts of one log share
 * @param title such as "Executor 3 stderr"; the stem, outside that layout
 * @param rotation what a rotated part adds to the stem; empty for the active one
 * @param stamp the hour or day in the name, which by the writer is the start or the end of what the file holds
 */
public record LogName(
        String folder,
        String stem,
        Origin origin,
        String title,
        Optional<String> cluster,
        String rotation,
        Optional<TimeWindow> stamp) {
    /** Who wrote a log, in the order in which they are worth reading. */
    public enum Origin {
        DRIVER,
        INIT_SCRIPT,
        EXECUTOR,
        EVENT_LOG,
        UNKNOWN
    }

    private static final Pattern LAYOUT = Pattern.compile("(?:.*/)?(?:(?<driver>driver)"
            + "|executor/(?<application>[^/]+)/(?<executor>\\d+)"
            + "|init_scripts/(?:[^/]*?_)?(?<node>\\d+(?:_\\d+){3}|[^/_]+)"
            + "|eventlog/[^/]+/(?<context>[^/]+))");
    private static final Pattern CLUSTER =
            Pattern.compile("(?:^|/)(\\d{4}-\\d{6}-[\\w-]+)/(?:driver|executor|init_scripts|eventlog)(?:/|$)");
    private static final Pattern ROTATION = Pattern.compile(
            "[-.]*(\\d{4})-(\\d\\d)-(\\d\\d)(?:--?(\\d\\d)(?:-(\\d\\d))?)?(?:\\.(?=stacktrace))?|-active|\\.\\d{1,3}$");
    private static final Pattern SCRIPT =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)_(\\d\\d)(\\d\\d)\\d\\d_\\d+_(.+)\\.(stdout|stderr)\\.log");
    private static final Pattern ROLLED_EVENTS = Pattern.compile("events_(\\d{1,9})_(.+)");
    /** A browser numbers a second download, and people add words. Another extension may be that of a table. */
    private static final Pattern CONSOLE =
            Pattern.compile("(?i)(.*[^a-z])?std(out|err)([^a-z.][^.]*)?(\\.log|\\.txt)?");

    /** Takes a path with forward slashes. */
    static LogName of(String path) {
        String folder = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        String name = path.substring(path.lastIndexOf('/') + 1).replaceFirst("\\.(gz|inprogress)$", "");
        Matcher rotated = ROTATION.matcher(name);
        Matcher script = SCRIPT.matcher(name);
        Matcher rolled = ROLLED_EVENTS.matcher(name);
        String stem = name;
        String rotation = "";
        Optional<TimeWindow> stamp = Optional.empty();
        if (script.matches()) {
            stamp = stampOf(script);
        } else if (rolled.matches()) {
            stem = "events_" + rolled.group(2);
            rotation = "0".repeat(9 - rolled.group(1).length()) + rolled.group(1);
        } else if (rotated.find()) {
            stem = name.substring(0, rotated.start()) + name.substring(rotated.end());
            rotation = rotated.group().equals("-active") ? "" : rotated.group();
            stamp = rotated.group(1) == null ? Optional.empty() : stampOf(rotated);
        }
        Matcher layout = LAYOUT.matcher(folder);
        Origin origin = layout.matches() ? originOf(layout) : Origin.UNKNOWN;
        String stream = script.matches() ? script.group(6) + " " + script.group(7) : stem.replaceFirst("\\.log$", "");
        String title = switch (origin) {
            case DRIVER -> "Driver " + stream;
            case EXECUTOR ->
                "Executor " + layout.group("executor") + " " + stream + " of " + layout.group("application");
            case INIT_SCRIPT ->
                "Init script " + stream + " on " + layout.group("node").replace('_', '.');
            case EVENT_LOG -> "Event log " + layout.group("context");
            case UNKNOWN -> stem.isEmpty() ? name : stem;
        };
        Matcher cluster = CLUSTER.matcher(folder);
        return new LogName(
                folder,
                stem,
                origin,
                title,
                cluster.find() ? Optional.of(cluster.group(1)) : Optional.empty(),
                rotation,
                stamp);
    }

    /** Whether it holds a process's plain output. */
    public boolean isConsole() {
        return CONSOLE.matcher(stem).matches();
    }

    /** Whether the name alone shows it to be a log of records. */
    boolean isDelivered() {
        return isConsole() || stem.equals("log4j.log") || stem.equals("stacktrace.log");
    }

    public boolean isEventLog() {
        return stem.equals("eventlog") || (stem.startsWith("events_") && !rotation.isEmpty());
    }

    /** Sorts the parts of one log, oldest first. Of numbered parts, the highest is the oldest. */
    String age() {
        return rotation.matches("\\.\\d+")
                ? String.valueOf(9_999 - Integer.parseInt(rotation.substring(1)))
                : rotation.isEmpty() ? "~" : rotation;
    }

    LogName on(String clusterId) {
        return new LogName(folder, stem, origin, title, Optional.of(clusterId), rotation, stamp);
    }

    private static Origin originOf(Matcher layout) {
        if (layout.group("driver") != null) {
            return Origin.DRIVER;
        }
        if (layout.group("executor") != null) {
            return Origin.EXECUTOR;
        }
        return layout.group("node") != null ? Origin.INIT_SCRIPT : Origin.EVENT_LOG;
    }

    /** The first five groups are the year down to the minute. */
    private static Optional<TimeWindow> stampOf(Matcher name) {
        int[] parts = IntStream.rangeClosed(1, 5)
                .map(group -> name.group(group) == null ? 0 : Integer.parseInt(name.group(group)))
                .toArray();
        try {
            Instant start = LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4])
                    .toInstant(ZoneOffset.UTC);
            return Optional.of(new TimeWindow(start, start.plus(Duration.ofHours(name.group(4) == null ? 24 : 1))));
        } catch (DateTimeException notATime) {
            return Optional.empty();
        }
    }
}
