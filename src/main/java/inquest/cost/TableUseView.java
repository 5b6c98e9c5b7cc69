package inquest.cost;

import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BOOL;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import inquest.source.bigquery.JobsView;
import inquest.store.Sql;

/** Every table, with how often it was seen to be read and what it costs to keep. */
final class TableUseView {
    private TableUseView() {}

    static View of(Book book) {
        return View.named("table-use", "table", Topic.STORAGE, Topic.OPTIONS)
                .from(
                        (window, zone) -> StorageSql.sql(
                                "table-use",
                                StorageSql.sql("look-back"),
                                Sql.literal(JobsView.MOVES_NO_DATA),
                                StorageSql.tables(book.prices())),
                        "")
                .key("table")
                .sortedBy("-reads", "-reads")
                .caveats((db, question) -> StorageBasis.ofUse(db, book, question))
                .build(
                        StorageCostViews.TABLE.computedAs("name"),
                        StorageCostViews.DATASET,
                        StorageCostViews.PROJECT,
                        StorageCostViews.LOCATION,
                        Field.of("type", "Type", NAME, DIMENSION),
                        Field.of("reads", "Reads", COUNT, SHOWN, SUMMED),
                        Field.of("use", "Use", NAME, SHOWN, DIMENSION),
                        Field.of("last_read", "Last read", TIME, SHOWN),
                        Field.of("written", "Written in those days", BOOL, DIMENSION),
                        Field.of("last_written", "Last written", TIME, SHOWN),
                        StorageCostViews.SIZE,
                        Field.ofTicks("cost", "Estimated storage a month", "ticks", SHOWN, SUMMED),
                        Field.of("why_unpriced", "Why unpriced", NAME)
                                .computedAs("CASE WHEN ticks IS NULL THEN gap END"),
                        Field.ofTicks("logical_cost", "If logical", "logical_ticks", SUMMED),
                        Field.of("days", "Days of jobs stored", COUNT),
                        Field.of("created", "Created", TIME));
    }
}
