package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.live.FeedReader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists the runs of the Jobs API, which needs no warehouse and shows the jobs that the user may view. */
final class JobsApiReader implements FeedReader {
    private static final Duration RECENT = RunTables.JOBS.lag().plusHours(1);

    /** Runs are listed by their start, which may lie before the window that they work in. */
    private static final Duration LONG_RUN = Duration.ofDays(1);

    private final JobRuns runs;
    private final boolean standsIn;
    private Instant recentFrom = TimeWindow.ALL.to();
    private boolean hasReadActive;

    private JobsApiReader(WorkspaceApi api, boolean standsIn) {
        this.runs = new JobRuns(api);
        this.standsIn = standsIn;
    }

    /** For the hours that the timelines may not have yet. */
    static JobsApiReader recent(WorkspaceApi api) {
        return new JobsApiReader(api, false);
    }

    /** In place of the timelines. */
    static JobsApiReader whole(WorkspaceApi api) {
        return new JobsApiReader(api, true);
    }

    @Override
    public Feed feed() {
        return JobsApi.RUNS;
    }

    @Override
    public String scope() {
        return runs.api().scope();
    }

    @Override
    public String limit() {
        return WorkspaceApi.VISIBLE_ONLY;
    }

    @Override
    public TimeWindow span(TimeWindow asked, Instant now) {
        recentFrom = now.minus(RECENT);
        return new TimeWindow(asked.from().minus(LONG_RUN), asked.to())
                .after(standsIn ? now.minus(JobsApi.KEPT) : recentFrom);
    }

    /** Recent runs go on, end and get repaired after they were listed. */
    @Override
    public List<TimeWindow> readAgain(TimeWindow span) {
        return List.of(span.after(recentFrom));
    }

    @Override
    public boolean goesFirst() {
        return !standsIn;
    }

    @Override
    public Optional<String> standIn() {
        return standsIn ? Optional.empty() : Optional.of(RunTables.JOBS.title());
    }

    @Override
    public List<String> probe(Work work) {
        runs.probe(work);
        return standsIn
                ? List.of(
                        "It stands in for the timelines of system.lakeflow. It keeps 60 days, and shows this workspace's"
                                + " jobs on which you have CAN VIEW.")
                : List.of();
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        runs.list(
                Map.of(
                        "start_time_from",
                        window.from().toEpochMilli(),
                        "start_time_to",
                        window.to().toEpochMilli()),
                work,
                run -> sink.add(0, run));
        if (!hasReadActive) {
            hasReadActive = true;
            runs.list(Map.of("active_only", true), work, run -> sink.add(0, run));
        }
    }
}
