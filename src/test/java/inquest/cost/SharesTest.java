package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.model.Coverage;
import inquest.model.Topic;
import inquest.store.Json;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharesTest {
    private static final String TASK_TIME = "total_task_duration_ms";

    private Account account;

    @BeforeEach
    void priceWarehouses(@TempDir Path folder) {
        account = new Account(folder);
        account.price("SQL", "0.5");
    }

    private ObjectNode hour(String clock, String dbus) {
        return account.usage("SQL", clock, dbus, "'warehouse_id': 'w'");
    }

    private List<String> byUser(String... window) {
        return account.show(
                "kind user cost",
                Stream.concat(Stream.of("warehouse-cost-by-user"), Stream.of(window))
                        .toArray(String[]::new));
    }

    private void allFetched() {
        account.fetched(Account.span(Topic.QUERIES, "00:00", "24:00", Coverage.State.COMPLETE, ""));
    }

    @Test
    void anHourIsSplitByTaskTimeAndALongStatementByItsOverlap() {
        Stream.of("02:00", "03:00", "04:00").forEach(clock -> hour(clock, "24"));
        account.statement("long", "02:30", "04:00").put(TASK_TIME, 9_000);
        account.statement("short", "02:05", "02:06").put(TASK_TIME, 1_000);
        account.statement("cached", "03:05", "03:06").put("from_result_cache", true);
        account.statement("elsewhere", "02:05", "02:06").put(TASK_TIME, 1_000).put("workspace_id", "22");
        allFetched();
        assertThat(byUser())
                .containsExactly("statement long 21", "idle - 12", "statement short 3", "statement cached 0");
        assertThat(byUser("--from", "2026-03-02T03:00:00Z", "--to", "2026-03-02T03:01:00Z"))
                .containsExactly("statement long 12", "statement cached 0");
        assertThat(account.show("statement_id cost task_ms", "dearest-statements", "--limit", "1"))
                .containsExactly("long 21 9000");
        assertThat(account.show("warehouse cost", "idle-warehouses")).containsExactly("w 12");
        assertThat(account.show("cost", "cost", "--by", "day")).containsExactly("36");
        assertThat(account.run("show", "shares").err()).contains("An allocation of warehouse cost");
    }

    @Test
    void aStatementDoesNotPayForTheHourInWhichItOnlyQueued() {
        Stream.of("02:00", "03:00").forEach(clock -> hour(clock, "24"));
        account.statement("hog", "02:00", "03:00").put(TASK_TIME, 1_000);
        account.statement("patient", "02:10", "03:10")
                .put(TASK_TIME, 1_000)
                .put("waiting_at_capacity_duration_ms", 3_000_000);
        allFetched();
        assertThat(byUser()).containsExactlyInAnyOrder("statement hog 12", "statement patient 12");
    }

    @Test
    void withoutTaskTimeAStatementPaysForItsShareOfTheElapsedTime() {
        Stream.of("02:00", "03:00").forEach(clock -> hour(clock, "24"));
        account.statement("untimed", "02:00", "02:10");
        account.statement("heavy", "02:00", "02:10").put(TASK_TIME, 2_000);
        account.statement("light", "02:00", "02:20").put(TASK_TIME, 1_000);
        account.statement("none", "03:00", "03:03").put(TASK_TIME, 0);
        account.statement("instant", "03:00", "03:01").put(TASK_TIME, 0);
        assertThat(account.show("user cost split_by", "shares"))
                .containsExactlyInAnyOrder(
                        "untimed 3 elapsed time",
                        "heavy 6 task time",
                        "light 3 task time",
                        "none 9 elapsed time",
                        "instant 3 elapsed time");
    }

    @Test
    void anHourWhoseStatementsAreNotAllKnownIsChargedToNobody() {
        for (int clock = 1; clock <= 6; clock++) {
            hour(clock + ":00", Integer.toString(2 * clock));
            account.statement("mine", clock + ":40", clock + ":41").put("statement_id", "s" + clock);
        }
        hour("01:00", "14").put("workspace_id", "other region");
        account.fetched(
                Account.span(Topic.QUERIES, "01:00", "02:30", Coverage.State.COMPLETE, ""),
                Account.span(Topic.QUERIES, "03:00", "04:00", Coverage.State.SETTLING, ""),
                Account.span(Topic.QUERIES, "04:00", "05:00", Coverage.State.COMPLETE, "only what you may see"),
                Account.span(Topic.QUERIES, "05:00", "06:00", Coverage.State.MISSING, ""));
        assertThat(byUser())
                .containsExactly(
                        "statements not stored - 18",
                        "statements partly fetched - 5",
                        "statements partly visible - 4",
                        "statement mine 1");
    }

    @Test
    void filesCannotShowThatAnHourWasIdle() {
        Stream.of("02:00", "03:00", "04:00").forEach(clock -> hour(clock, "2"));
        account.statement("a", "02:10", "02:11");
        account.statement("a", "04:10", "04:11").put("statement_id", "b");
        assertThat(byUser()).containsExactly("statement a 2", "statements not stored - 1");
    }

    @Test
    void correctionsAreSplitAndUsageWithNoPriceOrHourIsNot() {
        hour("02:00", "100");
        hour("02:00", "-100").put("record_type", "RETRACTION");
        hour("02:00", "10").put("record_type", "RESTATEMENT");
        hour("02:00", "10").put("sku_name", "NEW");
        hour("02:00", "4").putNull("usage_end_time");
        account.statement("a", "02:10", "02:11");
        assertThat(byUser()).containsExactly("statement a 5", "not billed by the hour - 2", "unpriced - -");
    }

    @Test
    void aModelIsNamedByItsComment() {
        hour("02:00", "10");
        account.statement("a", "02:10", "02:11")
                .put(
                        "statement_text",
                        "/* {\"app\": \"dbt\", \"dbt_version\": \"1.10.4\", \"node_id\": \"model.shop.orders\"} */ SELECT 1");
        assertThat(account.show("model cost", "warehouse-cost-by-model")).containsExactly("model.shop.orders 5");
        assertThat(account.show("cost", "warehouse-cost-by-fingerprint")).containsExactly("5");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void sharesAddUpToEachWarehousesCostInAnyWindow(int seed) {
        Random random = new Random(seed);
        account.price("ODD", "0.123456789");
        for (int i = 0; i < 60; i++) {
            String sku = List.of("SQL", "ODD", "ODD", "NEW").get(random.nextInt(4));
            String dbus = BigDecimal.valueOf(random.nextLong(-(1L << 40), 1L << 47), 9)
                    .toPlainString();
            int minute = random.nextInt(12 * 6) * 10;
            account.usage(sku, "0:" + minute, dbus, "'warehouse_id': 'w" + random.nextInt(3) + "'")
                    .put("usage_end_time", Account.at("0:" + (minute + 10)).toString());
        }
        for (int i = 0; i < 80; i++) {
            int start = random.nextInt(12 * 60);
            ObjectNode row =
                    account.statement("s" + i, "0:" + start, "0:" + (start + random.nextInt(4) * random.nextInt(40)));
            row.put(TASK_TIME, random.nextInt(4) == 0 ? null : Long.valueOf(random.nextLong(1L << random.nextInt(36))));
            row.put("executed_by", "u" + random.nextInt(4))
                    .withObject("compute")
                    .put("warehouse_id", "w" + random.nextInt(3));
        }
        account.fetched(Account.span(Topic.QUERIES, "01:30", "11:00", Coverage.State.COMPLETE, ""));
        for (int i = 0; i < 3; i++) {
            String from = Account.at("0:" + random.nextInt(300)).toString();
            String to = Account.at("6:" + random.nextInt(400)).toString();
            Map<String, BigDecimal> whole = sums("cost", "warehouse", from, to);
            assertThat(whole).hasSize(3);
            assertThat(sums("shares", "warehouse,user,hour", from, to))
                    .hasSameSizeAs(whole)
                    .allSatisfy((warehouse, sum) ->
                            assertThat(sum).isCloseTo(whole.get(warehouse), Offset.offset(new BigDecimal("1e-16"))));
        }
    }

    /** Each printed row is rounded to 18 decimals, which is all that the sums may differ by. */
    private Map<String, BigDecimal> sums(String view, String by, String from, String to) {
        List<String[]> rows = account.run("show", view, "--by", by, "--from", from, "--to", to, "--format", "jsonl")
                .out()
                .lines()
                .map(line -> new String[] {
                    Json.parse(line).get("warehouse").asText(), line.replaceFirst(".*\"cost\":([^,}]*).*", "$1")
                })
                .filter(row -> !row[1].equals("null"))
                .toList();
        return rows.stream().collect(Collectors.toMap(row -> row[0], row -> new BigDecimal(row[1]), BigDecimal::add));
    }
}
