package inquest.source.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one run from the Jobs API, or the output of its tasks. */
abstract class RunReader implements FeedReader {
    /** Each is a call, and a run may have a thousand tasks. */
    private static final int MOST_OUTPUTS = 20;

    private final Feed feed;
    private final String scope;

    private RunReader(Feed feed, String scope) {
        this.feed = feed;
        this.scope = scope;
    }

    /** The run, and then its output. With {@code onlyErrors}, tasks that did not fail are not asked for theirs. */
    static List<FeedReader> of(WorkspaceApi api, String id, boolean onlyErrors) {
        AskedRun run = new AskedRun(new JobRuns(api), id);
        return List.of(
                new RunReader(JobsApi.RUNS, "run " + id) {
                    @Override
                    public void read(TimeWindow window, RowSink sink, Work work) {
                        sink.add(0, run.get(work));
                    }
                },
                new Outputs(run, onlyErrors));
    }

    @Override
    public Feed feed() {
        return feed;
    }

    @Override
    public String scope() {
        return scope;
    }

    @Override
    public List<String> probe(Work work) {
        return List.of();
    }

    /** Asked for once, however that ends. */
    private static final class AskedRun {
        private final JobRuns runs;
        private final String id;
        private @Nullable JsonNode run;
        private @Nullable InquestException failure;

        AskedRun(JobRuns runs, String id) {
            this.runs = runs;
            this.id = id;
        }

        JsonNode get(Work work) {
            if (run == null && failure == null) {
                try {
                    run = runs.get(id, work);
                } catch (InquestException e) {
                    failure = e instanceof WorkspaceApi.Refusal refusal ? runs.explain(id, refusal) : e;
                }
            }
            if (failure != null) {
                throw failure;
            }
            return Objects.requireNonNull(run);
        }
    }

    private static final class Outputs extends RunReader {
        private final AskedRun run;
        private final boolean onlyErrors;
        private final List<String> remarks = new ArrayList<>();

        Outputs(AskedRun run, boolean onlyErrors) {
            super(JobsApi.OUTPUT, "run " + run.id);
            this.run = run;
            this.onlyErrors = onlyErrors;
        }

        /** The API refuses the id of a run that has several tasks, and some kinds of task have no output. */
        @Override
        public void read(TimeWindow window, RowSink sink, Work work) {
            JsonNode whole = run.get(work);
            List<JsonNode> tasks = (whole.has("tasks") ? whole.path("tasks").valueStream() : Stream.of(whole))
                    .filter(task -> hasFailed(task)
                            || (!onlyErrors && task.path("start_time").asLong() > 0))
                    .sorted(Comparator.comparing((JsonNode task) -> !hasFailed(task))
                            .thenComparing(task -> -task.path("attempt_number").asInt())
                            .thenComparing(task -> task.path("end_time").asLong()))
                    .toList();
            for (JsonNode task : tasks.subList(0, Math.min(MOST_OUTPUTS, tasks.size()))) {
                String id = task.path("run_id").asText();
                try {
                    sink.add(0, run.runs.output(id, work));
                } catch (WorkspaceApi.Refusal e) {
                    if (e.kind() == InquestException.Kind.PERMISSION) {
                        throw run.runs.explain(run.id, e);
                    }
                    if (hasFailed(task)) {
                        remarks.add(
                                "The task " + task.path("task_key").asText(id) + " gave no output: " + e.getMessage());
                    }
                }
            }
            if (tasks.size() > MOST_OUTPUTS) {
                remarks.add("The output of " + MOST_OUTPUTS + " of " + Formats.count(tasks.size(), "task")
                        + " was read, failed ones first.");
            }
        }

        @Override
        public List<String> remarks() {
            return remarks;
        }

        /** A reply may have the old state, the new status or both. */
        private static boolean hasFailed(JsonNode task) {
            String result = task.at("/state/result_state")
                    .asText(task.at("/status/termination_details/code").asText(""));
            return !result.matches("|SUCCESS.*|.*CANCELED|UPSTREAM_.*|SKIPPED|EXCLUDED|DISABLED|MAX.*_CONCURRENT_.*");
        }
    }
}
