package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Days on which the obvious suspect is not the culprit, or not the only one. */
final class BlameTest extends WithDays {
    @Test
    void twoCulpritsAreBothNamedRatherThanWhatTheyShare() {
        everyDay(0, 11);
        jobs.stream()
                .filter(job -> job.get("user_email").asText().equals("ana"))
                .forEach(job -> job.put("project_id", "other"));
        add(10, 3, 11, by("di"));
        add(10, 4, 9, by("ed"));
        load(jobs.stream());
        assertThat(told(LAST_DAY)).containsPattern("New user di.*: 55% of the rise; new user ed: 45%");
    }

    @Test
    void aSmallPartOfARiseIsNotCalledItsCause() {
        everyDay(0, 11);
        IntStream.range(0, 10).forEach(i -> add(10, 3, 1, by("u" + i)));
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("No single value explains most of the rise. 10% is new user u0");
    }

    @Test
    void aSmallRiseInALargeTotalIsFoundButAWobbleIsNotBlamed() {
        everyDay(0, 12);
        IntStream.range(0, 12).forEach(day -> add(day, 20, day == 11 ? 505 : 500, by("etl")));
        add(10, 3, 5, by("di"));
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("hardly changed", "New user di", "100% of the rise");
        assertThat(changed("value", "--from=2026-03-12", "--to=2026-03-13")).isEmpty();
    }

    @Test
    void aRiseThatAFallHidesIsTold() {
        everyDay(0, 11);
        add(10, 3, 4, by("di"));
        jobs.remove(30);
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("hardly changed", "New user di rose by $25.00, hidden by falls elsewhere");
    }

    @Test
    void aValueKeepsJustItsRowsThoughAnotherDiffersOnlyInCase() {
        everyDay(0, 11);
        add(10, 3, 20, by("Ana"));
        load(jobs.stream());
        String filter = changed("filter", LAST_DAY).get(0);
        assertThat(cells("user cost", "show", "cost", "--by=user", "--filter=" + filter))
                .containsExactly("Ana | 125");
    }

    @Test
    void aRiseThatIsPartlyOffsetIsToldInMoney() {
        everyDay(0, 11);
        add(10, 3, 6, by("di"));
        jobs.remove(30);
        load(jobs.stream());
        assertThat(told(LAST_DAY)).containsPattern("New user di.*: rose by \\$37.50, while others moved the other way");
    }

    @Test
    void aLabelThatWasPutOnEverythingIsNotBlamed() {
        everyDay(0, 11);
        add(10, 3, 23, by("bo"));
        add(10, 4, 2, by("cy"));
        jobs.subList(30, jobs.size()).forEach(job -> job.putObject("labels").put("env", "prod"));
        load(jobs.stream());
        assertThat(changed("value", LAST_DAY)).startsWith("bo");
    }

    @Test
    void aNightlyJobThatOutweighsTheCulpritIsDoubted() {
        everyDay(0, 11);
        add(10, 0, 1, by("di"));
        load(jobs.stream());
        String[] night = {"--from=2026-03-11T00:00", "--to=2026-03-11T01:00"};
        assertThat(told(night)).contains("Most of that is usual for user ana at this time of day");
        assertThat(changed("value", night[0], night[1], "--baseline=same_hours"))
                .startsWith("di");
    }

    @Test
    void aCulpritWithoutAPriceIsNamed() {
        everyDay(0, 11);
        IntStream.range(0, 5).forEach(i -> add(10, 3, 0, by("di")));
        jobs.subList(33, 38).forEach(job -> job.putNull("total_bytes_billed"));
        load(jobs.stream());
        assertThat(told(LAST_DAY)).contains("cost is unknown: 5 jobs", "bytes billed not reported; user di");
        assertThat(told("--from=2026-03-11T03:00", "--to=2026-03-11T04:00"))
                .startsWith("Nothing in this window is priced");
    }

    @Test
    void aPriceListThatStartsLateIsNoRise() {
        load(price("1", "'price_start_time': '2026-03-11T00:00:00Z'"));
        load(IntStream.range(0, 11).mapToObj(day -> usage("u" + day, at(day, 0).toString(), "")));
        assertThat(told(LAST_DAY)).startsWith("Nothing before this window is priced");
    }

    @Test
    void aRetractedSpikeIsNone() {
        load(price("1", ""));
        String spike = "'usage_metadata': {'job_id': '7'}, 'usage_quantity': ";
        load(Stream.concat(
                IntStream.range(0, 11)
                        .mapToObj(day -> usage("u" + day, at(day, 0).toString(), "")),
                Stream.of(
                        usage("s", at(10, 5).toString(), spike + "900"),
                        usage("r", at(10, 5).toString(), spike + "-900, 'record_type': 'RETRACTION'"))));
        assertThat(told(LAST_DAY)).contains("hardly changed: from a usual $10.00 to $10.00");
        assertThat(changed("value", LAST_DAY)).isEmpty();
    }

    @Test
    void aSpikeOnAWarehouseLeadsToTheNewStatementAndNotToTheDearest() {
        load(price("1", ""));
        load(IntStream.range(0, 11)
                .mapToObj(day -> usage(
                        "u" + day,
                        at(day, 0).toString(),
                        "'usage_metadata': {'warehouse_id': 'w'}, 'usage_quantity': " + (day == 10 ? 15 : 10))));
        load(IntStream.range(0, 13)
                .mapToObj(i -> record(
                        """
                'statement_id': 's%d', 'workspace_id': '1', 'executed_by': '%s', 'statement_text': 'SELECT %2$s',
                'execution_status': 'FINISHED', 'compute': {'type': 'WAREHOUSE', 'warehouse_id': 'w'},
                'start_time': '%s', 'end_time': '%s', 'total_task_duration_ms': %d""".formatted(
                                        i,
                                        i > 10 ? "di" : "ana",
                                        at(Math.min(i, 10), 0),
                                        at(Math.min(i, 10), 0).plusSeconds(60),
                                        i > 10 ? 250 : 1000),
                        "")));

        assertThat(told(LAST_DAY)).contains("rose by $5.00", "changed shares");
        assertThat(run("changed", "shares", "--filter=warehouse_id:w", LAST_DAY[0], LAST_DAY[1])
                        .err())
                .containsPattern("New user di, new fingerprint \\w+: 100% of the rise")
                .contains("Dearest statement: an estimated share of $2.50");
    }

    @Test
    void slowStatementsAreTracedThoughTheyAreNoMoreThanUsual() {
        everyDay(0, 11);
        IntStream.range(0, 33).forEach(i -> {
            jobs.get(i).put("start_time", jobs.get(i).get("creation_time").asText());
            jobs.get(i).put("end_time", at(i / 3, i % 3 * 9 + (i == 31 ? 9 : 1)).toString());
        });
        load(jobs.stream());
        assertThat(cells("value share", "changed", "queries", "--measure=duration_ms", LAST_DAY[0], LAST_DAY[1])
                        .get(0))
                .startsWith("bo | 1");
    }

    @Test
    void aSecretInAnAuditValueIsMaskedEvenWhereItIsCut() {
        String secret = "0123456789abcdef".repeat(2);
        load(IntStream.range(0, 30)
                .mapToObj(i -> record(
                        """
                'event_id': 'e%d', 'event_time': '%s', 'workspace_id': '1', 'service_name': 'unityCatalog',
                'action_name': 'getTable', 'user_identity': {'email': 'ana'}, 'user_agent': '%s'""".formatted(
                                i, at(Math.min(i, 10), i / 2), i < 11 ? "cli" : "x".repeat(58) + " dapi" + secret),
                        "")));
        List<String> said = Stream.of(run("changed", "audit", LAST_DAY[0], LAST_DAY[1]))
                .flatMap(result -> Stream.of(result.out(), result.err()))
                .toList();
        assertThat(said.get(1)).contains("New user agent xxx");
        assertThat(said).noneMatch(text -> text.contains("0123456789"));
    }
}
