package inquest.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BurstRulesTest extends WithFindings {
    private static final String FAILED = "'error_result': {'reason': 'notFound', 'message': 'Not found'}";

    @Test
    void aDayThatIsStoredFromTheEveningIsNoBaselineForTheNight() {
        load(jobs("evening", "2026-03-09T18:00:00Z", 1, Duration.ZERO, ""));
        load(jobs("night", "2026-03-10T02:00:00Z", 25, Duration.ofMinutes(1), FAILED));
        assertThat(found("failure-burst", "summary"))
                .singleElement(STRING)
                .endsWith("No earlier day is stored to compare with.");
    }

    @Test
    void aFetchOfOnlyOnesOwnStatementsIsPartlyChecked() {
        load(job("a", ""));
        TimeWindow day = TimeWindow.ending(Instant.parse("2026-03-11T00:00:00Z"), Duration.ofDays(1));
        try (Store store = home().open(home().sourceNames().get(0))) {
            RuleResult result = store.read(
                    Work.silent(),
                    db -> RuleResult.of(
                            new FailureBurst(),
                            new Scope(
                                    db,
                                    Book.read(db, Prices.of(home(), "files")),
                                    day,
                                    ZoneOffset.UTC,
                                    Thresholds.USUAL.limitsOf(new FailureBurst()),
                                    new HashMap<>()),
                            List.of(new Coverage(
                                    Topic.QUERIES, "jobs", "p", day, Coverage.State.COMPLETE, "your jobs only", ""))));
            assertThat(result.sentence()).startsWith("Partly checked").contains("your jobs only");
        }
    }

    @Test
    void twentyFailuresInAnHourAreABurstAcrossTheClockHourButNotSpreadOverTwo() {
        load(jobs("a", "2026-03-10T11:40:00Z", 20, Duration.ofMinutes(2), FAILED));
        load(jobs("b", "2026-03-10T14:00:00Z", 20, Duration.ofMinutes(6), FAILED.replace("notFound", "timeout")));
        assertThat(found("failure-burst", "subject summary stake"))
                .containsExactly(
                        "notFound | 20 statements of ana failed with notFound in 39 minutes from 2026-03-10 11:40."
                                + " No earlier day is stored to compare with. | 20 statements failed");
        assertThat(evidence("failure-burst")).hasSize(20);
    }

    @Test
    void cancellationsAndTheStatementsOfScriptsDoNotCount() {
        load(jobs("a", "2026-03-10T11:00:00Z", 30, Duration.ofMinutes(1), FAILED.replace("notFound", "stopped")));
        load(jobs("s", "2026-03-10T11:00:00Z", 12, Duration.ofMinutes(1), FAILED + ", 'statement_type': 'SCRIPT'"));
        load(jobs("c", "2026-03-10T11:00:00Z", 12, Duration.ofMinutes(1), FAILED + ", 'parent_job_id': 's0'"));
        assertThat(found("failure-burst", "subject")).isEmpty();
    }

    @Test
    void whatHappensEveryDayIsNoBurstUntilItTriples() {
        for (int day = 7; day <= 9; day++) {
            load(jobs("d" + day, "2026-03-0" + day + "T11:00:00Z", 25, Duration.ofMinutes(1), FAILED));
        }
        load(jobs("more", "2026-03-10T11:00:00Z", 75, Duration.ofSeconds(20), FAILED));
        assertThat(found("failure-burst", "subject", "--from=2026-03-08", "--to=2026-03-10"))
                .isEmpty();
        assertThat(found("failure-burst", "summary", "--from=2026-03-08"))
                .singleElement(STRING)
                .startsWith("75 statements")
                .endsWith("The worst such span of a usual day has 25.");
    }

    @Test
    void aThresholdIsEditedKeptAndUndone() {
        load(jobs("a", "2026-03-10T11:00:00Z", 5, Duration.ofMinutes(1), FAILED));
        assertThat(cells("value yours", "rules", "failure-burst.count=5", "--filter=key:failure-burst.count"))
                .containsExactly("5 | true");
        assertThat(found("failure-burst", "severity")).containsExactly("medium");
        assertThat(run("rules", "failure-burst.cuont=5").err()).contains("failure-burst.count");
        assertThat(run("rules", "failure-burst.count=1,000").exit()).isEqualTo(2);
        run("rules", "failure-burst.count=");
        assertThat(found("failure-burst", "severity")).isEmpty();
    }

    @Test
    void aDeniedRequestThatIsLoggedTwiceCountsOnce() {
        Function<Integer, Stream<ObjectNode>> twice = requests -> IntStream.range(0, 2 * requests)
                .mapToObj(i -> event(
                                "e" + i,
                                "2026-03-10T11:%02d:00Z".formatted(i),
                                "eve",
                                "getTable",
                                "'full_name_arg': 'c.s.t'")
                        .put("request_id", "r" + i / 2)
                        .<ObjectNode>set("response", record("'status_code': 403", "")));
        load(twice.apply(19));
        assertThat(found("denied-burst", "subject")).isEmpty();
        load(twice.apply(20));
        assertThat(found("denied-burst", "subject stake")).containsExactly("eve | 20 requests denied");
    }

    @Test
    void batchJobsAreMeantToQueue() {
        IntStream.range(0, 6)
                .forEach(i -> load(job(
                        "q" + i,
                        "'creation_time': '2026-03-10 12:0%d:00', 'start_time': '2026-03-10 12:1%<d:00', 'priority': '%s', 'reservation_id': '%s'"
                                .formatted(i, i < 3 ? "BATCH" : "INTERACTIVE", i < 3 ? "night" : "day"))));
        assertThat(found("queueing", "subject duration_ms")).containsExactly("day | 1800000");
        assertThat(evidence("queueing")).hasSize(3);
    }

    @Test
    void aRuleWithoutItsDataIsNotChecked() {
        load(job("a", ""));
        assertThat(run("findings").err())
                .contains("Not checked: denied-burst, since data is lacking (audit: nothing fetched or imported).")
                .contains(
                        "Not checked: queueing, since no stored statement of this window says how long it was queued.")
                .contains("Partly checked: risky-change")
                .doesNotContain("failure-burst");
        assertThat(run("findings", "--from=2026-04-01").err()).contains("Not checked: failure-burst");
    }
}
