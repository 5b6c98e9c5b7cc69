package inquest.source.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.ingest.FeedOutcome;
import inquest.model.Coverage;
import inquest.model.Topic;
import inquest.source.live.Consent;
import inquest.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class TokensReaderTest extends Fetching {
    private List<FeedOutcome> fetchTokens(int days) {
        return fetch(settings(new AuditSource.None()), TokenCounts.FEED, days, Consent.NEVER);
    }

    @Test
    void everyPageIsReadInClockMinutesAndARepeatAddsNothing() {
        rig.cloud().pageSize(2);
        Instant recent = NOW.minusSeconds(150);
        for (Instant time :
                List.of(MORNING.plusSeconds(10), MORNING.plusSeconds(50), MORNING.plusSeconds(70), recent)) {
            rig.cloud().useTokens(time, "gemini-x", "input", 100);
        }
        rig.cloud().useTokens(MORNING.plusSeconds(10), "gemini-x", "output", 7);
        assertThat(problems(fetchTokens(1))).isEmpty();
        rig.cloud().useTokens(recent, "gemini-x", "input", 5);
        assertThat(problems(fetchTokens(1))).isEmpty();
        assertThat(select("time, end_time - time, project, model, direction, tokens", "tokens"))
                .containsExactly(
                        "2026-11-10 08:00:00 | 00:01:00 | acme-prod | gemini-x | input | 200",
                        "2026-11-10 08:00:00 | 00:01:00 | acme-prod | gemini-x | output | 7",
                        "2026-11-10 08:01:00 | 00:01:00 | acme-prod | gemini-x | input | 100",
                        "2026-11-10 12:27:00 | 00:01:00 | acme-prod | gemini-x | input | 105");
        assertThat(rig.executedJobs()).isEmpty();
    }

    @Test
    void timeThatMonitoringNoLongerKeepsIsNotCovered() {
        assertThat(problems(fetchTokens(90))).isEmpty();
        assertThat(coverage(Topic.TOKENS))
                .isNotEmpty()
                .allMatch(span -> span.window().from().isAfter(NOW.minus(Duration.ofDays(42))));
    }

    @Test
    void aDenialNamesTheRole() {
        rig.cloud().deny("monitoring.timeSeries.list", PROJECT);
        assertThat(problems(fetchTokens(1))).singleElement().asString().contains("roles/monitoring.viewer");
        assertThat(coverage(Topic.TOKENS)).extracting(Coverage::state).containsOnly(Coverage.State.MISSING);
    }

    @Test
    void routinesTellWhichAreRemote() {
        String columns = "routine_catalog STRING, routine_schema STRING, routine_name STRING, routine_type STRING,"
                + " external_language STRING, connection STRING, ddl STRING, last_altered TIMESTAMP";
        rig.cloud()
                .view(
                        PROJECT,
                        "region-us",
                        "ROUTINES",
                        columns,
                        Stream.of(
                                        "'routine_name': 'far', 'connection': 'us.c'",
                                        "'routine_name': 'python', 'connection': 'us.c', 'external_language': 'PYTHON', 'ddl': 'CREATE FUNCTION d.python() RETURNS INT64 LANGUAGE python WITH CONNECTION `us.c` AS \"remote\"'",
                                        "'routine_name': 'wraps', 'ddl': 'CREATE FUNCTION d.wraps(x STRING) AS (AI.GENERATE(x).result)'",
                                        "'routine_name': 'near', 'ddl': 'CREATE FUNCTION d.near(remote INT64) AS (remote)'")
                                .map(fields -> Stores.json(
                                        "{'routine_catalog': 'acme-prod', 'routine_schema': 'd', 'routine_type': 'FUNCTION', "
                                                + fields + "}"))
                                .toList());
        assertThat(problems(fetch(settings(new AuditSource.None()), StorageFeeds.ROUTINES, 1, Consent.NEVER)))
                .isEmpty();
        assertThat(select("id, is_remote", "routines"))
                .containsExactly(
                        "acme-prod.d.far | true",
                        "acme-prod.d.near | false",
                        "acme-prod.d.python | false",
                        "acme-prod.d.wraps | true");
    }
}
