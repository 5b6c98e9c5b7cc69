package inquest.source.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import inquest.ingest.Fetch;
import inquest.ingest.Lookup;
import inquest.ingest.Wanted;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.runs.ClusterLogs;
import inquest.source.databricks.rig.FakeLogin;
import inquest.source.databricks.rig.FakeWorkspace;
import inquest.source.live.Consent;
import inquest.source.live.Subject;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogRecord;
import inquest.source.logs.Logs;
import inquest.store.LookupLog;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveredLogsTest {
    private static final Work WORK = Work.silent();
    private static final String VOLUME = "/Volumes/c/s/v/my logs";
    private static final TimeWindow RUN =
            new TimeWindow(Instant.ofEpochMilli(Logs.START), Instant.ofEpochMilli(Logs.START + 300_000));

    @TempDir
    Path folder;

    private final FakeWorkspace workspace = new FakeWorkspace();
    private final DatabricksConnector connector =
            new DatabricksConnector(workspace.settings(), () -> Optional.of(FakeLogin.TOKEN), page -> {}, sent -> {});
    private Store store;

    @BeforeEach
    void open() {
        store = Stores.open(folder);
    }

    @AfterEach
    void close() {
        store.close();
        connector.close();
        workspace.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {VOLUME, "dbfs:/cluster logs"})
    void askingAboutAClusterStoresTheTroubleAndTheStagesOfThatTime(String destination) {
        deliverTo(destination);
        String cluster = destination + "/" + Logs.CLUSTER;
        put(cluster + "/driver/log4j-2026-03-10-08.log.gz", "26/03/10 08:00:00 ERROR A: yesterday\n");
        put(cluster + "/driver/log4j-active.log", "26/03/11 21:00:00 INFO A: fine é\n".repeat(50_000) + Logs.FAILURE);
        put(cluster + "/driver/stdout", "");
        put(cluster + "/driver/stderr", "Wed Mar 11 08:00:00 2026 Connected\nERROR: some time later\n");
        put(cluster + "/executor/app-1/0/stderr--2026-03-11--21.gz", Logs.FAILURE);
        put(cluster + "/eventlog/d/77/eventlog-2026-03-11--21-00.gz", Logs.submitted(0, 0));
        put(cluster + "/eventlog/d/77/eventlog", Logs.task(0, 0, 0, 0, 100, "Success", 0));
        ask();
        ClusterLogs logs = ask();
        assertThat(logs.errors())
                .extracting(row -> row.get("root_cause"), row -> row.get("repeats"), row -> row.get("line"))
                .containsExactly(tuple(Logs.CAUSE, 2L, 50_001L));
        assertThat(logs.records()).isEqualTo(2);
        assertThat(logs.undatedErrors()).isEqualTo(1);
        assertThat(logs.stages()).isEqualTo(1);
        assertThat(logs.address(Logs.CLUSTER)).contains(new LogAddress(cluster));
        assertThat(workspace.requests()).noneMatch(request -> request.contains("03-10-08"));
    }

    @ParameterizedTest
    @ValueSource(strings = {VOLUME + "/a+b#.log.gz", "dbfs:/logs/a+b#.log.gz"})
    void aSingleFileOpensInTheViewer(String path) {
        put(path, Logs.FAILURE);
        assertThat(Logs.records(list(path), folder))
                .extracting(LogRecord::rootCause)
                .containsExactly(Optional.of(Logs.CAUSE));
        assertThat(connector.files().orElseThrow().list(path + "x", WORK)).isEmpty();
    }

    @Test
    void aFetchOfLogsAsksAboutTheClustersOfFailedRuns() {
        deliverTo(VOLUME);
        put(VOLUME + "/" + Logs.CLUSTER + "/driver/stderr", Logs.FAILURE);
        Stores.load(store, RunTables.TASKS, """
                {'job_id': '1', 'job_run_id': '2', 'run_id': '3', 'compute_ids': ['%s'], 'result_state': 'FAILED',
                'period_start_time': '2026-03-11T21:00:00Z', 'period_end_time': '2026-03-11T21:02:00Z'}""".formatted(Logs.CLUSTER));
        Wanted wanted = new Wanted(Set.of(Topic.LOGS), false);
        wanted.applyTo(new Fetch(store, RUN.to(), Consent.NEVER, WORK, () -> {}), connector)
                .run(wanted.readers(connector, Consent.NEVER, WORK), RUN);
        assertThat(store.read(WORK, db -> ClusterLogs.of(db, Logs.CLUSTER, RUN)).errors())
                .hasSize(1);
    }

    @Test
    void aServerThatIgnoresRangesIsNotReadWrongly() {
        workspace.files.ignoreRanges();
        put(VOLUME + "/stdout", "small\n");
        put(VOLUME + "/stderr", "large\n".repeat(100_000));
        assertThat(Logs.records(list(VOLUME + "/stdout"), folder)).hasSize(1);
        assertThatThrownBy(() -> Logs.records(list(VOLUME + "/stderr"), folder))
                .hasMessageContaining("does not give a part");
    }

    @Test
    void eachKindOfNothingIsToldApart() {
        workspace.events.cluster("{'cluster_id': '" + Logs.CLUSTER + "', 'state': 'TERMINATED'}");
        assertThat(ask().asked().orElseThrow().message()).contains("delivers no logs", "not retroactive");
        workspace.events.cluster("{'cluster_id': '" + Logs.CLUSTER + "', 'state': 'TERMINATED',"
                + " 'cluster_log_conf': {'s3': {'destination': 's3://b/p'}}}");
        assertThat(ask().asked().orElseThrow().message()).contains("aws s3 sync s3://b/p/" + Logs.CLUSTER);
        deliverTo(VOLUME);
        assertThat(ask().asked().orElseThrow().message()).contains("Nothing has been delivered", "five minutes");
        workspace.files.deny();
        LookupLog.Entry denied = ask().asked().orElseThrow();
        assertThat(denied.state()).isEqualTo(LookupLog.State.DENIED);
        assertThat(denied.message()).contains("Ask an admin for READ VOLUME");
    }

    private List<LogFile> list(String path) {
        return connector.files().orElseThrow().list(path, WORK).orElseThrow().files();
    }

    private void put(String path, String text) {
        workspace.files.put(path, Logs.bytes(path, text));
    }

    private void deliverTo(String destination) {
        workspace.events.cluster(
                "{'cluster_id': '%s', 'state': 'TERMINATED', 'cluster_log_conf': {'%s': {'destination': '%s'}}}"
                        .formatted(Logs.CLUSTER, destination.startsWith("/") ? "volumes" : "dbfs", destination));
    }

    private ClusterLogs ask() {
        new Lookup(store, connector, Instant.now(), Consent.NEVER, WORK)
                .ask(Subject.cluster(Logs.CLUSTER).during(RUN));
        return store.read(WORK, db -> ClusterLogs.of(db, Logs.CLUSTER, RUN));
    }
}
