package inquest.question;

import static org.assertj.core.api.Assertions.assertThat;

import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.queries.QueriesView;
import inquest.store.Db;
import inquest.store.Home;
import inquest.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The grid, the counts around it and the export answer one question in three ways, and must agree. */
class PagesTest {
    @Test
    void pagesCountsAndExportAgreeOnRandomQuestions(@TempDir Path folder) {
        Instant now = Instant.parse("2026-11-10T12:00:00Z");
        Home home = new Home(folder);
        Random random = new Random(11);
        List<String> terms = List.of(
                "status:failed", "-type:SELECT", "duration_ms>3s", "orders", "sender:*", "-user:analyst*", "", "");
        List<String> sorts = List.of("", "start_time", "-duration_ms", "user", "-read_bytes", "error_code");
        try (Store store = home.open(Demo.write(home, Platform.BIGQUERY, 1_500, 3, now, Work.silent())
                .name())) {
            for (int i = 0; i < 25; i++) {
                TimeWindow window = i % 5 == 0
                        ? TimeWindow.ALL
                        : TimeWindow.ending(now, Duration.ofMinutes(1 + random.nextInt(9_000)));
                Question question = Question.of(
                                QueriesView.VIEW,
                                window,
                                terms.get(random.nextInt(8)) + " " + terms.get(random.nextInt(8)))
                        .sortedBy(sorts.get(random.nextInt(6)))
                        .inZone(ZoneId.of("Asia/Kathmandu"));
                store.read(Work.silent(), db -> check(db, question));
            }
        }
    }

    private static boolean check(Db db, Question question) {
        List<Row> exported = db.rows(Selection.of(question).sql());
        Field sort = question.sortColumn();
        List<Row> paged = new ArrayList<>();
        for (int offset = 0; offset <= exported.size(); offset += 400) {
            paged.addAll(Pages.read(db, question, List.of(sort), offset, 400));
        }
        assertThat(values(paged, sort.name())).as(question.toString()).isEqualTo(values(exported, sort.name()));
        assertThat(new HashSet<>(values(paged, "id"))).isEqualTo(new HashSet<>(values(exported, "id")));
        Overview overview = Overview.of(db, question);
        assertThat(overview.matches()).isEqualTo(exported.size());
        Histogram histogram = overview.histogram().orElseThrow();
        for (int bar = 0; bar < histogram.bars().size(); bar++) {
            TimeWindow span = new TimeWindow(histogram.start(bar), histogram.start(bar + 1));
            assertThat(histogram.bars().get(bar))
                    .isEqualTo(exported.stream()
                            .filter(row -> span.contains(row.time("start_time").orElseThrow()))
                            .collect(Collectors.groupingBy(
                                    row -> row.text("status").orElseThrow(), Collectors.summingDouble(row -> 1))));
        }
        for (Overview.Facet facet : overview.facets()) {
            List<Object> all = values(exported, facet.field().name());
            facet.shares()
                    .forEach(share -> assertThat(share.count()).isEqualTo(Collections.frequency(all, share.value())));
        }
        return true;
    }

    private static List<Object> values(List<Row> rows, String column) {
        return rows.stream().map(row -> row.get(column)).toList();
    }
}
