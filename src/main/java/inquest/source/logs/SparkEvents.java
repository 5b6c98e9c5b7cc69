package inquest.source.logs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.Work;
import inquest.source.files.BadFileException;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.text.StackTraces;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns one part of a Spark event log into rows of {@link LogFeeds#EVENTS}: its stages, and each task that ended. */
final class SparkEvents {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final int LONGEST_EVENT = 16 << 20;

    private static final Pattern ANY_EVENT = Pattern.compile(
            "\\s*\\{.*?\"Event\"\\s*:\\s*\"(SparkListener|DBCEventLogging|org\\.apache\\.spark\\.|com\\.databricks\\.)");
    private static final Pattern NAME_FIRST = Pattern.compile("\\s*\\{\\s*\"Event\"\\s*:\\s*\"([\\w.$]+)\"");
    private static final String PREFIX = "SparkListener";
    private static final Set<String> READ =
            Set.of("ApplicationStart", "EnvironmentUpdate", "StageSubmitted", "StageCompleted", "TaskEnd");
    private static final String CLUSTER_ID = "spark.databricks.clusterUsageTags.clusterId";
    private static final int LONGEST_TEXT = 20_000;
    private static final Map<String, String> TASK_FIGURES = Map.ofEntries(
            Map.entry("task_id", "/Task Info/Task ID"),
            Map.entry("task_index", "/Task Info/Index"),
            Map.entry("time", "/Task Info/Launch Time"),
            Map.entry("end_time", "/Task Info/Finish Time"),
            Map.entry("executor", "/Task Info/Executor ID"),
            Map.entry("is_speculative", "/Task Info/Speculative"),
            Map.entry("reason", "/Task End Reason/Reason"),
            Map.entry("run_ms", "/Task Metrics/Executor Run Time"),
            Map.entry("gc_ms", "/Task Metrics/JVM GC Time"),
            Map.entry("input_bytes", "/Task Metrics/Input Metrics/Bytes Read"),
            Map.entry("output_bytes", "/Task Metrics/Output Metrics/Bytes Written"),
            Map.entry("remote_bytes", "/Task Metrics/Shuffle Read Metrics/Remote Bytes Read"),
            Map.entry("local_bytes", "/Task Metrics/Shuffle Read Metrics/Local Bytes Read"),
            Map.entry("shuffle_bytes", "/Task Metrics/Shuffle Write Metrics/Shuffle Bytes Written"),
            Map.entry("memory_spill_bytes", "/Task Metrics/Memory Bytes Spilled"),
            Map.entry("spill_bytes", "/Task Metrics/Disk Bytes Spilled"));

    private final Consumer<JsonNode> rows;
    private final String context;
    private final ObjectNode application = MAPPER.createObjectNode();
    private final Map<String, ObjectNode> stages = new LinkedHashMap<>();
    private final Map<String, Long> counts = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    SparkEvents(LogFile file, Consumer<JsonNode> rows, Work work) throws IOException {
        this.rows = rows;
        context = SparkContexts.of(file, work);
        file.name().cluster().ifPresent(id -> application.put("cluster_id", id));
    }

    static boolean isEvent(String line) {
        return ANY_EVENT.matcher(line).lookingAt();
    }

    List<String> read(InputStream in) throws IOException {
        Lines lines = new Lines(in, LONGEST_EVENT);
        for (long line = 1; lines.next(); line++) {
            if (!lines.isBlank()) {
                take(lines, line);
            }
        }
        // The part that names the application may hold no stage, and yet must tell the other parts.
        if (stages.isEmpty() && application.has("application")) {
            stages.put("", row("stage"));
        }
        stages.values().forEach(stage -> rows.accept(application.deepCopy().setAll(stage)));
        notes.add(0, summary());
        long begunEarlier = stages.values().stream()
                .filter(stage -> stage.has("time") && !stage.has("is_submitted"))
                .count();
        if (begunEarlier > 0) {
            notes.add(Formats.count(begunEarlier, "stage")
                    + " began in an earlier part of the log. Without that part, the figures lack its tasks.");
        }
        return notes;
    }

    private void take(Lines lines, long line) throws IOException {
        Matcher first = NAME_FIRST.matcher(lines.head(200));
        // Plans make up most of the bytes, and are passed over unparsed.
        if (first.lookingAt() && !READ.contains(shortName(first.group(1))) && lines.isEnded()) {
            counts.merge(shortName(first.group(1)), 1L, Long::sum);
            return;
        }
        if (lines.isCut()) {
            notes.add("The event on line " + line + " is over " + Formats.bytes(LONGEST_EVENT) + ", and was left out.");
            return;
        }
        try {
            take(MAPPER.readTree(lines.bytes(), 0, lines.length()));
        } catch (JsonProcessingException e) {
            if (lines.isEnded()) {
                throw new BadFileException(line, "this is not a whole Spark event. Download the file again.");
            }
            notes.add("Its last line is cut off, as in a log that is still being written, and was left out.");
        }
    }

    private void take(JsonNode event) {
        String name = shortName(event.path("Event").asText());
        counts.merge(name, 1L, Long::sum);
        switch (name) {
            case "ApplicationStart" -> {
                copy(event.path("App ID"), application, "application");
                copy(event.path("App Name"), application, "application_name");
            }
            case "EnvironmentUpdate" -> learn(event.path("Spark Properties"));
            case "StageSubmitted" -> {
                JsonNode properties = event.path("Properties");
                ObjectNode stage = stage(event.path("Stage Info")).put("is_submitted", true);
                learn(properties);
                copy(properties.path("spark.job.description"), stage, "description");
                copy(properties.path("spark.databricks.job.id"), stage, "job_id");
                copy(properties.path("spark.databricks.job.runId"), stage, "run_id");
            }
            case "StageCompleted" -> stage(event.path("Stage Info")).put("is_completed", true);
            case "TaskEnd" -> task(event);
            default -> {}
        }
    }

    private void learn(JsonNode properties) {
        copy(properties.path("spark.app.id"), application, "application");
        copy(properties.path("spark.app.name"), application, "application_name");
        copy(properties.path(CLUSTER_ID), application, "cluster_id");
    }

    private ObjectNode stage(JsonNode info) {
        ObjectNode stage = stageOf(info);
        copy(info.path("Stage Name"), stage, "name");
        copy(info.path("Number of Tasks"), stage, "planned_tasks");
        copy(info.path("Submission Time"), stage, "time");
        copy(info.path("Completion Time"), stage, "end_time");
        copy(info.path("Failure Reason"), stage, "failure");
        return stage;
    }

    private void task(JsonNode event) {
        JsonNode end = event.path("Task End Reason");
        // This repeats a task that had succeeded, when its executor is lost.
        if (end.path("Reason").asText().equals("Resubmitted")) {
            return;
        }
        ObjectNode stage = stageOf(event);
        ObjectNode task = row("task");
        task.set("stage_id", stage.get("stage_id"));
        task.set("attempt", stage.get("attempt"));
        TASK_FIGURES.forEach((name, path) -> copy(event.at(path), task, name));
        if (task.path("end_time").asLong() == 0) {
            task.remove("end_time");
        }
        if (!stage.has("time")) {
            copy(task.path("time"), stage, "time");
        }
        StackTraces.rootCause(end.path("Full Stack Trace").asText())
                .or(() -> Stream.of("Description", "Loss Reason", "Kill Reason", "Message")
                        .map(name -> end.path(name).asText(""))
                        .filter(text -> !text.isEmpty())
                        .findFirst())
                .ifPresent(cause -> task.put("failure", Preview.shorten(cause, 1_000)));
        rows.accept(task);
    }

    private ObjectNode stageOf(JsonNode naming) {
        String id = naming.path("Stage ID").asText("");
        String attempt = naming.path("Stage Attempt ID").asText("0");
        return stages.computeIfAbsent(
                id + "." + attempt, key -> row("stage").put("stage_id", id).put("attempt", attempt));
    }

    private ObjectNode row(String kind) {
        return MAPPER.createObjectNode().put("kind", kind).put("context", context);
    }

    private String summary() {
        long events = counts.values().stream().mapToLong(Long::longValue).sum();
        return Formats.count(events, "event") + " tell of " + count("JobStart", "job") + ", "
                + count("SQLExecutionStart", "SQL execution") + ", " + count("StageCompleted", "completed stage")
                + " and " + count("TaskEnd", "ended task") + ".";
    }

    private String count(String event, String noun) {
        return Formats.count(counts.getOrDefault(event, 0L), noun);
    }

    private static String shortName(String event) {
        return event.contains(PREFIX) ? event.substring(event.indexOf(PREFIX) + PREFIX.length()) : event;
    }

    private static void copy(JsonNode value, ObjectNode row, String name) {
        if (value.isValueNode() && !value.isNull()) {
            String text = value.asText();
            row.put(name, text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
        }
    }
}
