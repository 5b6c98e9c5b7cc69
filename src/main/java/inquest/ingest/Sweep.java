package inquest.ingest;

import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.databricks.ClusterFeeds;
import inquest.source.databricks.PipelineFeeds;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import inquest.source.logs.LogFeeds;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.store.Store;
import inquest.text.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Fetches the topics that a workspace gives only for one thing at a time: the event logs of the pipelines that had
 * updates in a window, and the events of the clusters on which something failed.
 */
record Sweep(Store store, Connector connector, Instant now, Consent consent, Work work) {
    static final Set<Topic> TOPICS =
            Set.of(Topic.PIPELINE_EVENTS, Topic.CLUSTER_EVENTS, Topic.CLUSTERS, Topic.LOGS, Topic.STAGES);

    static final int MOST_SUBJECTS = 50;

    /** An update that reaches into the window is read from its start, unless it is a continuous one. */
    private static final Duration LEAD = Duration.ofHours(6);

    private static final String SCOPE = "the workspace";

    /** What is asked for each of some things, and what they are called. */
    private record Plan(Feed feed, Set<Topic> topics, Subject.Kind kind, String which) {}

    private static final Plan PIPELINES = new Plan(
            PipelineFeeds.EVENTS,
            Set.of(Topic.PIPELINE_EVENTS),
            Subject.Kind.PIPELINE,
            "pipelines with a known update");
    private static final Plan CLUSTERS = new Plan(
            ClusterFeeds.EVENTS,
            Set.of(Topic.CLUSTER_EVENTS, Topic.CLUSTERS),
            Subject.Kind.CLUSTER,
            "clusters of the stored failed runs and updates");

    List<FeedOutcome> run(Set<Topic> wanted, TimeWindow window, Function<FeedReader, FeedOutcome> lookUp) {
        List<FeedOutcome> outcomes = new ArrayList<>();
        if (wanted.contains(Topic.PIPELINE_EVENTS)) {
            connector.pipelines().ifPresent(listing -> {
                try {
                    outcomes.add(lookUp.apply(listing));
                } catch (InquestException e) {
                    outcomes.add(FeedOutcome.failed(listing, 0, Attempts.ofOneFeed(e)));
                }
            });
            outcomes.addAll(ask(PIPELINES, window));
        }
        if (!Collections.disjoint(wanted, CLUSTERS.topics())) {
            outcomes.addAll(ask(CLUSTERS, window));
        }
        for (Feed feed : List.of(LogFeeds.RECORDS, LogFeeds.EVENTS)) {
            if (!Collections.disjoint(wanted, feed.covers())) {
                outcomes.addAll(ask(new Plan(feed, feed.covers(), Subject.Kind.CLUSTER, CLUSTERS.which()), window));
            }
        }
        return outcomes;
    }

    private List<FeedOutcome> ask(Plan plan, TimeWindow window) {
        List<String> ids = store.read(work, db -> idsOf(db, plan, window));
        // Whether to start the warehouse is asked once, and not for each pipeline.
        Map<Consent.Subject, Boolean> answers = new EnumMap<>(Consent.Subject.class);
        Consent once = (subject, question) -> answers.computeIfAbsent(subject, key -> consent.given(key, question));
        Lookup lookup = new Lookup(store, connector, now, once, work);
        List<FeedOutcome> outcomes = new ArrayList<>();
        int read = 0;
        for (String id : ids.subList(0, Math.min(ids.size(), MOST_SUBJECTS))) {
            Subject subject =
                    new Subject(plan.kind(), id, new TimeWindow(window.from().minus(LEAD), window.to()));
            List<FeedOutcome> own = lookup.read(
                    subject,
                    connector.readersOf(subject, once, work).stream()
                            .filter(reader -> reader.coversAny(plan.topics()))
                            .toList());
            read += own.stream().anyMatch(FeedOutcome::isLost) ? 0 : 1;
            outcomes.addAll(own);
        }
        String lack = lackOf(plan, ids.size(), read);
        Coverage.State state = lack.isEmpty() ? Coverage.State.COMPLETE : Coverage.State.MISSING;
        store.write(work, db -> {
            plan.topics()
                    .forEach(topic -> CoverageLog.record(
                            db, new Coverage(topic, plan.feed().id(), SCOPE, window, state, plan.which(), lack)));
            return true;
        });
        if (!lack.isEmpty()) {
            outcomes.add(new FeedOutcome(
                    plan.feed().title(), SCOPE, "", 0, true, List.of(lack), Optional.empty(), Optional.empty()));
        }
        return outcomes;
    }

    /** With none to ask about, nothing is proved: the runs or updates themselves may not be stored. */
    private static String lackOf(Plan plan, int known, int read) {
        if (known == 0) {
            return "There are no " + plan.which() + " in this window, so none was asked about. Fetch the window first,"
                    + " or name one with fetch --" + plan.kind().id() + ".";
        }
        return read == known
                ? ""
                : "Only " + read + " of the " + known + " " + plan.which() + " could be read"
                        + (known > MOST_SUBJECTS ? "; a fetch asks about at most " + MOST_SUBJECTS + "." : ".");
    }

    /** Those that failed come first, and then the newest. */
    private static List<String> idsOf(Db db, Plan plan, TimeWindow window) {
        return db
                .rows(Sql.of(
                        Resources.text("sql/runs/sweep-" + plan.kind().id() + "s.sql"), window.from(), window.to()))
                .stream()
                .map(row -> row.text("id").orElseThrow())
                .filter(id -> id.matches(plan.kind().pattern()))
                .toList();
    }
}
