package inquest.cost;

import static inquest.cost.SavedQuestion.Section.SAVINGS;
import static inquest.cost.SavedQuestion.Section.SPEND;
import static inquest.cost.SavedQuestion.Section.STORAGE;

import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** The views and saved questions about BigQuery's storage. They describe now, so no window hides their rows. */
final class StorageViews {
    static final List<SavedQuestion> QUESTIONS = List.of(
            question("project_cost_summary", "Projects: compute and storage", SPEND, "projects"),
            question("dataset_with_potential_savings", "Billing model by dataset", SAVINGS, "dataset_savings"),
            question("table_with_potential_savings", "Billing model by table", SAVINGS, "table_savings"),
            question("recommendations", "Google's recommendations", SAVINGS, "advice")
                    .where("state:active"),
            question("most_expensive_tables", "Dearest tables", STORAGE, "storage"),
            question("dataset_with_cost", "Dearest datasets", STORAGE, "storage")
                    .by("dataset"),
            question("read_heavy_tables", "Most read tables", STORAGE, "table_use")
                    .where("reads>0"),
            question("unused_tables", "Tables with no read seen", STORAGE, "table_use")
                    .where("reads:0")
                    .sortedBy("-logical_bytes"),
            question("write_only_tables", "Written, with no read seen", STORAGE, "table_use")
                    .where("reads:0 written:true -type:\"materialized view\",snapshot")
                    .sortedBy("-logical_bytes"),
            question("partitions_monitoring", "Partitions", STORAGE, "partitions"));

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
