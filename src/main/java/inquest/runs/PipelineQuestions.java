package inquest.runs;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.question.View;
import java.util.List;

/** Pipeline updates, and what their event logs tell. */
final class PipelineQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private PipelineQuestions() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
