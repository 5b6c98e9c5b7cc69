package inquest.runs;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.question.View;
import java.util.List;

/** What happened to clusters, and how busy their nodes were. */
final class ClusterQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private ClusterQuestions() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
