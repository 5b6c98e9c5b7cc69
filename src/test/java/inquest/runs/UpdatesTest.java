package inquest.runs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UpdatesTest extends WithFiles {
    private static final String PRICE = """
            {'sku_name': 'DLT', 'price_start_time': '2020-01-01T00:00:00Z', 'pricing': {'default': 0.5}}""";

    @Test
    void slicesAreJoinedBeyondTheWindowAndOnlyTheLastHasTheState() {
        imported(slice("u", "05T11:00", "05T11:10", "FAILED"), slice("v", "05T11:30", "05T12:00", null));
        imported(slice("u", "05T10:50", "05T11:00", null), slice("u", "05T11:00", "05T11:10", "FAILED"));
        imported("{'workspace_id': 1, 'pipeline_id': 'p', 'name': 'orders', 'change_time': '2026-01-01T00:00:00Z'}");

        assertThat(rows(
                        "update_id pipeline status duration_ms cost",
                        "show",
                        "updates",
                        "--from",
                        "2026-11-05T11:05:00Z"))
                .containsExactly("v|orders|running|1800000|null", "u|orders|failed|1200000|null");
        assertThat(rows("update_id", "show", "updates", "--to", "2026-11-05T10:50:00Z"))
                .isEmpty();
    }

    @Test
    void eachStateHasItsStatusAndAnUnknownOneHasNone() {
        imported(
                slice("a", "05T01:00", "05T01:01", "COMPLETED"),
                slice("b", "05T02:00", "05T02:00", "CANCELED"),
                slice("c", "05T03:00", "05T03:01", "PAUSED"));

        assertThat(rows("status result duration_ms", "show", "updates", "--sort", "update_id"))
                .containsExactly("succeeded|COMPLETED|60000", "canceled|CANCELED|0", "null|PAUSED|60000");
    }

    @Test
    void theUsualIsTheMedianOfEarlierSuccessesOfTheSameType() {
        imported(
                slice("a", "01T01:00", "01T01:04", "COMPLETED"),
                slice("b", "02T01:00", "02T01:05", "COMPLETED"),
                slice("c", "03T01:00", "03T01:30", "COMPLETED"),
                slice("d", "04T01:00", "04T01:01", "FAILED"),
                slice("e", "04T02:00", "04T02:59", "COMPLETED").replace("REFRESH", "FULL_REFRESH"),
                slice("f", "05T01:00", "05T01:15", "COMPLETED"));

        assertThat(rows("update_id usual_ms times_usual", "show", "updates", "--from", "2026-11-03"))
                .containsExactly("f|300000|3", "e|null|null", "d|300000|0.2", "c|null|null");
    }

    @Test
    void costIsThatOfTheUsageThatNamesTheUpdateOrElseUnknown() {
        imported(PRICE);
        imported(
                slice("whole", "05T01:50", "05T02:00", null),
                slice("whole", "05T02:00", "05T02:10", "COMPLETED"),
                slice("unnamed", "05T03:00", "05T03:10", "COMPLETED"),
                slice("partly", "05T04:50", "05T05:00", null),
                slice("partly", "05T05:00", "05T05:10", "COMPLETED"),
                slice("late", "05T09:00", "05T09:10", "COMPLETED"));
        imported(
                usage(1, "'whole'", 4),
                usage(2, "'whole'", 6),
                usage(2, "'whole'", -2),
                usage(3, "null", 9),
                usage(4, "'partly'", 1));

        assertThat(rows("update_id cost why_unpriced", "show", "updates", "--sort", "start_time"))
                .containsExactly(
                        "whole|4|null",
                        "unnamed|null|its usage names no update",
                        "partly|null|partly billed or fetched",
                        "late|null|not billed yet, or not fetched");
        assertThat(rows("cost", "show", "cost", "--filter", "pipeline_id:p update_id:whole", "--by", "pipeline"))
                .containsExactly("4");
    }

    @Test
    void theEventLogTellsOfUpdatesThatTheTimelineHasNotDelivered() {
        imported(slice("half", "05T10:50", "05T11:00", null));
        imported(
                progress("half", "11:20", "FAILED"),
                progress("new", "12:00", "WAITING_FOR_RESOURCES"),
                progress("new", "12:07", "COMPLETED"),
                progress("tail", "13:00", "COMPLETED"),
                progress("waits", "14:00", "WAITING_FOR_RESOURCES"));

        assertThat(rows("update_id status duration_ms", "show", "updates"))
                .containsExactly(
                        "waits|queued|null", "new|succeeded|420000", "half|failed|1800000", "tail|succeeded|null");
    }

    @Test
    void aCsvDownloadIsNotTakenForJobRuns() {
        assertThat(importedAs("csv", """
                        workspace_id,pipeline_id,update_id,trigger_type,trigger_details,result_state,compute,period_start_time,period_end_time
                        1,p,u,JOB_TASK,"{""job_task"":{""job_id"":""7""}}",COMPLETED,"{""cluster_id"":""0-c""}",2026-11-05T01:00:00.000+00:00,2026-11-05T01:02:00.000+00:00
                        """)).contains("pipeline_update_timeline");
        assertThat(rows("job_id cluster_id duration_ms", "show", "updates")).containsExactly("7|0-c|120000");
    }

    private static String slice(String update, String from, String to, String state) {
        return """
                {'workspace_id': 1, 'pipeline_id': 'p', 'update_id': '%s', 'update_type': 'REFRESH', 'result_state': %s,
                'period_start_time': '2026-11-%s:00Z', 'period_end_time': '2026-11-%s:00Z'}""".formatted(update, state == null ? "null" : "'" + state + "'", from, to);
    }

    private static String usage(int hour, String update, int dbus) {
        return """
                {'record_id': 'r%1$s%4$s', 'workspace_id': 1, 'sku_name': 'DLT', 'usage_unit': 'DBU', 'usage_quantity': %4$s,
                'usage_start_time': '2026-11-05T0%1$s:00:00Z', 'usage_end_time': '2026-11-05T0%2$s:00:00Z',
                'usage_metadata': {'dlt_pipeline_id': 'p', 'dlt_update_id': %3$s}}""".formatted(hour, hour + 1, update, dbus);
    }

    private static String progress(String update, String time, String state) {
        return """
                {'id': '%1$s%2$s', 'origin': {'pipeline_id': 'p', 'update_id': '%1$s'}, 'timestamp': '2026-11-05T%2$s:00Z',
                'event_type': 'update_progress', 'details': {'update_progress': {'state': '%3$s'}}}""".formatted(update, time, state);
    }
}
