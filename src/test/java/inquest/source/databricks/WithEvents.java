package inquest.source.databricks;

import inquest.cost.Prices;
import inquest.findings.Finding;
import inquest.findings.Findings;
import inquest.findings.RuleResult;
import inquest.findings.Rules;
import inquest.findings.Thresholds;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.ingest.Lookup;
import inquest.ingest.Wanted;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fake workspace with one pipeline and one cluster, and a store to fetch into. */
abstract class WithEvents {
    static final Instant NOW = Instant.parse("2026-11-05T12:00:00Z");
    static final TimeWindow DAY = TimeWindow.ending(NOW, Duration.ofDays(1));

    final FakeWorkspace workspace = new FakeWorkspace();
    final List<String> questions = new ArrayList<>();
    final Consent refusing = (subject, question) -> !questions.add(question);
    Store store;
    Connector connector;

    @BeforeEach
    void open(@TempDir Path folder) {
        store = Stores.open(folder);
        connector = new DatabricksConnector(
                workspace.settings().withWarehouse(FakeWarehouse.ID),
                () -> Optional.of(FakeLogin.TOKEN),
                page -> {},
                sent -> {});
    }

    @AfterEach
    void close() {
        connector.close();
        store.close();
        workspace.close();
    }

    Lookup lookup() {
        return new Lookup(store, connector, NOW, refusing, Work.silent());
    }

    List<FeedOutcome> fetch(Topic topic) {
        Wanted wanted = new Wanted(Set.of(topic), false);
        return wanted.applyTo(new Fetch(store, NOW, refusing, Work.silent(), () -> {}), connector)
                .run(wanted.readers(connector, refusing, Work.silent()), DAY);
    }

    List<String> stored(String select) {
        return StoredText.select(store, select);
    }

    /** What a rule says of the day, and then the subjects that it finds. */
    List<String> check(String rule) {
        RuleResult result = store.read(
                        Work.silent(),
                        db -> Findings.of(
                                db,
                                Rules.ALL.stream()
                                        .filter(known -> known.about().name().equals(rule))
                                        .toList(),
                                Prices.of(new Home(store.scratch()), "test"),
                                Thresholds.USUAL,
                                DAY,
                                ZoneOffset.UTC))
                .results()
                .get(0);
        return Stream.concat(
                        Stream.of(result.state().title()),
                        result.found().stream().map(Finding::subject))
                .toList();
    }
}
