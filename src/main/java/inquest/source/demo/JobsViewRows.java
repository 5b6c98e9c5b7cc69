package inquest.source.demo;

import static inquest.source.demo.Records.extend;
import static inquest.source.demo.Records.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.bigquery.JobsView;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Jobs, as {@code INFORMATION_SCHEMA.JOBS} holds them. */
record JobsViewRows(Project project) implements FeedWriter {
    private static final long MEBIBYTE = 1L << 20;
    private static final long BI_ENGINE_BYTES = 64 * MEBIBYTE;
    private static final long LONG_WAIT = Duration.ofMinutes(1).toMillis();

    @Override
    public Feed feed() {
        return JobsView.FEED;
    }

    @Override
    public void write(Execution execution, Consumer<JsonNode> rows) {
        Draft draft = execution.draft();
        boolean isQuery = Project.isQuery(execution);
        List<ObjectNode> labels = Project.labels(execution).entrySet().stream()
                .map(label -> object("key", label.getKey(), "value", label.getValue()))
                .toList();
        ObjectNode job = object("labels", labels, "destination_table", destination(execution))
                .put("job_id", Project.jobId(execution))
                .put("parent_job_id", Project.parentId(execution))
                .put("project_id", project.id())
                .put("location", Project.LOCATION)
                .put("user_email", execution.run().user())
                .put("job_type", isQuery ? "QUERY" : draft.form().type())
                .put("creation_time", Records.time(execution.start()))
                .put(
                        "state",
                        switch (execution.state()) {
                            case QUEUED -> "PENDING";
                            case RUNNING -> "RUNNING";
                            case FINISHED -> "DONE";
                        });
        if (isQuery) {
            extend(job, "statement_type", draft.form().type(), "query", draft.sql(), "priority", "INTERACTIVE");
        }
        if (Project.isReserved(execution)) {
            extend(job, "reservation_id", Project.RESERVATION, "edition", "ENTERPRISE");
        }
        if (execution.state() != Execution.State.QUEUED) {
            job.put("start_time", Records.time(Project.started(execution)));
        }
        if (execution.isFinished()) {
            job.put("end_time", Records.time(execution.end()))
                    .put("total_slot_ms", execution.measures().work());
        }
        execution
                .error()
                .ifPresent(
                        error -> job.set("error_result", object("reason", error.code(), "message", error.message())));
        if (execution.isFinished() && isQuery) {
            addStatistics(job, execution);
        }
        rows.accept(job);
    }

    private @Nullable ObjectNode destination(Execution execution) {
        Draft draft = execution.draft();
        Run run = execution.run();
        if (draft.form().type().equals("SELECT")) {
            return project.reference("_" + run.id() + ".anon" + execution.id().substring(24), run);
        }
        return draft.target().isEmpty() || Company.isPath(draft.target())
                ? null
                : project.reference(draft.target(), run);
    }

    private void addStatistics(ObjectNode job, Execution execution) {
        Measures measures = execution.measures();
        Draft draft = execution.draft();
        if (execution.children().isEmpty()) {
            job.put("cache_hit", measures.cacheHit());
        }
        boolean hasRead = measures.readRows() > 0;
        if (hasRead || (draft.feedsTarget() && execution.succeeded())) {
            List<ObjectNode> tables = draft.stored().stream()
                    .map(name -> project.reference(name, execution.run()))
                    .toList();
            extend(job, "referenced_tables", tables);
        }
        if (execution.run().workload().restricted()) {
            return;
        }
        extend(job, "total_bytes_processed", measures.readBytes(), "total_bytes_billed", billed(execution));
        if (hasRead && execution.run().traced()) {
            extend(job, "job_stages", QueryPlan.stages(execution), "query_info", insights(measures));
        }
        if (hasRead && execution.run().tool() == Workload.Tool.DASHBOARD) {
            job.set("bi_engine_statistics", acceleration(measures.readBytes()));
        }
        long rows = measures.outputRows();
        if (execution.succeeded()) {
            extend(
                    job,
                    "dml_statistics",
                    switch (draft.effect()) {
                        case APPEND -> changed(rows, 0, 0);
                        case MERGE -> changed(rows - rows / 5, rows / 5, 0);
                        case DELETE -> changed(0, 0, rows);
                        default -> null;
                    });
        }
    }

    static long billed(Execution execution) {
        if (!execution.children().isEmpty()) {
            return execution.children().stream().mapToLong(JobsViewRows::billed).sum();
        }
        long bytes = execution.measures().readBytes();
        return bytes == 0
                        || execution
                                .error()
                                .filter(error -> !error.isCancellation())
                                .isPresent()
                ? 0
                : Math.max(10L * execution.draft().stored().size(), (bytes + MEBIBYTE - 1) / MEBIBYTE) * MEBIBYTE;
    }

    private static ObjectNode acceleration(long bytes) {
        if (bytes <= BI_ENGINE_BYTES) {
            return object("bi_engine_mode", "FULL", "acceleration_mode", "FULL_QUERY");
        }
        boolean isPartial = bytes <= 4 * BI_ENGINE_BYTES;
        ObjectNode reason = isPartial
                ? object(
                        "code",
                        "INSUFFICIENT_RESERVATION",
                        "message",
                        "The reservation holds only a part of the input.")
                : object("code", "INPUT_TOO_LARGE", "message", "The input is too large to accelerate.");
        return object("bi_engine_reasons", List.of(reason))
                .put("bi_engine_mode", isPartial ? "PARTIAL" : "DISABLED")
                .put("acceleration_mode", isPartial ? "PARTIAL_INPUT" : "BI_ENGINE_DISABLED");
    }

    private static ObjectNode changed(long inserted, long updated, long deleted) {
        return object("inserted_row_count", inserted, "updated_row_count", updated, "deleted_row_count", deleted);
    }

    private static @Nullable ObjectNode insights(Measures measures) {
        boolean contended = measures.queued() > LONG_WAIT;
        boolean spilled = measures.spillBytes() > 0;
        if (!contended && !spilled) {
            return null;
        }
        ObjectNode stage = object("stage_id", 0, "slot_contention", contended, "insufficient_shuffle_quota", spilled);
        return object("performance_insights", object("stage_performance_standalone_insights", List.of(stage)));
    }
}
