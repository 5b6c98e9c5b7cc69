package inquest.source.bigquery;

import inquest.ingest.ConnectionTest;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.SentStatement;
import inquest.store.CoverageLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the tests of live readers share: a rig with an empty JOBS view, and a fetch from it. */
abstract class Fetching extends WithStore {
    static final Instant NOW = Instant.parse("2026-11-10T12:30:00Z");
    static final Instant MORNING = Instant.parse("2026-11-10T08:00:00Z");
    static final String PROJECT = BigQueryRig.PROJECT;

    @RegisterExtension
    final BigQueryRig rig = new BigQueryRig();

    final List<SentStatement> sent = new ArrayList<>();

    final List<String> progress = new ArrayList<>();

    @BeforeEach
    void addJobsView() {
        rig.cloud().jobs(PROJECT, "US", List.of());
    }

    BigQuerySettings settings(AuditSource audit) {
        return new BigQuerySettings(List.of(PROJECT), List.of("US"), PROJECT, SignIn.APPLICATION_DEFAULT, audit);
    }

    Connector connect(BigQuerySettings settings) {
        return new BigQueryConnector(settings, rig.loggedIn(folder), sent::add);
    }

    /** Fetches one feed only, which keeps a test quick. */
    List<FeedOutcome> fetch(BigQuerySettings settings, Feed feed, int days, Consent consent) {
        try (Connector connector = connect(settings)) {
            List<FeedReader> readers = connector.readersOf(feed.covers(), consent, Work.silent()).stream()
                    .filter(reader -> reader.feed().id().equals(feed.id()))
                    .toList();
            return new Fetch(store, NOW, consent, new Work((message, fraction) -> progress.add(message)), () -> {})
                    .run(readers, TimeWindow.ending(NOW, Duration.ofDays(days)));
        }
    }

    List<FeedOutcome> test(BigQuerySettings settings) {
        List<FeedOutcome> outcomes = new ArrayList<>();
        try (Connector connector = connect(settings)) {
            ConnectionTest.run(connector, Consent.NEVER, Work.silent(), outcomes::add);
        }
        return outcomes;
    }

    List<Coverage> coverage(Topic topic) {
        return store.read(Work.silent(), CoverageLog::all).stream()
                .filter(coverage -> coverage.topic() == topic)
                .toList();
    }

    static List<String> problems(List<FeedOutcome> outcomes) {
        return outcomes.stream().flatMap(outcome -> outcome.problem().stream()).toList();
    }
}
