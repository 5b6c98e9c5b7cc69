package inquest.cost;

import inquest.model.Platform;
import inquest.question.Question;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.List;

/** Says what the figures of the estimate rest on, and what they leave out. */
final class Basis {
    static final String DATABRICKS = "An estimate at list price. Contract discounts are not included, nor is the cloud"
            + " provider's bill for VMs, storage and network, which can nearly double the total.";

    private Basis() {}

    static List<String> of(Db db, Book book, Question question) {
        List<String> sentences = new ArrayList<>();
        if (book.has(Platform.DATABRICKS)) {
            sentences.add(DATABRICKS);
            if (!db.rows(Sql.of("FROM usage WHERE NOT EXISTS (FROM list_prices) LIMIT 1"))
                    .isEmpty()) {
                sentences.add("No list prices are stored. Fetch or import system.billing.list_prices.");
            }
        }
        if (book.has(Platform.BIGQUERY)) {
            sentences.add(bigQuery(book));
            long unplaced = db.number(Sql.compose(
                    "SELECT count(*) FROM statements WHERE location IS NULL AND rate = 'on-demand.us' AND {}",
                    Sql.within("start_time", question.window())));
            if (unplaced > 0) {
                sentences.add("Priced as US, for want of a location: " + Formats.count(unplaced, "job")
                        + " of this window. Import again with --location to change that.");
            }
        }
        return sentences;
    }

    static String bigQuery(Book book) {
        return "An estimate at " + book.prices().inSentence() + ", with no free tier. Slot time is an allocation at its"
                + " edition's rate: the invoice is for capacity, used or not.";
    }
}
