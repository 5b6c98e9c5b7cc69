package inquest.runs;

import inquest.cost.Book;
import inquest.cost.RunsView;
import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** Job runs and their tasks. */
final class JobQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of(SavedQuestion.of(
            "job-runs", "Job runs", SavedQuestion.Section.RUNS, RunsView.NAME_OF_VIEW, Platform.DATABRICKS));

    private JobQuestions() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
