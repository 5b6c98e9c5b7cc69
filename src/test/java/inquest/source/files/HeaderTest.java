package inquest.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.source.Feed;
import inquest.source.Feeds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            START_TIME Executed_By                                    | system.query.history
            statement_id event_time source_table_full_name            | system.access.table_lineage
            event_time action_name user_identity.email                | system.access.audit
            job_id statement_type start_time                          | INFORMATION_SCHEMA.JOBS
            creation_time error_result.reason                         | INFORMATION_SCHEMA.JOBS
            jobReference user_email                                   | BigQuery Job resources
            timestamp protoPayload.methodName                         | BigQuery audit log
            id time user action statement_id                          | Audit snapshot
            executed_by total_duration_ms                             |
            statement_id event_time source_table_full_name source_column_name | system.access.column_lineage
            job_id name creator_id change_time                        | system.lakeflow.jobs
            job_id run_id period_start_time result_state              | system.lakeflow.job_run_timeline
            record_id sku_name usage_start_time                       |
            id timestamp event_type message details                   |
            project_id table_name creation_time total_logical_bytes   | INFORMATION_SCHEMA.TABLE_STORAGE
            period_start job_id user_email job_type                   |
            creation_time expiration_time is_active user_email session_id |
            kind jobReference schema rows totalRows                   |
            id text_state count failures                              |
            """)
    void knowsAFeedByItsColumns(String columns, String title) {
        assertThat(new Header(List.of(columns.split(" ")))
                        .feed()
                        .map(Feed::title)
                        .orElse(null))
                .isEqualTo(title);
    }

    @Test
    void everyFeedIsKnownByAllItsColumns() {
        for (Feed feed : Feeds.IMPORTABLE) {
            assertThat(new Header(feed.roots().stream().map(Feed.Root::name).toList()).feed())
                    .contains(feed);
        }
    }
}
