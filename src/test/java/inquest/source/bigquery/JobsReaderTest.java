package inquest.source.bigquery;

import static inquest.source.bigquery.rig.NativeRows.flow;
import static inquest.source.bigquery.rig.NativeRows.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.ingest.FeedOutcome;
import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.source.bigquery.rig.BigQueryRig;
import inquest.source.bigquery.rig.NativeRows;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.SentStatement;
import inquest.store.Staged;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class JobsReaderTest extends Fetching {
    private static final BigQuerySettings JOBS_ONLY = new BigQuerySettings(
            List.of(PROJECT), List.of("US"), "acme-ops", SignIn.APPLICATION_DEFAULT, AuditSource.NONE);

    @Test
    void aJobWhoseInsertionWasRepeatedIsStillFollowed() {
        rig.cloud().jobs(PROJECT, "US", List.of(job("job-1", MORNING, "")));
        rig.conflictOnNextInsert();

        assertThat(problems(fetchJobs(JOBS_ONLY))).isEmpty();
        assertThat(select("id", "statements")).containsExactly("job-1");
    }

    @Test
    void withoutListAllOnlyOwnJobsAreReadUntilTheRoleIsGranted() {
        List<ObjectNode> jobs =
                List.of(job("theirs", MORNING, ""), job("mine", MORNING, "").put("user_email", BigQueryRig.USER));
        rig.cloud().jobs(PROJECT, "US", jobs);
        rig.cloud().deny("bigquery.jobs.listAll", PROJECT);

        assertThat(problems(fetchJobs(JOBS_ONLY)))
                .singleElement()
                .asString()
                .contains("roles/bigquery.resourceViewer on acme-prod");
        assertThat(select("id", "statements")).containsExactly("mine");
        assertThat(coverage(Topic.QUERIES))
                .extracting(Coverage::state, Coverage::limit)
                .containsExactly(
                        tuple(Coverage.State.COMPLETE, "own jobs only"),
                        tuple(Coverage.State.SETTLING, "own jobs only"));

        assertThat(fetch(JOBS_ONLY, LineageSummary.FEED, 1, Consent.NEVER))
                .extracting(FeedOutcome::limit)
                .containsExactly("", "own jobs only");

        rig.reset();
        rig.cloud().jobs(PROJECT, "US", jobs);
        fetchJobs(JOBS_ONLY);
        assertThat(select("id", "statements")).containsExactly("mine", "theirs");
        assertThat(coverage(Topic.QUERIES)).extracting(Coverage::limit).containsOnly("");
    }

    @Test
    void eachProjectAndRegionIsReadInTheBillingProjectThoughOneIsDenied() {
        rig.cloud().jobs(PROJECT, "US", List.of(job("same-id", MORNING, "")));
        rig.cloud().jobs(PROJECT, "europe-west2", List.of(job("same-id", MORNING, "")));
        rig.cloud().deny("bigquery.jobs.listAll", "example.com:vault");
        rig.cloud().deny("bigquery.jobs.list", "example.com:vault");

        List<FeedOutcome> outcomes = fetchJobs(new BigQuerySettings(
                List.of("example.com:vault", PROJECT),
                List.of("us", "europe-west2"),
                "acme-ops",
                SignIn.APPLICATION_DEFAULT,
                AuditSource.NONE));

        assertThat(select("id, location", "statements")).containsExactly("same-id | US", "same-id | europe-west2");
        assertThat(problems(outcomes))
                .hasSize(4)
                .last()
                .asString()
                .contains("roles/bigquery.user on example.com:vault");
        assertThat(select("DISTINCT scope, state", "coverage WHERE state <> 'SETTLING'"))
                .containsExactly(
                        "acme-prod (US) | COMPLETE", "acme-prod (europe-west2) | COMPLETE",
                        "example.com:vault (US) | MISSING", "example.com:vault (europe-west2) | MISSING");
        assertThat(rig.executedJobs()).isNotEmpty().allSatisfy(job -> {
            assertThat(job.at("/jobReference/projectId").asText()).isEqualTo("acme-ops");
            assertThat(job.at("/configuration/labels/tool").asText()).isEqualTo("inquest");
            String sql = job.at("/configuration/query/query").asText().strip();
            assertThat(sent).anyMatch(statement -> statement.text().startsWith(sql));
        });
    }

    @Test
    void aFetchOverADollarRunsNothingWithoutConsent() {
        rig.cloud().jobs(PROJECT, "US", List.of(job("one", MORNING, "")));
        rig.cloud().bytesPerTable(1L << 38);

        // A quarter of a TiB at $6.25, once to count and once to read.
        assertThatThrownBy(() -> fetchJobs(JOBS_ONLY)).hasMessageContaining("$3.13");
        assertThat(rig.executedJobs()).isEmpty();

        fetch(JOBS_ONLY, JobsView.FEED, 1, (subject, question) -> subject == Consent.Subject.COST);
        assertThat(select("id", "statements")).containsExactly("one");
    }

    @Test
    void thePriceHasAMinimumAndErrsHighOutsideTheCheapestRegions() {
        assertThat(ListPrice.ofQuery(0, 1, "EU")).isEqualByComparingTo("0.000059605");
        assertThat(ListPrice.ofQuery(0, 3, "US")).isEqualByComparingTo("0.000178814");
        assertThat(ListPrice.ofQuery(1L << 40, 1, "europe-west6")).isEqualByComparingTo("8.75");
        assertThat(ListPrice.ofQuery(1L << 40, 1, "me-west1")).isEqualByComparingTo("11.25");
    }

    @Test
    void everyPageIsReadAndAColumnThatTheRegionLacksIsUnknown() {
        String older = NativeRows.JOBS_COLUMNS.replace("edition STRING,", "").replace("resource_warning STRING,", "");
        rig.cloud()
                .jobs(
                        PROJECT,
                        "US",
                        older,
                        IntStream.range(0, 25)
                                .mapToObj(i -> job(
                                        "job-" + i,
                                        MORNING.minusSeconds(i * 1800L),
                                        "'edition': 'STANDARD', 'total_slot_ms': 2"))
                                .toList());
        rig.cloud().pageSize(4);

        assertThat(fetchJobs(JOBS_ONLY)).extracting(FeedOutcome::rows).containsExactly(25L);
        assertThat(select("count(*), sum(work_ms), max(edition)", "statements")).containsExactly("25 | 50 | -");
    }

    @Test
    void aWrongRegionAndAMissingJobUserRoleEachNameTheirRemedy() {
        assertThat(problems(fetchJobs(new BigQuerySettings(
                        List.of(PROJECT),
                        List.of("us-nowhere1"),
                        PROJECT,
                        SignIn.APPLICATION_DEFAULT,
                        AuditSource.NONE))))
                .singleElement()
                .asString()
                .contains("no jobs view for acme-prod in the region us-nowhere1");

        rig.cloud().deny("bigquery.jobs.create", "acme-ops");
        assertThat(problems(fetchJobs(JOBS_ONLY)))
                .singleElement()
                .asString()
                .contains("billing project acme-ops", "roles/bigquery.jobUser")
                .doesNotContain("resourceViewer");
    }

    @Test
    void theTestSaysWhenARegionHasNoJobsButInquestsOwn() {
        rig.cloud().jobs(PROJECT, "US", List.of(job("inquest_1", Instant.now(), "")));
        assertThat(test(JOBS_ONLY).get(0).notes())
                .singleElement()
                .asString()
                .startsWith("No job ran in acme-prod (US)");

        rig.cloud().jobs(PROJECT, "US", List.of(job("nightly", Instant.now(), "")));
        assertThat(test(JOBS_ONLY))
                .hasSize(2)
                .allMatch(outcome ->
                        outcome.notes().isEmpty() && outcome.problem().isEmpty());
    }

    @Test
    void aJobThatIsCancelledWhileItIsBeingSentIsStillStopped() {
        Work work = Work.silent();
        rig.stallNextRead();
        Consumer<SentStatement> cancelOnRead = statement -> {
            if (statement.text().startsWith("SELECT CAST(job_id")) {
                work.cancel();
            }
        };
        try (Connector connector = new BigQueryConnector(JOBS_ONLY, rig.loggedIn(folder), cancelOnRead)) {
            FeedReader jobs = connector.readers(Consent.NEVER, work).get(0);
            assertThatThrownBy(() -> Staged.collect(
                            store,
                            jobs.feed(),
                            Work.silent(),
                            sink -> jobs.read(TimeWindow.since(MORNING), sink, work)))
                    .hasFieldOrPropertyWithValue("kind", InquestException.Kind.CANCELLED);
        }
        assertThat(rig.cancelledJobs()).isOne();
    }

    @Test
    void timeThatGoogleNoLongerKeepsIsNotRecordedAsFetched() {
        fetch(JOBS_ONLY, JobsView.FEED, 400, Consent.NEVER);
        assertThat(coverage(Topic.QUERIES).get(0).window().from()).isEqualTo("2026-05-15T00:00:00Z");
    }

    @Test
    void theLineageSummaryHasOneRowForEachEdgeAndDay() {
        Instant lastMonth = Instant.parse("2026-10-01T23:00:00Z");
        String results = "_0123456789abcdef0123456789abcdef01234567";
        String temp = "_script0123456789abcdef0123456789abcdef01234567.stage";
        rig.cloud()
                .jobs(
                        PROJECT,
                        "US",
                        List.of(
                                job(
                                        "shards",
                                        lastMonth,
                                        flow(
                                                "INSERT",
                                                "mart.daily$20261001",
                                                "web.events_20260930",
                                                "web.events_20261001")),
                                job(
                                                "merge",
                                                lastMonth.plusSeconds(60),
                                                flow("MERGE", "mart.daily", "web.events_*", "mart.daily"))
                                        .put("user_email", "etl@example.com"),
                                job(
                                        "next-day",
                                        lastMonth.plusSeconds(3600),
                                        flow("INSERT", "mart.daily", "web.events_20261002")),
                                job("read-1", MORNING, flow("SELECT", results + ".anon1", "mart.daily")),
                                job("read-2", MORNING.plusSeconds(1), flow("SELECT", null, "mart.daily")),
                                job("cached", MORNING, flow("SELECT", results + ".anon1")),
                                job("script", MORNING, flow("SCRIPT", "mart.totals", "sales.orders")),
                                job("child-1", MORNING, flow("CREATE_TABLE_AS_SELECT", temp, "sales.orders")),
                                job("child-2", MORNING, flow("INSERT", "mart.totals", temp)),
                                job("delete", MORNING, flow("DELETE", "mart.totals", "mart.totals")),
                                job(
                                        "load",
                                        MORNING,
                                        flow("", "sales.orders") + ", 'job_type': 'LOAD', 'statement_type': null"),
                                job("drop", MORNING, flow("DROP_TABLE", "mart.no")),
                                job("alter", MORNING, flow("ALTER_TABLE", "mart.no", "mart.no")),
                                job("view", MORNING, flow("CREATE_VIEW", "mart.recent", "mart.daily")),
                                job(
                                        "failed",
                                        MORNING,
                                        flow("INSERT", "mart.no", "sales.orders")
                                                + ", 'error_result': {'reason': 'invalid'}"),
                                job(
                                        "running",
                                        MORNING,
                                        flow("INSERT", "mart.no", "sales.orders") + ", 'state': 'RUNNING'"),
                                job(
                                        "too-old",
                                        NOW.minus(Duration.ofDays(92)),
                                        flow("INSERT", "mart.no", "sales.orders"))));

        assertThat(problems(fetch(JOBS_ONLY, LineageSummary.FEED, 1, Consent.NEVER)))
                .isEmpty();

        assertThat(select("source[11:], target[11:], target_kind, uses, statement_id", "accesses"))
                .containsExactlyInAnyOrder(
                        "web.events_* | mart.daily | table | 2 | merge",
                        "web.events_* | mart.daily | table | 1 | next-day",
                        "mart.daily | - | - | 2 | read-2",
                        "sales.orders | " + temp + " | table | 1 | child-1",
                        temp + " | mart.totals | table | 1 | child-2",
                        "- | mart.totals | table | 1 | delete",
                        "- | sales.orders | table | 1 | load",
                        "mart.daily | mart.recent | view | 1 | view");
        assertThat(select("first_time, time, \"user\"", "accesses WHERE statement_id = 'merge'"))
                .containsExactly("2026-10-01 23:00:00 | 2026-10-01 23:01:00 | etl@example.com");
    }

    @Test
    void aDayThatIsReadAgainReplacesItsSummary() {
        ObjectNode last = job("last", MORNING, flow("INSERT", "mart.daily", "sales.orders"));
        rig.cloud().jobs(PROJECT, "US", List.of(last));
        fetch(JOBS_ONLY, LineageSummary.FEED, 1, Consent.NEVER);
        rig.cloud()
                .jobs(
                        PROJECT,
                        "US",
                        List.of(
                                last,
                                job(
                                        "slow",
                                        MORNING.minusSeconds(3 * 3600),
                                        flow("INSERT", "mart.daily", "sales.orders"))));
        fetch(JOBS_ONLY, LineageSummary.FEED, 1, Consent.NEVER);

        assertThat(select("uses, first_time, statement_id", "accesses"))
                .containsExactly("2 | 2026-11-10 05:00:00 | last");
    }

    private List<FeedOutcome> fetchJobs(BigQuerySettings settings) {
        return fetch(settings, JobsView.FEED, 1, Consent.NEVER);
    }
}
