package inquest.cost;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Trait.SUMMED;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.DURATION;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.View;
import java.util.stream.Stream;

/** Google's recommendations, with the bytes that each would save at the on-demand price. */
final class AdviceView {
    private static final String LISTED = StorageSql.stillListed(Topic.RECOMMENDATIONS);

    private AdviceView() {}

    static View of(Book book) {
        return View.named("advice", "recommendation", Topic.RECOMMENDATIONS)
                .from((window, zone) -> StorageSql.sql("recommendations", LISTED, Rates.of(book.prices())), "")
                .key("id")
                .sortedBy("place", "-saving")
                .caveats((db, question) -> Stream.concat(
                                StorageBasis.asOf(db, "Recommendations", Topic.RECOMMENDATIONS, LISTED, question.zone())
                                        .stream(),
                                Stream.of(
                                        "The saving is Google's forecast of bytes for a month, on demand at "
                                                + book.prices().inSentence()
                                                + " (US where there is no location). Two may save the same bytes.",
                                        "Google lists only those that you may see, and says nothing of the rest."))
                        .toList())
                .build(
                        Field.of("place", "#", COUNT, SHOWN),
                        Field.of("priority", "Priority", NAME, SHOWN, DIMENSION),
                        Field.of("table", "Table", NAME, SHOWN, DIMENSION)
                                .computedAs("CASE WHEN target LIKE '%.%.%' THEN fold_table(target) END"),
                        Field.ofTicks("saving", "Estimated saving", "saved_ticks", SHOWN, SUMMED),
                        Field.of("saved_bytes", "Bytes saved", BYTES, SHOWN, SUMMED),
                        Field.of("saved_slot_ms", "Slot time saved", DURATION, SHOWN, SUMMED),
                        Field.of("description", "Advice", TEXT, SHOWN),
                        Field.of("kind", "Kind", NAME, DIMENSION).computedAs("replace(subtype, '_', ' ')"),
                        Field.of("category", "Category", NAME, DIMENSION),
                        Field.of("state", "State", NAME, DIMENSION),
                        Field.of("target", "Target", NAME),
                        StorageCostViews.PROJECT,
                        StorageCostViews.LOCATION,
                        Field.of("recommender", "Recommender", NAME).computedAs("name"),
                        Field.of("updated", "Updated", TIME),
                        Field.of("overview", "Details", TEXT, BULKY),
                        Field.of("id", "Id", NAME));
    }
}
