package inquest.cost;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.question.Question;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Says what the figures of the estimate rest on, and what they leave out. */
public final class Basis {
    public static final String DATABRICKS =
            "An estimate at list price. Contract discounts are not included, nor is the cloud"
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
            long dateOnly = db.number(Sql.compose(
                    "SELECT count(*) FROM usage WHERE end_time IS NULL AND time = date_trunc('day', time) AND {}",
                    Sql.within("time", question.window())));
            if (dateOnly > 0) {
                sentences.add("Only a UTC date is known of " + Formats.count(dateOnly, "record")
                        + ", which all fall at its midnight. Hours, and days in another zone, are not true of them.");
            }
        }
        if (book.has(Platform.BIGQUERY)) {
            sentences.addAll(ofJobs(db, book, question));
        }
        return sentences;
    }

    /** The caveats of a view of priced jobs, which end with its own. */
    static BiFunction<Db, Question, List<String>> ofJobs(Book book, String own) {
        return (db, question) -> Stream.concat(ofJobs(db, book, question).stream(), Stream.of(own))
                .toList();
    }

    private static List<String> ofJobs(Db db, Book book, Question question) {
        Row doubtful = db.rows(Sql.compose("""
                SELECT count(*) FILTER (location IS NULL AND rate = 'on-demand.us') AS unplaced,
                    count(*) FILTER (is_only_logged(rank)) AS logged
                FROM statements WHERE rate <> 'repeated' AND {}""", Sql.within("start_time", question.window())))
                .get(0);
        long unplaced = doubtful.number("unplaced").orElseThrow();
        long logged = doubtful.number("logged").orElseThrow();
        List<String> sentences = new ArrayList<>(List.of(bigQuery(book)));
        if (unplaced > 0) {
            sentences.add("Priced as US, for want of a location: " + Formats.count(unplaced, "job")
                    + " of this window. Import again with --location to change that.");
        }
        if (logged > 0) {
            sentences.add("Known only from the audit log, which has no entry for some jobs: "
                    + Formats.count(logged, "job") + " of this window.");
        }
        return sentences;
    }

    static String bigQuery(Book book) {
        return "An estimate at " + book.prices().inSentence() + ", with no free tier. Slot time is an allocation at its"
                + " edition's rate: the invoice is for capacity, used or not.";
    }
}
