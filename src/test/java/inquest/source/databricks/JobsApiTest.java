package inquest.source.databricks;

import static inquest.source.databricks.rig.JobReplies.course;
import static inquest.source.databricks.rig.JobReplies.run;
import static inquest.source.databricks.rig.JobReplies.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.ingest.FeedOutcome;
import inquest.ingest.Fetch;
import inquest.ingest.Lookup;
import inquest.ingest.Wanted;
import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.View;
import inquest.runs.Questions;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWarehouse;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import inquest.store.CoverageLog;
import inquest.store.Home;
import inquest.store.LookupLog;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Jobs API in a fetch and in the asking about one run. No statement reaches Spark. */
class JobsApiTest {
    private static final Wanted RUNS = new Wanted(Set.of(Topic.RUNS, Topic.TASKS), false);

    private final Instant began = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final FakeWorkspace workspace = new FakeWorkspace();
    private String token = FakeLogin.TOKEN;
    private Home home;
    private Store store;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new Home(folder);
        store = Stores.open(folder);
    }

    @AfterEach
    void stop() {
        store.close();
        workspace.close();
    }

    @Test
    void withoutAWarehouseAFetchBringsEveryPageRepairsAndTheErrorOfTheLatestFailure() {
        ObjectNode repaired = run(
                1,
                ago(600),
                ago(390),
                "SUCCESS",
                task(11, "load", 0, ago(600), ago(590), "FAILED"),
                task(12, "load", 1, ago(400), ago(390), "SUCCESS"));
        repaired.putArray("repair_history")
                .add(course(ago(600), ago(590), "FAILED"))
                .add(course(ago(400), ago(390), "SUCCESS"));
        workspace.jobs.put(repaired);
        failure(2, 380);
        failure(3, 370);
        failure(4, 360);
        workspace.jobs.put(run(5, ago(9000), began, ""));

        assertThat(fetch("", began)).allMatch(outcome -> outcome.problem().isEmpty());

        assertThat(runs("run_id", "status", "attempts", "error"))
                .containsExactlyInAnyOrder(
                        "1 succeeded 2 -",
                        "2 failed 1 Workload failed",
                        "3 failed 1 Workload failed",
                        "4 failed 1 KeyError: 4",
                        "5 running 1 -");
        assertThat(runs("run_id", "duration_ms")).contains("1 1200000");
        assertThat(StoredText.select(store, "SELECT task FROM task_slices WHERE run_id = '4'"))
                .containsExactlyInAnyOrder("a", "b", "c");
        fetch("", Instant.now());
        assertThat(workspace.requests())
                .filteredOn(request -> request.contains("get-output"))
                .hasSize(1);
    }

    @Test
    void aLongRunThatHasEndedIsAskedForAgain() {
        workspace.jobs.put(run(5, ago(9000), began, ""));
        fetch("", began);
        workspace.jobs.put(run(5, ago(9000), began, "SUCCESS"));

        fetch("", Instant.now().plusSeconds(60));

        assertThat(runs("status", "duration_ms")).containsExactly("succeeded 540000000");
    }

    @Test
    void theApiStandsInForDeniedTimelines() {
        RunTables.ALL.forEach(feed -> workspace.tables.deny(feed.title()));
        failure(2, 900);

        assertThat(fetch(FakeWarehouse.ID, began))
                .noneMatch(FeedOutcome::isLost)
                .filteredOn(outcome -> outcome.problem().isPresent())
                .map(outcome -> outcome.verdict(true))
                .containsExactly("failed; Jobs API stands in", "failed; Jobs API stands in");
        assertThat(runs("run_id", "error")).containsExactly("2 KeyError: 2");
    }

    @Test
    void askingAboutARunOrOneOfItsTasksBringsItsOutputAndGoesOnToItsCluster() {
        failure(2, 30);
        workspace.jobs.outputs.put("21", (ObjectNode) Stores.json("{'logs': '" + "x".repeat(300_000) + "end'}"));

        assertThat(ask("23")).map(FeedOutcome::title).anyMatch(title -> title.contains("0302-c"));

        assertThat(StoredText.select(
                        store,
                        "SELECT concat_ws(' ', id, project = '" + FakeWorkspace.WORKSPACE_ID
                                + "', error, is_cut, right(output, 4)) FROM run_reports"))
                .containsExactlyInAnyOrder("21 true true xend", "22 true false", "23 true KeyError: 2 false");
        assertThat(store.<List<Coverage>>read(Work.silent(), CoverageLog::all)).isEmpty();
    }

    @Test
    void goneDeniedAndNotAskedAreToldApart() {
        failure(2, 30);
        workspace.jobs.hidden.add("2");

        ask("2");
        ask("3");

        assertThat(log("2"))
                .isNotEmpty()
                .allMatch(entry -> entry.state() == LookupLog.State.DENIED
                        && entry.message().contains("CAN VIEW"));
        assertThat(log("3"))
                .isNotEmpty()
                .allMatch(entry -> entry.state() == LookupLog.State.FAILED
                        && entry.message().contains("60 days"));
        assertThat(log("4")).isEmpty();
    }

    @Test
    void aRefusedSignInOrABadIdIsNoAnswer() {
        assertThatThrownBy(() -> ask("2/../3")).hasMessageContaining("is not the id of a run");
        assertThat(workspace.requests()).isEmpty();
        token = "expired";
        assertThatThrownBy(() -> ask("2")).hasMessageContaining("does not accept the token");
        assertThat(log("2")).isEmpty();
    }

    private void failure(int id, int minutesAgo) {
        Instant from = ago(minutesAgo);
        Instant to = ago(minutesAgo - 5);
        workspace.jobs.put(run(
                id,
                from,
                to,
                "FAILED",
                task(id * 10 + 1, "a", 0, from, to, "SUCCESS"),
                task(id * 10 + 2, "b", 0, from, to, "SUCCESS"),
                task(id * 10 + 3, "c", 0, from, to, "FAILED").put("existing_cluster_id", "0302-c")));
        workspace.jobs.outputs.put(id + "3", (ObjectNode) Stores.json("{'error': 'KeyError: " + id + "'}"));
    }

    private Instant ago(int minutes) {
        return began.minus(Duration.ofMinutes(minutes));
    }

    private List<LookupLog.Entry> log(String run) {
        return store.read(Work.silent(), db -> LookupLog.of(db, Subject.run(run)));
    }

    private List<String> runs(String... fields) {
        return store.read(Work.silent(), db -> {
            View view = Questions.view(Book.read(db, Prices.of(home, "test")), "runs")
                    .orElseThrow();
            return Pages.read(db, Question.of(view, TimeWindow.ALL, ""), List.of(), 0, 100).stream()
                    .map(row -> Stream.of(fields)
                            .map(field -> row.text(field).orElse("-"))
                            .collect(Collectors.joining(" ")))
                    .toList();
        });
    }

    private List<FeedOutcome> ask(String run) {
        try (Connector connector = connect("")) {
            return new Lookup(store, connector, began, Consent.NEVER, Work.silent()).ask(Subject.run(run));
        }
    }

    private List<FeedOutcome> fetch(String warehouse, Instant now) {
        try (Connector connector = connect(warehouse)) {
            List<FeedReader> readers = RUNS.readers(connector, Consent.NEVER, Work.silent());
            return RUNS.applyTo(new Fetch(store, now, Consent.NEVER, Work.silent(), () -> {}), connector)
                    .run(readers, TimeWindow.ALL);
        }
    }

    private Connector connect(String warehouse) {
        return new DatabricksConnector(
                workspace.settings().withWarehouse(warehouse), () -> Optional.of(token), page -> {}, sent -> {});
    }
}
