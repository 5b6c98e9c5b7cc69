package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.findings.Finding;
import inquest.store.Stores;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopyBurstsTest extends WithModels {
    private static Stream<ObjectNode> copies(String table, long first, int count, long every, long seconds) {
        return IntStream.range(0, count)
                .mapToObj(i -> job(table + first + "-" + i, """
                'job_type': 'COPY', 'statement_type': null, 'query': null, 'creation_time': '%1$s', 'start_time': '%1$s',
                'end_time': '%2$s', 'destination_table': {'project_id': 'p', 'dataset_id': 'd', 'table_id': '%3$s%4$d'}""".formatted(
                                NOON.plusSeconds(first + i * every),
                                NOON.plusSeconds(first + i * every + seconds),
                                table,
                                20260101 + i)));
    }

    @Test
    void copiesWithNoDecoratorAndNoKnownSourceAreFoundWithADoubt() {
        load(copies("t", 0, 12, 1, 1).map(job -> {
            ((ObjectNode) job.get("destination_table")).put("table_id", "t");
            return job;
        }));
        assertThat(found("copy-partitions"))
                .extracting(Finding::summary)
                .containsExactly(
                        "12 copies into p.d.t, perhaps of its partitions, were made one at a time, which took 12.0 s.");
    }

    @Test
    void onlyManySmallPartitionsInTurnAreFound() {
        load(Stream.of(
                        copies("many$", 30, 16, 1, 1),
                        copies("many$", 3600, 12, 1, 1),
                        copies("few$", 0, 3, 1, 1),
                        copies("at_once$", 0, 20, 0, 2),
                        copies("large$", 0, 20, 60, 60),
                        copies("hourly$", 0, 20, 3600, 1),
                        copies("shards_", 0, 20, 1, 1))
                .flatMap(jobs -> jobs));
        load(insert(
                        "build",
                        3575,
                        "/* {\"dbt_version\": \"1\", \"node_id\": \"model.a.many\"} */ CREATE TABLE x AS SELECT 1",
                        0)
                .put("statement_type", "CREATE_TABLE_AS_SELECT")
                .<ObjectNode>set(
                        "destination_table",
                        Stores.json("{'project_id': 'p', 'dataset_id': 'd', 'table_id': 'many__dbt_tmp'}")));
        assertThat(show("table count copies lost_ms", "partition-copies"))
                .containsExactly("p.d.large | 1 | 20 | 1140000", "p.d.many | 2 | 28 | 26000", "p.d.few | 1 | 3 | 2000");
        assertThat(found("copy-partitions")).singleElement().satisfies(finding -> {
            assertThat(finding.summary())
                    .isEqualTo(
                            "12 partitions of p.d.many were copied one at a time, which took 12.0 s, after a query of 20.0 s in model.a.many.");
            assertThat(finding.stake().text()).isEqualTo("26.0 s lost in 2 runs");
        });
    }

    @Test
    void aWindowThatEndsInABurstDoesNotCutIt() {
        load(copies("t$", 0, 20, 1, 1));
        assertThat(show("copies", "copy-bursts --to 2026-03-10T12:00:05Z")).containsExactly("20");
        assertThat(show("copies", "copy-bursts --from 2026-03-10T12:00:05Z")).isEmpty();
    }
}
