package inquest.runs;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.question.View;
import java.util.List;
import java.util.stream.Stream;

/** Every view and saved question of the Runs tab. Each of its views has a question. */
public final class RunQuestions {
    public static final List<SavedQuestion> ALL = Stream.of(
                    JobQuestions.QUESTIONS,
                    PipelineQuestions.QUESTIONS,
                    ClusterQuestions.QUESTIONS,
                    LogQuestions.QUESTIONS)
            .flatMap(List::stream)
            .toList();

    private RunQuestions() {}

    public static boolean hasView(String name) {
        return ALL.stream().anyMatch(question -> question.view().equals(name));
    }

    static List<View> views(Book book) {
        return Stream.of(
                        JobQuestions.views(),
                        PipelineQuestions.of(book),
                        ClusterQuestions.views(),
                        LogQuestions.views())
                .flatMap(List::stream)
                .toList();
    }
}
