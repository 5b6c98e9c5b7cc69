package inquest.runs;

import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** Delivered logs and Spark's stages. */
final class LogQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of(
            ask("log-errors", "Errors in logs", LogsView.NAME_OF_VIEW)
                    .where("level:ERROR,FATAL")
                    .sortedBy("-near_time"),
            ask("root-causes", "Root causes", LogsView.NAME_OF_VIEW)
                    .where("root_cause:*")
                    .by("root_cause"),
            ask("log-records", "All stored records", LogsView.NAME_OF_VIEW),
            ask("spark-stages", "Spark stages", StagesView.NAME_OF_VIEW),
            ask("slowest-tasks", "Stages by longest task", StagesView.NAME_OF_VIEW)
                    .sortedBy("-max_ms"),
            ask("spilling-stages", "Stages that spilled", StagesView.NAME_OF_VIEW)
                    .where("spill_bytes>0")
                    .sortedBy("-spill_bytes"));

    private LogQuestions() {}

    static List<View> views() {
        return List.of(LogsView.VIEW, StagesView.VIEW);
    }

    private static SavedQuestion ask(String name, String title, String view) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.LOGS, view, Platform.DATABRICKS);
    }
}
