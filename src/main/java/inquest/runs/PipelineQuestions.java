package inquest.runs;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** Pipeline updates, and what their event logs tell. */
final class PipelineQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of(
            question("updates", "Pipeline updates", UpdatesView.NAME_OF_VIEW),
            question("pipeline-errors", "Errors and their causes", EventLogViews.EVENTS)
                    .where("level:ERROR")
                    .showing("time,pipeline,flow,what"),
            question("flows", "Rows out and dropped", EventLogViews.FLOWS),
            question("expectations", "Expectations", EventLogViews.EXPECTATIONS),
            question("pipeline-events", "Event log", EventLogViews.EVENTS));

    private PipelineQuestions() {}

    static List<View> of(Book book) {
        return List.of(
                UpdatesView.of(book),
                EventLogViews.EVENT_VIEW,
                EventLogViews.FLOW_VIEW,
                EventLogViews.EXPECTATION_VIEW);
    }

    private static SavedQuestion question(String name, String title, String view) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.PIPELINES, view, Platform.DATABRICKS);
    }
}
