package inquest.cost;

import static inquest.model.Coverage.State.COMPLETE;
import static inquest.model.Coverage.State.SETTLING;
import static org.assertj.core.api.Assertions.assertThat;

import inquest.model.Coverage;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.store.CoverageLog;
import inquest.store.Home;
import inquest.store.Sql;
import inquest.store.Store;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Time that is not stored is never taken for a quiet spell, in the window or before it. */
final class BaselineTest extends WithDays {
    @Test
    void aWindowAfterTheLastImportedRowDidNotFall() {
        everyDay(0, 10);
        load(jobs.stream());
        assertThat(told(LAST_DAY)).startsWith("Nothing is stored for this window");
        assertThat(told("--from=2026-03-08", "--to=2026-03-20")).contains("Compares 2.8 days");
    }

    @Test
    void aFallAtTheEndOfAFileIsDoubted() {
        everyDay(0, 10);
        add(10, 0, 4, by("ana"));
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("Rows may be missing from 2026-03-11 00:00", "would look like a fall");
    }

    @Test
    void hoursThatAreNotDeliveredDidNotFall() {
        everyDay(0, 10);
        fetched(span("p", 0, 10, COMPLETE, ""), span("p", 10, 11, SETTLING, ""));
        assertThat(told(LAST_DAY)).startsWith("Nothing is stored for this window");
    }

    @Test
    void theDaysBeforeTheFirstJobDoNotLowerWhatIsUsual() {
        add(6, 23, 1, "");
        everyDay(7, 11);
        fetched(span("p", 0, 11, COMPLETE, ""));
        assertThat(told(LAST_DAY)).contains("hardly changed: from a usual $37.50 to $37.50", "with 3 days");
    }

    @Test
    void aHoleInTheWindowIsLeftOutOfItsLength() {
        everyDay(0, 9);
        everyDay(10, 11);
        fetched(span("p", 0, 9, COMPLETE, ""), span("p", 10, 11, COMPLETE, ""));
        assertThat(told("--from=2026-03-09", "--to=2026-03-12"))
                .contains("hardly changed: from a usual $75.00 to $75.00", "2 days in 2 parts");
    }

    @Test
    void ownJobsAreNotComparedWithEverybodys() {
        everyDay(0, 10);
        add(10, 9, 1, by("bo"));
        fetched(span("p", 0, 10, COMPLETE, ""), span("p", 10, 11, COMPLETE, "only your own jobs"));
        assertThat(told(LAST_DAY)).contains("not with the same access").doesNotContain("fell");
    }

    @Test
    void aProjectThatWasNotFetchedLeavesTheOthersComparable() {
        everyDay(0, 11);
        IntStream.range(0, 10).forEach(day -> add(day, 3, 6, by("di") + ", 'project_id': 'q'"));
        fetched(span("p", 0, 11, COMPLETE, ""), span("q", 0, 10, COMPLETE, ""));
        assertThat(told(LAST_DAY)).contains("fell by $37.50", "would look like a fall");
    }

    @Test
    void aSourceWithNoUsageDidNotSpendNothing() {
        load(price("1", ""));
        assertThat(told()).startsWith("Nothing is stored for this window");
    }

    @Test
    void anHourSaysNothingOfADay() {
        add(9, 23, 1, by("bo"));
        everyDay(10, 11);
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("too little to compare it with");
        assertThat(changed("value", LAST_DAY)).isEmpty();
    }

    @Test
    void theSameHoursGoByTheClockWhenItChanges() {
        // 05:30 in New York, whose clocks go forward on 8 March.
        IntStream.range(0, 8)
                .forEach(day -> jobs.add(job("j" + day, "")
                        .put(
                                "creation_time",
                                at(day, day < 7 ? 10 : 9).plusSeconds(1800).toString())));
        add(0, 0, 0, by("bo"));
        load(jobs.stream());
        assertThat(told(
                        "--zone=America/New_York",
                        "--from=2026-03-08",
                        "--to=2026-03-08T06:00",
                        "--baseline=same_hours"))
                .contains("from a usual $5.21 to $6.25");
    }

    @Test
    void daysThatWereNeverImportedDoNotLowerTheBaseline() {
        everyDay(0, 3);
        add(2, 24, 0, "");
        load(jobs.stream());
        jobs.clear();
        everyDay(8, 11);
        add(10, 15, 20, "'user_email': 'bo', 'query': 'SELECT bo'");
        load(jobs.stream());

        assertThat(Double.parseDouble(changed("before", LAST_DAY).get(0))).isCloseTo(6.25, Offset.offset(1e-6));
    }

    @Test
    void withNothingBeforeTheWindowNothingIsClaimed() {
        everyDay(10, 11);
        load(jobs.stream());
        assertThat(changed("value", LAST_DAY)).isEmpty();
        assertThat(run("changed", "cost", LAST_DAY[0], LAST_DAY[1]).err()).contains("nothing to compare it with");
    }

    @Test
    void aWindowIsWidenedToTheHoursThatItsUsageStandsFor() {
        load(price("1", ""));
        load(IntStream.range(0, 264)
                .mapToObj(i -> usage("u" + i, FIRST.plusMillis(i * HOUR).toString(), "")));
        assertThat(run("changed", "cost", "--from=2026-03-11T09:50", "--to=2026-03-11T10:10")
                        .err())
                .contains("hardly changed: from a usual $10.00 to $10.00.");
    }

    private void fetched(Coverage... spans) {
        load(jobs.stream());
        try (Store store = new Home(folder.resolve("home")).open("files")) {
            store.write(Work.silent(), db -> {
                db.update(Sql.of("DELETE FROM coverage"));
                Stream.of(spans).forEach(span -> CoverageLog.record(db, span));
                return true;
            });
        }
    }

    private static Coverage span(String scope, int from, int to, Coverage.State state, String limit) {
        return new Coverage(
                Topic.QUERIES, "bigquery.jobs", scope, new TimeWindow(at(from, 0), at(to, 0)), state, limit, "");
    }
}
