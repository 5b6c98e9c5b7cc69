package inquest.ingest;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.Subject;
import inquest.store.Sql;
import inquest.store.Store;
import inquest.text.Formats;
import inquest.text.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Ends a fetch by asking for what no listing of runs holds: why jobs failed, and how long runs have ended. */
record RunFollowUp(Store store, Connector connector, Instant now, Work work) {
    private static final int MOST_RUNS = 20;

    /** After so many, the workspace is taken to be unwell. */
    private static final int MOST_FAILURES = 3;

    /** Empty if there was nothing to ask. */
    Optional<FeedOutcome> ask(TimeWindow window) {
        String workspace = connector.workspaceId().orElse("");
        List<Row> due = store.read(
                work,
                db -> db.rows(Sql.of(Resources.text("sql/runs/due.sql"), window.from(), window.to(), now, workspace)));
        Lookup lookup = new Lookup(store, connector, now, Consent.NEVER, work);
        List<FeedOutcome> outcomes = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < Math.min(MOST_RUNS, due.size()) && problems.size() < MOST_FAILURES; i++) {
            Subject run = Subject.run(due.get(i).text("run_id").orElseThrow());
            lookup.read(run, connector.errorReadersOf(run)).stream()
                    .reduce((first, last) -> last)
                    .ifPresent(outcome -> {
                        outcomes.add(outcome);
                        outcome.problem().ifPresent(problems::add);
                    });
        }
        List<String> notes = new ArrayList<>(problems);
        if (due.size() > outcomes.size()) {
            notes.add("Not asked about yet: " + Formats.count(due.size() - outcomes.size(), "run")
                    + " that failed or may have ended. Fetch again, or open one in Runs.");
        }
        return outcomes.stream()
                .findFirst()
                .map(first -> new FeedOutcome(
                        first.feed(),
                        Formats.count(outcomes.size(), "run"),
                        "",
                        outcomes.stream().mapToLong(FeedOutcome::rows).sum(),
                        true,
                        notes,
                        Optional.empty(),
                        Optional.empty()));
    }
}
