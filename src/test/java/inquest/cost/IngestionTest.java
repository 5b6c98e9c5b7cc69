package inquest.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class IngestionTest extends MeteredCostTest {
    private static final String HEAD =
            "start_timestamp,project_id,dataset_id,table_id,error_code,total_requests,total_rows,total_input_bytes";
    private static final String MINUTE = "2026-11-10 08:00:00,acme-prod,raw,";

    @Test
    void pricesEachMethodAndOnlyWhatSucceeded() {
        assertThat(load(
                        "csv",
                        List.of(
                                HEAD,
                                MINUTE + "clicks,,10,100," + (400L << 20),
                                MINUTE + "clicks,QUOTA_EXCEEDED,3,30," + (1L << 40),
                                MINUTE + "tiny,,1,204800,2048")))
                .contains("STREAMING_TIMELINE");
        assertThat(load(
                        "csv",
                        List.of(
                                HEAD + ",stream_type",
                                MINUTE + "clicks,OK,5,50," + (1L << 30) + ",DEFAULT",
                                MINUTE + "clicks,OK,5,50," + (1L << 30) + ",COMMITTED",
                                MINUTE + "clicks,INVALID_ARGUMENT,7,7,70,DEFAULT")))
                .contains("WRITE_API_TIMELINE");
        assertThat(show("table method cost rows requests failed_requests", "ingestion-by-table"))
                .containsExactly(
                        "acme-prod.raw.clicks | write-api | 0.05 | 100 | 17 | 7",
                        "acme-prod.raw.clicks | streaming | 0.02 | 100 | 13 | 3",
                        "acme-prod.raw.tiny | streaming | 0.01 | 204800 | 1 | 0");
        assertThat(show("error_code requests", "ingestion-failures"))
                .containsExactly("INVALID_ARGUMENT | 7", "QUOTA_EXCEEDED | 3");
    }

    @Test
    void okTellsTheWriteApiInAFileWithoutStreamTypes() {
        load("csv", List.of(HEAD, MINUTE + "clicks,OK,5,50," + (1L << 30), MINUTE + "clicks,OK,6,60," + (1L << 30)));
        assertThat(show("method cost failed_requests", "ingestion")).containsExactly("write-api | 0.05 | 0");
    }

    @Test
    void aMinuteThatWasExportedWhileItRanYieldsToTheWholeOne() {
        load("csv", List.of(HEAD, MINUTE + "clicks,,10,10,900"));
        load(
                "csv",
                List.of(HEAD, MINUTE + "clicks,,4,4,300", MINUTE.replace("acme-prod", "acme-dev") + "clicks,,1,1,5"));
        assertThat(show("project bytes", "ingestion --by project")).containsExactly("acme-prod | 900", "acme-dev | 5");
    }

    @Test
    void smallMinutesAddUpWithoutRoundingInAnyOrder() {
        List<String> rows = IntStream.range(0, 50)
                .mapToObj(minute ->
                        ("{'start_timestamp': '2026-11-10T08:%02d:00Z', 'dataset_id': 'raw', 'table_id': 'clicks',"
                                        + " 'total_rows': 1, 'total_input_bytes': %s}")
                                .formatted(minute, 4 << 20))
                .toList();
        loadInPieces(rows, new Random(2));
        assertThat(show("cost", "ingestion-by-table")).containsExactly("0.01");
    }
}
