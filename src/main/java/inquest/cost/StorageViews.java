package inquest.cost;

import static inquest.cost.SavedQuestion.Section.SAVINGS;
import static inquest.cost.SavedQuestion.Section.SPEND;
import static inquest.cost.SavedQuestion.Section.STORAGE;

import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** The views and saved questions about BigQuery's storage. They describe now, so no window hides their rows. */
final class StorageViews {
    private static final String UNREAD = "table,use,last_written,logical_bytes,cost";

    static final List<SavedQuestion> QUESTIONS = List.of(
            question("project-summary", "Compute beside storage", SPEND, "projects"),
            question("dataset-billing-model", "Billing model by dataset", SAVINGS, "dataset-savings"),
            question("table-billing-model", "Billing model by table", SAVINGS, "table-savings"),
            question("recommendations", "Google's recommendations", SAVINGS, "advice")
                    .where("state:active"),
            question("dearest-tables", "Dearest tables", STORAGE, "storage"),
            question("dearest-datasets", "Dearest datasets", STORAGE, "storage").by("dataset"),
            question("most-read-tables", "Most read tables", STORAGE, "table-use")
                    .where("reads>0")
                    .showing("table,reads,last_read,last_written,logical_bytes,cost"),
            question("unused-tables", "Tables with no read seen", STORAGE, "table-use")
                    .where("reads:0")
                    .sortedBy("-logical_bytes")
                    .showing(UNREAD),
            question("write-only-tables", "Written, with no read seen", STORAGE, "table-use")
                    .where("reads:0 written:true -type:\"materialized view\",snapshot")
                    .sortedBy("-logical_bytes")
                    .showing(UNREAD),
            question("partitioned-tables", "Partitions", STORAGE, "partitions"));

    private StorageViews() {}

    static List<View> of(Book book) {
        return List.of(
                StorageCostViews.tables(book),
                StorageCostViews.tableSavings(book),
                StorageCostViews.datasetSavings(book),
                StorageCostViews.projects(book),
                TableUseView.of(book),
                PartitionsView.VIEW,
                AdviceView.of(book));
    }

    private static SavedQuestion question(String name, String title, SavedQuestion.Section section, String view) {
        return SavedQuestion.of(name, title, section, view, Platform.BIGQUERY);
    }
}
