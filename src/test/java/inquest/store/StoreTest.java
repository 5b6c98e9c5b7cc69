package inquest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.source.databricks.QueryHistoryTable;
import inquest.text.Fingerprint;
import inquest.text.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    private static final String STATEMENT =
            "{'statement_id':'a','start_time':'2026-11-03T00:00:00Z','statement_text':'SELECT 1'}";

    @TempDir
    Path folder;

    /** Holds the store of the home in its argument in mid-write, until it is killed. */
    static final class Holder {
        public static void main(String[] arguments) {
            Stores.open(Path.of(arguments[0])).write(Work.silent(), db -> {
                db.execute("DELETE FROM statements");
                System.out.println("holding");
                db.work().pause(Duration.ofMinutes(2));
                return true;
            });
        }

        private Holder() {}
    }

    @Test
    void aReaderWaitsForAnotherProcessNamesItAndLosesNothingWhenItIsKilled() throws IOException {
        fill("SELECT 1");
        Process holder = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Holder.class.getName(),
                        folder.toString())
                .start();
        try (Store store = Stores.open(folder)) {
            assertThat(holder.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("holding");
            List<String> heard = new ArrayList<>();
            long rows = store.read(
                    new Work((message, fraction) -> {
                        heard.add(message);
                        holder.destroyForcibly();
                    }),
                    db -> db.number(Sql.of("SELECT count(*) FROM statements")));
            assertThat(heard.get(0)).contains("in use by process " + holder.pid());
            assertThat(rows).isEqualTo(1);
        } finally {
            holder.destroyForcibly();
        }
    }

    @Test
    void aStoreFromANewerReleaseIsRefusedAndLeftAlone() throws IOException {
        fill("UPDATE meta SET format = 99");
        Path file = folder.resolve("sources/test/store.duckdb");
        byte[] before = Files.readAllBytes(file);
        try (Store store = Stores.open(folder)) {
            assertThatThrownBy(() -> Stores.rows(store, "FROM statements"))
                    .hasMessageContaining("format 99, from a newer Inquest");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aStoreOfFormatOneOpensWholeWithItsJobsPriced() throws SQLException {
        writeOld(1, """
                    INSERT INTO statements (platform, id, parent_id, type, status, billed_bytes, rank)
                    VALUES ('bigquery', 'part', 'script', 'SELECT', 'succeeded', 7, 0),
                        ('bigquery', 'script', NULL, 'SCRIPT', 'succeeded', 7, 0)""");
        try (Store store = Stores.open(folder)) {
            assertThat(Stores.rows(
                            store, "SELECT concat_ws(' ', id, billed_bytes, rate) AS job FROM statements ORDER BY id"))
                    .extracting(row -> row.get("job"))
                    .containsExactly("part 7 on-demand.us", "script 7 repeated");
        }
    }

    @Test
    void aStoreOfFormatTwoKeepsItsRunsAndLearnsWhatItsJobsCall() throws SQLException {
        writeOld(2, """
                INSERT INTO statements (platform, id, type, status, text, text_state, rank) VALUES ('bigquery', 'j', 'INSERT', 'succeeded',
                    'INSERT d.t SELECT * FROM ML.GENERATE_TEXT(MODEL d.m, (SELECT * FROM d.s WHERE x))', 'full', 0);
                INSERT INTO usage (id, quantity, rank) VALUES ('u', 5, 0);
                INSERT INTO task_slices (id, run_id, compute_ids, rank) VALUES ('t', '7', ['c-1'], 0)""");
        try (Store store = Stores.open(folder)) {
            assertThat(Stores.rows(store, """
                            SELECT concat_ws(' ', quantity, run_id, task_slices.cluster_id, calls IS NOT NULL) AS kept
                            FROM (SELECT quantity FROM usage), task_slices, (SELECT calls FROM statements)"""))
                    .extracting(row -> row.get("kept"))
                    .containsExactly("5 7 c-1 true");
        }
    }

    private void writeOld(int format, String rows) throws SQLException {
        Path file = PrivateFiles.createFolder(folder.resolve("sources/test")).resolve("store.duckdb");
        try (Connection old = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = old.createStatement()) {
            statement.execute("ATTACH " + Sql.literal(file.toString()) + " AS old (STORAGE_VERSION 'v1.5.0'); USE old");
            for (int step = 1; step <= format; step++) {
                statement.execute(Resources.text("sql/migrations/" + step + ".sql"));
            }
            statement.execute("UPDATE meta SET format = %d, derived = %<d; %s".formatted(format, rows));
        }
    }

    @Test
    void derivedColumnsOfAnotherVersionAreRebuilt() {
        fill("UPDATE meta SET derived = 0; UPDATE statements SET fingerprint = 'stale'");
        try (Store store = Stores.open(folder)) {
            assertThat(Stores.rows(store, "FROM statements").get(0).text("fingerprint"))
                    .contains(Fingerprint.of("SELECT 1"));
        }
    }

    @Test
    void cancellingInterruptsAStatementAndKeepsNothingOfItsWrite() {
        fill("SELECT 1");
        Work work = Work.silent();
        try (Store store = Stores.open(folder)) {
            assertThatThrownBy(() -> store.write(work, db -> {
                        db.execute("DELETE FROM statements");
                        CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
                                .execute(work::cancel);
                        return db.number(Sql.of("SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 1"));
                    }))
                    .hasFieldOrPropertyWithValue("kind", InquestException.Kind.CANCELLED);
            assertThat(Stores.rows(store, "FROM statements")).hasSize(1);
        }
    }

    @Test
    void readersSeeOnlyWholeWritesWhileAWriterTakesTheFileOver() throws Exception {
        fill("SELECT 1");
        try (Store store = Stores.open(folder)) {
            AtomicBoolean writing = new AtomicBoolean(true);
            Stores.rows(store, "FROM meta");
            CompletableFuture<Set<Integer>> sizes = CompletableFuture.supplyAsync(() -> {
                Set<Integer> seen = new HashSet<>();
                do {
                    seen.add(Stores.rows(store, "SELECT id FROM statements").size());
                } while (writing.get());
                return seen;
            });
            for (int i = 0; i < 5; i++) {
                Stores.load(
                        store,
                        QueryHistoryTable.FEED,
                        STATEMENT.replace("'a'", "'b" + i + "'"),
                        STATEMENT.replace("'a'", "'c" + i + "'"));
            }
            writing.set(false);
            assertThat(sizes.get()).isSubsetOf(1, 3, 5, 7, 9, 11);
        }
    }

    @Test
    void everyFileIsOwnerOnly() throws IOException {
        Home home = new Home(folder.resolve("home"));
        try (Store store = home.open("test")) {
            Stores.load(store, QueryHistoryTable.FEED, STATEMENT);
        }
        home.save(new SourceSpec("test", SourceSpec.Kind.FILES, Map.of()));
        home.settings().write(Map.of("theme", "DARK"));
        try (Stream<Path> files = Files.walk(home.folder())) {
            for (Path file : files.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .as(file.toString())
                        .endsWith("------");
            }
        }
    }

    private void fill(String then) {
        try (Store store = Stores.open(folder)) {
            Stores.load(store, QueryHistoryTable.FEED, STATEMENT);
            store.write(Work.silent(), db -> db.update(Sql.of(then)));
        }
    }
}
