package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class JobQuestionsTest extends WithCost {
    @Test
    void everySavedQuestionIsAnsweredWhereItsFeedsAreNotStored() {
        load(price("1", ""));
        assertThat(CostQuestions.ALL)
                .isNotEmpty()
                .allSatisfy(question -> assertThat(
                                run("show", question.name(), "--format=jsonl").records())
                        .isEmpty());
    }

    @Test
    void repeatsCountEachRunOnceAndOnlyIdenticalText() {
        load(Stream.of(
                        runs("hot", 10, "'query': 'SELECT a FROM t'"),
                        runs("cached", 4, "'query': 'SELECT b FROM t', 'cache_hit': true"),
                        runs("missed", 6, "'query': 'SELECT b FROM t'"),
                        runs("warm", 5, "'query': 'SELECT c FROM t WHERE x = 1'"),
                        runs("other literal", 1, "'query': 'SELECT c FROM t WHERE x = 2'"),
                        runs("write", 12, "'query': 'DELETE t WHERE true', 'statement_type': 'DELETE'"))
                .flatMap(jobs -> jobs));

        assertThat(cells("runs cost cache_ratio", "show", "repeated-jobs", "--sort=-cost"))
                .containsExactly("12 | 75 | 0", "10 | 62.5 | 0", "10 | 37.5 | 0.4", "5 | 31.25 | 0");
        assertThat(cells("priority saving", "show", "materialisation-candidates"))
                .containsExactly("high | 62.5", "medium | 31.25");
    }

    @Test
    void savingsFromTheOtherPricingArePositiveSharesOfThePresentCost() {
        load(
                job("scan", "'total_slot_ms': " + 25 * HOUR),
                job("grind", "'total_slot_ms': " + 1000 * HOUR),
                job(
                        "reserved grind",
                        "'reservation_id': 'a:US.r', 'edition': 'STANDARD', 'total_slot_ms': " + 625 * HOUR),
                job(
                        "unbilled",
                        "'reservation_id': 'a:US.r', 'edition': 'STANDARD', 'total_bytes_billed': 0, 'total_bytes_processed': 9"),
                job("reserved scan", "'reservation_id': 'a:US.r', 'edition': 'STANDARD'"));

        String columns = "statement_id cost other_cost saving saved";
        assertThat(cells(columns, "show", "cheaper-on-slots")).containsExactly("scan | 6.25 | 1.5 | 4.75 | 0.76");
        assertThat(cells(columns, "show", "cheaper-on-demand"))
                .containsExactly("reserved grind | 25 | 6.25 | 18.75 | 0.75");
    }

    @Test
    void theCostOfFailuresLeavesOutWhatSucceededAndTheRateWhatStillRuns() {
        load(
                job("good", ""),
                job("good too", ""),
                job("running", "'state': 'RUNNING'"),
                job("stopped", "'error_result': {'reason': 'stopped', 'message': 'Cancelled'}"),
                job("bad", "'error_result': {'reason': 'invalidQuery', 'message': 'No such name'}"));

        assertThat(cells("failures failure_rate failed_cost", "show", "failure-rates"))
                .containsExactly("2 | 0.5 | 6.25");
        assertThat(cells("failures failure_rate failed_cost", "show", "failure-trend"))
                .containsExactly("2 | 0.5 | 6.25");
        assertThat(cells("error count cost", "show", "failures"))
                .containsExactly("Cancelled | 1 | 6.25", "No such name | 1 | 0");
    }

    @Test
    void distinctUsersAreNotAddedAcrossPeriods() {
        load(
                job("a", ""),
                job("b", "'creation_time': '2026-03-11 12:00:00'"),
                job("c", "'user_email': 'bo', 'cache_hit': true"));
        assertThat(cells("count users", "show", "cost", "--by=project")).containsExactly("3 | 2");
    }

    @Test
    void trendsCompareCalendarDaysAndSkipThoseNotStoredInFull() {
        load(IntStream.of(1, 2, 3, 5, 9, 10, 11)
                .mapToObj(day -> job(
                        "j" + day,
                        "'creation_time': '2026-03-%02d 12:00:00', 'total_bytes_billed': %d"
                                .formatted(day, day * TIB))));

        assertThat(cells("day whole cost mean_7 week_before", "show", "cost-trend", "--from=2026-03-08T23:00"))
                .containsExactly(
                        "2026-03-11 | false | 68.75 | 50 | -",
                        "2026-03-10 | true | 62.5 | 35.416666666666666667 | 18.75",
                        "2026-03-09 | true | 56.25 | 20.833333333333333333 | 12.5",
                        "2026-03-08 | false | - | 20.833333333333333333 | -");
    }

    @Test
    void daysAreThoseOfTheZoneAlsoWhenItsClocksChange() {
        load(Stream.of("2026-03-08 04:59:59", "2026-03-08 05:00:00", "2026-03-09 03:59:59", "2026-03-09 04:00:00")
                .map(time -> job(time, "'creation_time': '" + time + "'")));
        List<String> days = List.of("2026-03-09 | 6.25", "2026-03-08 | 12.5", "2026-03-07 | 6.25");
        for (String from : List.of("--from=2026-03-01", "--from=1970-01-02")) {
            String[] window = {from, "--to=2026-04-01", "--zone=America/New_York"};
            assertThat(cells("day cost", "show", "cost", "--by=day", "--sort=-day", window[0], window[1], window[2]))
                    .isEqualTo(days);
            assertThat(cells("day cost", "show", "cost-trend", window[0], window[1], window[2]))
                    .isEqualTo(days);
        }
    }

    @Test
    void aDayOverItsBudgetIsAFindingAndWithoutABudgetNothingIsChecked() {
        load(job("a", ""), job("b", ""), job("c", "'creation_time': '2026-03-11 12:00:00'"));
        assertThat(cells("rule", "findings")).isEmpty();
        assertThat(run("findings").err()).contains("Not checked: over-budget, since no daily budget is set.");

        run("prices", "budget=6.25");
        // The window holds only the end of the day, which still counts in full.
        assertThat(cells("rule severity subject summary", "findings", "--from=2026-03-10T23:00"))
                .containsExactly("over-budget | high | 2026-03-10 | On 2026-03-10 the estimated cost is $12.50 so far,"
                        + " $6.25 over the daily budget of $6.25.");
        assertThat(run("findings", "--from=2026-04-01").err())
                .contains("Not checked: over-budget, since data is lacking");
    }

    @Test
    void sharesOfImportedStatementsSayThatTheyMayBeTooHigh() {
        load(usage("u", "2026-03-10T12:00:00Z", "'usage_metadata': {'warehouse_id': 'w'}"));
        assertThat(run("show", "shares").err()).doesNotContain("too high");
        load(record("'statement_id': 's', 'executed_by': 'ana', 'start_time': '2026-03-10T12:00:00Z'", ""));
        assertThat(run("show", "shares").err()).contains("too high");
    }

    private static Stream<ObjectNode> runs(String id, int count, String changes) {
        return IntStream.range(0, count).mapToObj(i -> job(id + i, changes));
    }
}
