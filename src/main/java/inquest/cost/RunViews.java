package inquest.cost;

import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** What Databricks' usage is traced back to: job runs, and the statements of SQL warehouses. */
final class RunViews {
    static final List<SavedQuestion> QUESTIONS = List.of(
            ask("dearest-runs", "Dearest runs", SavedQuestion.Section.JOBS, RunsView.NAME_OF_VIEW)
                    .sortedBy("-cost"),
            ask("running-now", "Runs still running", SavedQuestion.Section.JOBS, RunsView.NAME_OF_VIEW)
                    .where("status:running")
                    .sortedBy("-duration_ms"),
            ask("dearest-statements", "Dearest statements", SavedQuestion.Section.JOBS, SharesView.BY_STATEMENT),
            shares("warehouse-cost-by-user", "Warehouses by user", SavedQuestion.Section.SPEND)
                    .by("user,kind"),
            shares("warehouse-cost-by-fingerprint", "Warehouses by fingerprint", SavedQuestion.Section.JOBS)
                    .by("fingerprint,kind"),
            shares("warehouse-cost-by-model", "Warehouses by dbt model", SavedQuestion.Section.MODELS)
                    .by("model,kind"),
            shares("idle-warehouses", "Idle warehouse hours", SavedQuestion.Section.SAVINGS)
                    .where("kind:idle")
                    .by("warehouse")
                    .showing("cost,count"));

    private RunViews() {}

    static List<View> of(Book book) {
        return List.of(RunsView.of(book), SharesView.byHour(book), SharesView.byStatement(book));
    }

    private static SavedQuestion shares(String name, String title, SavedQuestion.Section section) {
        return ask(name, title, section, SharesView.BY_HOUR);
    }

    private static SavedQuestion ask(String name, String title, SavedQuestion.Section section, String view) {
        return SavedQuestion.of(name, title, section, view, Platform.DATABRICKS);
    }
}
