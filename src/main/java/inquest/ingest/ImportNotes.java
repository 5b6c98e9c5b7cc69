package inquest.ingest;

import inquest.model.Platform;
import inquest.model.Topic;
import inquest.source.Feed;
import inquest.source.bigquery.AuditLog;
import inquest.source.bigquery.BillingExport;
import inquest.source.bigquery.JobResources;
import inquest.source.bigquery.JobsTimeline;
import inquest.source.bigquery.JobsView;
import inquest.source.bigquery.StorageFeeds;
import inquest.source.bigquery.TokenCounts;
import inquest.store.Loader;
import inquest.text.Formats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the user might not expect of an imported file.
 *
 * @param columns the feed's columns that the file has
 * @param leftOut the rows that the mapping did not keep
 * @param location the one that the user chose
 */
record ImportNotes(Feed feed, List<String> columns, Loader.Loaded loaded, long leftOut, Optional<String> location) {
    /** What {@code bq query} prints when it is not told how many. */
    private static final int BQ_DEFAULT_ROWS = 100;

    private static final Set<Topic> PRICED_BY_LOCATION = Set.of(Topic.QUERIES, Topic.STORAGE);

    /** Whether the feed's rows are in one BigQuery location, which a file may leave out. */
    static boolean takesLocation(Feed feed) {
        return isBigQuery(feed)
                && feed.columns().stream().anyMatch(column -> column.name().equals("location"));
    }

    /** Whether the mapping drops rows that the user should hear of. */
    static boolean dropsRows(Feed feed) {
        return feed.equals(BillingExport.FEED) || feed.equals(JobsTimeline.SECONDS);
    }

    /** Whether its rows are priced as US only for want of a location. */
    boolean lacksLocation() {
        return namesNoLocation() && location.isEmpty();
    }

    List<String> sentences() {
        List<String> notes = new ArrayList<>();
        if (loaded.unnamed() > 0) {
            notes.add(Formats.count(loaded.unnamed(), "row") + " had no " + feed.key()
                    + ", and will count twice if another file has them with other columns.");
        }
        if (loaded.timeless() > 0 && !StorageFeeds.IMPORTABLE.contains(feed)) {
            notes.add(Formats.count(loaded.timeless(), "row") + " had no " + feed.time()
                    + (feed.covers().contains(Topic.PRICES)
                            ? ", and no usage is priced by them."
                            : ", and no time window shows them."));
        }
        if (isBigQuery(feed)
                && !feed.equals(JobResources.FEED)
                && !feed.equals(AuditLog.FEED)
                && !feed.equals(TokenCounts.FEED)
                && loaded.rows() + leftOut == BQ_DEFAULT_ROWS) {
            notes.add("bq query stops at 100 rows unless it is given --max_rows.");
        }
        if (feed.equals(TokenCounts.FEED) && loaded.rows() == 0) {
            notes.add("It holds no counts. Ask for the series unaligned, or with ALIGN_SUM.");
        }
        if (feed.equals(JobsView.FEED)) {
            onJobs(notes);
        } else if (feed.equals(BillingExport.FEED)) {
            onBilling(notes);
        } else if (feed.equals(JobsTimeline.SECONDS)) {
            onTimeline(notes);
        }
        if (namesNoLocation()) {
            notes.add(location.map(chosen -> "Priced as " + chosen + ".")
                    .orElse("Priced as US, since it names no location; --location chooses another."));
        }
        return notes;
    }

    private void onJobs(List<String> notes) {
        if (JobsView.hidesFailures(columns)) {
            notes.add("It has no error_result, and failed jobs are DONE too, so their status is unknown.");
        }
        if (lacks("reservation_id") && lacks("edition") && !lacks("total_bytes_billed")) {
            notes.add("It has no reservation_id, so all its jobs are priced on demand.");
        }
        if (lacks("statement_type") && lacks("parent_job_id") && !lacks("total_bytes_billed")) {
            notes.add("It has no statement_type, so the cost of any script counts twice.");
        }
    }

    private void onBilling(List<String> notes) {
        if (leftOut > 0) {
            notes.add("Left out: " + Formats.count(leftOut, "row") + " of services other than BigQuery and Vertex AI.");
        }
        if (lacks("cost")) {
            notes.add("It has no cost, so its amounts are unknown.");
        } else if (lacks("credits")) {
            notes.add("It has no credits, so none are taken off.");
        }
        if (lacks("currency")) {
            notes.add("It has no currency, so its amounts are shown as dollars.");
        }
        if (lacks("export_time")) {
            notes.add("It has no export_time, so its rows count twice if a fetch or a fuller file has them too.");
        }
    }

    private void onTimeline(List<String> notes) {
        if (leftOut > 0) {
            notes.add("Left out: " + Formats.count(leftOut, "row") + " of scripts, which repeat their statements.");
        }
        if (lacks("statement_type") && lacks("parent_job_id")) {
            notes.add("It has no statement_type, so the slots of any script count twice.");
        }
    }

    private boolean namesNoLocation() {
        return takesLocation(feed)
                && lacks("location")
                && loaded.rows() > 0
                && !(feed.equals(JobsView.FEED) && lacks("total_bytes_billed"))
                && !Collections.disjoint(feed.covers(), PRICED_BY_LOCATION);
    }

    private boolean lacks(String column) {
        return !columns.contains(column);
    }

    private static boolean isBigQuery(Feed feed) {
        return feed.id().startsWith(Platform.BIGQUERY.id() + ".");
    }
}
