package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.store.Stores;
import inquest.text.Fingerprint;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ChangedTest extends WithDays {
    @Test
    void aNewStatementOfAKnownUserIsNamedWithItsShare() {
        everyDay(0, 11);
        add(10, 15, 23, "'user_email': 'bo', 'query': 'SELECT * FROM huge'");
        add(10, 16, 2, "'user_email': 'cy'");
        add(10, 23, 0, "'user_email': 'bo', 'query': 'SELECT * FROM huge', 'state': 'RUNNING'");
        load(jobs.stream());

        assertThat(changed("dimension value before after new", LAST_DAY).get(0))
                .isEqualTo("user | bo | 6.25 | 150 | false");
        assertThat(run("changed", "cost", LAST_DAY[0], LAST_DAY[1]).err())
                .contains("Estimated cost rose by $156.25, from a usual $37.50 to $193.75.")
                .contains("User bo, new fingerprint " + Fingerprint.of("SELECT * FROM huge") + ": 92% of the rise")
                .contains("Last seen running: 1 job.", "with 10 days");
    }

    @Test
    void theFilterOfAnExplanationKeepsJustItsRows() {
        everyDay(0, 11);
        Stream.of("ana", "bo", "cy")
                .forEach(user -> add(
                        10,
                        15,
                        8,
                        "'labels': [{'key': 'team', 'value': 'new, team'}], 'user_email': '%s', 'query': 'SELECT %1$s'"
                                .formatted(user)));
        load(jobs.stream());

        List<String> best =
                List.of(changed("dimension after filter", LAST_DAY).get(0).split(" \\| ", -1));
        assertThat(best.subList(0, 2)).containsExactly("tag:team", "150");
        assertThat(cells("cost", "show", "cost", "--by=currency", "--filter=" + best.get(2), LAST_DAY[0], LAST_DAY[1]))
                .containsExactly("150");
    }

    @Test
    void theLargestSpenderIsNotBlamedForGrowingLikeTheRest() {
        everyDay(0, 11);
        everyDay(10, 11);
        load(jobs.stream());

        assertThat(changed("value", LAST_DAY)).isEmpty();
        assertThat(run("changed", "cost", LAST_DAY[0], LAST_DAY[1]).err()).contains("No single value stands out");
    }

    @Test
    void whatIsNearlyEverythingIsNotBlamedForGrowingALittleFaster() {
        everyDay(0, 11);
        IntStream.range(0, 11).forEach(day -> add(day, 2, day == 10 ? 600 : 100, by("etl")));
        IntStream.range(0, 4).forEach(again -> everyDay(10, 11));
        load(jobs.stream());
        assertThat(changed("value", LAST_DAY)).isEmpty();
    }

    @Test
    void theLargestSpenderIsBlamedForGrowingAlone() {
        everyDay(0, 11);
        add(10, 1, 30, "'query': 'SELECT ana'");
        load(jobs.stream());
        assertThat(changed("value before after", LAST_DAY).get(0)).isEqualTo("ana | 25 | 212.5");
    }

    @Test
    void anIdThatIsNewEveryDayExplainsNothing() {
        everyDay(0, 11);
        jobs.forEach(job -> job.set(
                "labels", Stores.json("{'invocation': '" + job.get("job_id").asText() + "'}")));
        add(10, 15, 1, "'user_email': 'bo', 'query': 'SELECT bo'");
        load(jobs.stream());
        assertThat(changed("dimension", LAST_DAY)).startsWith("user").doesNotContain("tag:invocation");
    }

    @Test
    void aFallIsExplainedToo() {
        everyDay(0, 11);
        jobs.removeIf(job -> job.get("user_email").asText().equals("ana")
                && job.get("creation_time").asText().startsWith("2026-03-11"));
        load(jobs.stream());
        assertThat(changed("value before after", LAST_DAY).get(0)).isEqualTo("ana | 25 | 0");
    }

    @Test
    void theSameHoursOfEarlierDaysExcuseANightlyJob() {
        everyDay(0, 11);
        load(jobs.stream());
        String[] night = {"--from=2026-03-11T00:00", "--to=2026-03-11T01:00"};

        assertThat(changed("value", night)).startsWith("ana");
        assertThat(changed("value", night[0], night[1], "--baseline=same_hours"))
                .isEmpty();
    }

    @Test
    void failuresThatNeverHappenedBeforeAreTracedToTheirSource() {
        everyDay(0, 11);
        IntStream.range(0, 5)
                .forEach(i -> add(10, 15, 1, "'user_email': 'cy', 'error_result': {'reason': 'accessDenied'}"));
        load(jobs.stream());

        List<String> ranked = cells(
                "dimension value before after", "changed", "queries", "--measure=failures", LAST_DAY[0], LAST_DAY[1]);
        assertThat(ranked)
                .contains("user | cy | 0 | 5", "error_code | accessDenied | 0 | 5")
                .noneMatch(row -> row.matches("(status|project).*"));
        assertThat(run("changed", "queries", "--measure=cost").exit()).isEqualTo(2);
    }

    @Test
    void aJobIsBlamedAndNotItsRunsWhichAreAllNew() {
        load(price("1", ""));
        load(IntStream.range(0, 22)
                .mapToObj(i -> usage(
                        "u" + i,
                        FIRST.plus(Duration.ofDays(i / 2)).toString(),
                        "'usage_quantity': %d, 'usage_metadata': {'job_id': '%d', 'job_run_id': '%d'}"
                                .formatted(i == 21 ? 15 : 10, i % 2, i))));

        assertThat(changed("dimension value before after", LAST_DAY)).containsExactly("job | 1 | 10 | 15");
        assertThat(run("changed", "cost", LAST_DAY[0], LAST_DAY[1]).err()).contains("Dearest run: 21 of 1, $15.00");
    }
}
