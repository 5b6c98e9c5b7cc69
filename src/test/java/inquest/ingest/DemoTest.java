package inquest.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import inquest.model.Coverage;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.store.CoverageLog;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
    private static final Instant NOW = Instant.parse("2026-03-25T14:30:00Z");
    private static final String LAST_DAY = " > TIMESTAMP '2026-03-24 14:30:00'";
    private static final int SIZE = 6_000;
    private static final Map<Platform, Store> STORES = new EnumMap<>(Platform.class);

    @BeforeAll
    static void write(@TempDir Path folder) {
        Home home = new Home(folder);
        for (Platform platform : Platform.values()) {
            STORES.put(
                    platform,
                    home.open(Demo.write(home, platform, SIZE, 7, NOW, Work.silent())
                            .name()));
        }
    }

    @AfterAll
    static void close() {
        STORES.values().forEach(Store::close);
    }

    @ParameterizedTest
    @EnumSource
    void fillsFiveWeeksUpToNow(Platform platform) {
        assertThat(values(platform, "SELECT count(DISTINCT id) FROM statements"))
                .containsExactly((long) SIZE);
        assertThat(values(platform, "SELECT count(DISTINCT start_time::DATE) FROM statements"))
                .containsExactly(36L);
        assertThat(values(platform, """
                        SELECT max(t) FROM (SELECT unnest([start_time, end_time]) AS t FROM statements
                            UNION ALL SELECT time FROM events UNION ALL SELECT time FROM accesses)"""))
                .singleElement()
                .matches(
                        newest -> TimeWindow.ending(NOW, Duration.ofMinutes(10)).contains((Instant) newest));
        assertThat(values(platform, "SELECT user FROM statements UNION SELECT user FROM events"))
                .allMatch(user -> user.toString().endsWith("@example.com"));
    }

    @ParameterizedTest
    @EnumSource
    void peopleWorkOnWeekdaysAndByDay(Platform platform) {
        Row counts = Stores.rows(STORES.get(platform), """
                        SELECT count_if(isodow(start_time) = 2) AS tuesday, count_if(isodow(start_time) = 7) AS sunday,
                            count_if(hour(start_time) = 10) AS morning, count_if(hour(start_time) = 3) AS night
                        FROM statements WHERE sender = 'Looker'""").get(0);
        assertThat(counts.number("tuesday").get())
                .isGreaterThan(2 * counts.number("sunday").get());
        assertThat(counts.number("morning").get())
                .isGreaterThan(3 * counts.number("night").get());
    }

    @ParameterizedTest
    @EnumSource
    void everyTopicIsCompleteUntilItsLag(Platform platform) {
        List<Coverage> coverage = STORES.get(platform).read(Work.silent(), CoverageLog::all);
        for (Topic topic : platform == Platform.BIGQUERY
                ? List.of(Topic.QUERIES, Topic.AUDIT, Topic.LINEAGE)
                : List.of(Topic.QUERIES, Topic.AUDIT, Topic.LINEAGE, Topic.COLUMN_LINEAGE, Topic.USAGE, Topic.RUNS)) {
            assertThat(coverage)
                    .filteredOn(span -> span.topic() == topic)
                    .anyMatch(span -> span.state() == Coverage.State.COMPLETE
                            && span.window().length().toDays() == 99)
                    .anyMatch(span -> span.state() == Coverage.State.SETTLING
                            && span.window().to().equals(NOW)
                            && span.window().length().toHours() <= 3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aModelFailsSinceItsSqlChanged(Platform platform) {
        String runs = " FROM statements WHERE sender_name = 'model.shop.fct_orders'";
        assertThat(values(platform, "SELECT DISTINCT status" + runs + " AND text LIKE '%loyalty_credit%'"))
                .containsExactly("failed");
        assertThat(values(platform, "SELECT arg_max(error, start_time)" + runs))
                .singleElement()
                .asString()
                .contains("loyalty_credit");
        assertThat(values(platform, "SELECT id" + runs + " AND status = 'succeeded'"))
                .hasSizeGreaterThan(20);
    }

    @ParameterizedTest
    @EnumSource
    void aDropIsFollowedByFailuresAndNoReads(Platform platform) {
        String dropped = "(SELECT time FROM events WHERE kind = 'drop' AND time" + LAST_DAY + ")";
        assertThat(values(
                        platform,
                        "SELECT start_time > " + dropped + " FROM statements WHERE error LIKE '%sales_regions%'"))
                .hasSizeGreaterThanOrEqualTo(5)
                .containsOnly(true);
        assertThat(values(
                        platform,
                        "SELECT time < " + dropped
                                + " FROM events WHERE kind = 'read' AND object LIKE '%sales_regions'"))
                .containsOnly(true);
    }

    @ParameterizedTest
    @EnumSource
    void aRevokeIsFollowedByDenials(Platform platform) {
        assertThat(values(platform, """
                        SELECT time > (SELECT time FROM events WHERE kind = 'grant' AND parameters LIKE '%crm-sync%')
                        FROM events WHERE status = 'denied' AND user = 'crm-sync@example.com'""")).hasSizeGreaterThanOrEqualTo(40).containsOnly(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "status = 'running' AND end_time IS NULL",
                "status = 'queued'",
                "spill_bytes > 1e11 AND start_time" + LAST_DAY,
                "queued_ms > 600000 AND start_time" + LAST_DAY,
                "status = 'canceled'",
                "cache_hit",
                "text LIKE '%配送%'",
                "text LIKE '%month_end_ledger%ROLLUP%' AND day(start_time) = 1",
                "text LIKE '%Tr0ub4dor%' AND mask(text) NOT LIKE '%Tr0ub4dor%'"
            })
    void bothPlatformsShow(String condition) {
        for (Platform platform : Platform.values()) {
            assertThat(values(platform, "SELECT id FROM statements WHERE " + condition))
                    .as(platform.id())
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void eventsNameTheirStatementsAndNoPlaceholderIsLeft(Platform platform) {
        assertThat(values(platform, """
                        SELECT DISTINCT s.user IS NOT DISTINCT FROM e.user AND e.time >= s.start_time
                        FROM events e LEFT JOIN statements s ON s.id = e.statement_id
                        WHERE e.statement_id IS NOT NULL""")).containsExactly(true);
        assertThat(values(
                        platform,
                        "SELECT text FROM statements WHERE regexp_matches(concat(text, error), '\\{\\{|\\[\\[')"))
                .isEmpty();
    }

    @Test
    void databricksAgreesWithItself() {
        Platform platform = Platform.DATABRICKS;
        assertThat(values(platform, """
                        SELECT DISTINCT duration_ms = startup_ms + queued_ms + compile_ms + execute_ms
                            AND duration_ms = epoch_ms(end_time) - epoch_ms(start_time)
                        FROM statements WHERE end_time IS NOT NULL""")).containsExactly(true);
        assertThat(values(platform, "SELECT DISTINCT entity_kind FROM accesses WHERE entity IS NOT NULL"))
                .containsExactlyInAnyOrder("dashboard", "job", "notebook", "pipeline");
        assertThat(values(platform, "SELECT DISTINCT status FROM accesses JOIN statements s ON s.id = statement_id"))
                .containsExactly("succeeded");
        assertThat(values(platform, "SELECT DISTINCT text_state FROM statements"))
                .containsExactlyInAnyOrder("full", "redacted");
        assertThat(values(platform, "SELECT start_time FROM statements WHERE end_time IS NOT NULL ORDER BY rowid"))
                .map(Instant.class::cast)
                .isSorted();
    }

    @Test
    void databricksColumnLineageAgreesWithTableLineageAndTheCatalog() {
        Platform platform = Platform.DATABRICKS;
        String edges = "SELECT concat_ws(' ', event_id, statement_id, source, target, direct, entity) FROM ";
        assertThat(values(platform, edges + "column_accesses EXCEPT " + edges + "accesses"))
                .isEmpty();
        assertThat(values(platform, """
                        SELECT target FROM accesses WHERE source_kind <> 'path' AND target_kind <> 'path' AND source <> target
                        EXCEPT SELECT target FROM column_accesses""")).isEmpty();
        assertThat(values(platform, """
                        SELECT unnest([source || '.' || source_column, target || '.' || target_column]) FROM column_accesses
                        EXCEPT SELECT table_name || '.' || name FROM catalog_columns""")).containsOnlyNulls();
        assertThat(values(platform, "SELECT DISTINCT entity_kind FROM column_accesses WHERE statement_id IS NULL"))
                .containsExactlyInAnyOrder("notebook", "pipeline");
        assertThat(values(platform, """
                        SELECT DISTINCT source || '.' || source_column FROM column_accesses
                        WHERE target = 'shop.marts.fct_orders' AND target_column = 'net_usd'"""))
                .containsExactlyInAnyOrder(
                        "shop.staging.stg_orders.gross_amount",
                        "shop.staging.stg_orders.discount_amount",
                        "shop.raw.fx_rates.usd_rate");
        assertThat(values(platform, """
                        SELECT DISTINCT concat_ws(' ', source_column, target, entity) FROM column_accesses
                        WHERE source_column IN ('on_time_rate', 'punctuality')""")).containsExactly("on_time_rate supplier_review");
        assertThat(values(platform, """
                        SELECT DISTINCT direct FROM column_accesses
                        WHERE source = 'shop.marts.fct_orders' AND source_column = 'net_usd' AND entity = 'month_end_close'""")).containsExactly(false);
    }

    @Test
    void bigQueryReadsNameTheirFieldsAndPolicyTags() {
        String reads = " FROM events WHERE kind = 'read' AND object LIKE '%dim_customers' AND ";
        assertThat(values(
                        Platform.BIGQUERY,
                        "SELECT DISTINCT parameters ->> '$.fields'" + reads + "user LIKE 'crm-sync%'"))
                .containsExactly(
                        "[\"country\",\"customer_id\",\"email\",\"marketing_opt_in\",\"segment\",\"updated_at\"]");
        assertThat(values(Platform.BIGQUERY, """
                        SELECT DISTINCT concat_ws(' ', contains(parameters ->> '$.fields', 'email'),
                            json_exists(parameters, '$.policyTags'))""" + reads + "true"))
                .containsExactlyInAnyOrder("true true", "false false");
    }

    @Test
    void bigQueryAgreesWithItself() {
        Platform platform = Platform.BIGQUERY;
        assertThat(values(platform, """
                        SELECT DISTINCT billed_bytes = (SELECT sum(billed_bytes) FROM statements WHERE parent_id = s.id)
                        FROM statements s WHERE type = 'SCRIPT' AND end_time IS NOT NULL""")).containsExactly(true);
        assertThat(values(platform, "SELECT DISTINCT sender_name FROM statements WHERE parent_id IS NOT NULL"))
                .containsExactly("model.shop.app_funnel");
        assertThat(values(platform, """
                        SELECT DISTINCT type FROM statements
                        WHERE text_state = 'none' AND sources IS NOT NULL AND destination IS NOT NULL""")).containsExactlyInAnyOrder("COPY", "LOAD", "EXTRACT");
        assertThat(values(platform, "SELECT DISTINCT unnest(string_split(tables, chr(10))) FROM statements"))
                .contains("example-shop.app_analytics.events_*", "example-shop.marts.traffic_by_page")
                .noneMatch(name -> name != null && name.toString().matches(".*(\\$|\\._).*"));
        assertThat(values(platform, "SELECT insights FROM statements WHERE queued_ms > 600000"))
                .isNotEmpty()
                .allMatch(insights -> insights.toString().contains("slot_contention"));
    }

    @Test
    void theSeedDecidesTheRowsAndARefreshReplacesThem(@TempDir Path folder) {
        Home home = new Home(folder);
        List<List<Row>> first = writeAndDump(home, 1);
        assertThat(writeAndDump(home, 2)).isNotEqualTo(first);
        assertThat(writeAndDump(home, 1)).isEqualTo(first);
    }

    @Test
    void aCancelledRefreshKeepsTheEarlierDemo(@TempDir Path folder) {
        Home home = new Home(folder);
        List<List<Row>> before = writeAndDump(home, 1);
        AtomicReference<Work> work = new AtomicReference<>();
        work.set(new Work((message, fraction) -> {
            if (message.startsWith("Storing")) {
                work.get().cancel();
            }
        }));
        assertThatThrownBy(() -> Demo.write(home, Platform.DATABRICKS, 2_000, 2, NOW, work.get()))
                .hasMessage("Cancelled.");
        assertThat(dump(home)).isEqualTo(before);
    }

    private static List<List<Row>> writeAndDump(Home home, long seed) {
        Demo.write(home, Platform.DATABRICKS, 200, seed, NOW, Work.silent());
        return dump(home);
    }

    private static List<List<Row>> dump(Home home) {
        try (Store store = home.open("demo-databricks")) {
            return Stream.of(Topic.values())
                    .map(topic -> Stores.dump(store, topic))
                    .toList();
        }
    }

    private static List<Object> values(Platform platform, String select) {
        return Stores.rows(STORES.get(platform), "SELECT v FROM (" + select + ") t(v)").stream()
                .map(row -> row.get("v"))
                .toList();
    }
}
