package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

final class PartitionsAndAdviceTest extends WithStorage {
    private static final String HEADER =
            "table_catalog,table_schema,table_name,partition_id,total_logical_bytes,last_modified_time,storage_tier\n";

    @Test
    void tablesWithoutExpiryStayInAndPseudoPartitionsAreOutOfTheRange() {
        assertThat(load(file(".csv", HEADER + """
                        p,d,daily,20260301,100,2026-03-02 00:00:00 UTC,ACTIVE
                        p,d,daily,20251101,300,2025-11-02 00:00:00 UTC,LONG_TERM
                        p,d,daily,20251101,300,2025-11-02 00:00:00 UTC,LONG_TERM
                        p,d,daily,__NULL__,7,,ACTIVE
                        p,d,daily,__UNPARTITIONED__,2,,ACTIVE
                        p,d,daily,__UNPARTITIONED__,1,,LONG_TERM
                        p,d,hourly,2026030123,50,,ACTIVE
                        p,d,ranged,900,10,,ACTIVE
                        p,d,ranged,2000,10,,ACTIVE
                        p,d,monthly,202603,5,,ACTIVE
                        p,d,plain,,999,,ACTIVE
                        """))).contains("INFORMATION_SCHEMA.PARTITIONS");
        assertThat(show("partitioned-tables", "expiry")).containsOnly("-");
        assertThat(caveats("partitioned-tables")).contains("The expiry of 4 tables is not known");

        assertThat(load(lines("{" + named("d.hourly")
                        + ", 'option_name': 'partition_expiration_days', 'option_value': '7.0'}")))
                .contains("INFORMATION_SCHEMA.TABLE_OPTIONS");
        assertThat(show(
                        "partitioned-tables",
                        "table grain partitions first last logical_bytes null_bytes unpartitioned_bytes expiry"))
                .containsExactly(
                        "p.d.daily | day | 2 | 20251101 | 20260301 | 410 | 7 | 3 | never",
                        "p.d.hourly | hour | 1 | 2026030123 | 2026030123 | 50 | 0 | 0 | 7 days",
                        "p.d.ranged | integer range | 2 | 900 | 2000 | 20 | 0 | 0 | never",
                        "p.d.monthly | month | 1 | 202603 | 202603 | 5 | 0 | 0 | never");
    }

    @Test
    void aTablesPartitionsAreThoseOfItsNewestFileInAnyOrder() {
        Path old = file(".csv", HEADER + "p,d,t,20260101,1,2026-01-02,ACTIVE\np,d,t,20260102,1,2026-01-03,ACTIVE\n");
        String rows = "p,d,t,20260103,5,2026-01-04,ACTIVE\n";
        Path part = file(".csv", HEADER + rows);
        Path whole = file(".csv", HEADER + rows + "p,d,t,20260102,1,2026-01-03,ACTIVE\n");

        load(old, whole, part);
        assertThat(show("partitions", "partitions first logical_bytes")).containsExactly("2 | 20260102 | 6");
        home = "second";
        load(part, whole, old);
        assertThat(show("partitions", "partitions first logical_bytes")).containsExactly("2 | 20260102 | 6");
    }

    @Test
    void activeRecommendationsComeByPriorityAndThenBySaving() {
        String advice = """
                {'recommendation_id': '%1$s', 'recommender': 'google.bigquery.table.PartitionClusterRecommender',
                'project_id': 'p', 'state': '%2$s', 'priority': '%3$s', 'last_updated_time': '2026-03-01 00:00:00 UTC',
                'target_resources': ['//bigquery.googleapis.com/projects/p/datasets/d/tables/%1$s'],
                'additional_details': {'overview': {'bytesSavedMonthly': %4$s}}}""";
        load(
                lines(
                        advice.formatted("small", "ACTIVE", "P2", 1024 * GIB),
                        advice.formatted("large", "ACTIVE", "P2", 2048 * GIB),
                        advice.formatted("refused", "DISMISSED", "P1", 1024 * GIB)),
                lines(advice.formatted("refused", "ACTIVE", "P1", 1024 * GIB)),
                file(".csv", """
                        recommendation_id,recommender,state,priority,last_updated_time,primary_impact.category,target_resources
                        role,google.iam.policy.Recommender,ACTIVE,P1,2026-03-01,SECURITY,//bigquery.googleapis.com/projects/p/datasets/d
                        """));

        assertThat(show("recommendations", "priority table target saving category"))
                .containsExactly(
                        "P1 | - | p.d | - | security",
                        "P2 | p.d.large | p.d.large | 12.5 | -",
                        "P2 | p.d.small | p.d.small | 6.25 | -");
    }
}
