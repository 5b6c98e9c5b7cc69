package inquest.runs;

import inquest.audit.AuditView;
import inquest.cost.Book;
import inquest.cost.CostQuestions;
import inquest.cost.SavedQuestion;
import inquest.queries.QueriesView;
import inquest.question.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every view and saved question, by name. */
public final class Questions {
    public static final List<SavedQuestion> ALL =
            Stream.concat(RunQuestions.ALL.stream(), CostQuestions.ALL.stream()).toList();

    private Questions() {}

    /** Built as they are reached, so that finding an early one does not wait for the rest. */
    public static Stream<View> views(Book book) {
        return Stream.<Supplier<List<View>>>of(
                        () -> List.of(QueriesView.VIEW, AuditView.VIEW),
                        () -> RunQuestions.views(book),
                        () -> CostQuestions.views(book))
                .flatMap(views -> views.get().stream());
    }

    public static Optional<View> view(Book book, String name) {
        return views(book).filter(view -> view.name().equals(name)).findFirst();
    }

    public static Optional<SavedQuestion> named(String name) {
        return ALL.stream().filter(question -> question.name().equals(name)).findFirst();
    }
}
