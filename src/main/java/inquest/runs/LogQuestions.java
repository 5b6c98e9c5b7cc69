package inquest.runs;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.question.View;
import java.util.List;

/** Delivered logs and Spark's stages. */
final class LogQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private LogQuestions() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
