package inquest.cost;

import inquest.question.View;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every view and saved question of the Cost tab. */
public final class CostQuestions {
    public static final List<SavedQuestion> ALL = Stream.of(
                    SpendViews.QUESTIONS,
                    JobViews.QUESTIONS,
                    CopyBurstsView.QUESTIONS,
                    RemoteModelViews.QUESTIONS,
                    RunViews.QUESTIONS,
                    MeteredViews.QUESTIONS,
                    StorageViews.QUESTIONS)
            .flatMap(List::stream)
            .sorted(Comparator.comparing(SavedQuestion::section))
            .toList();

    private CostQuestions() {}

    public static List<View> views(Book book) {
        return Stream.of(
                        List.of(CostView.of(book)),
                        SpendViews.of(book),
                        JobViews.of(book),
                        List.of(CopyBurstsView.VIEW),
                        RemoteModelViews.of(book),
                        RunViews.of(book),
                        MeteredViews.of(book),
                        StorageViews.of(book))
                .flatMap(List::stream)
                .toList();
    }

    public static Optional<View> view(Book book, String name) {
        return views(book).stream().filter(view -> view.name().equals(name)).findFirst();
    }

    public static Optional<SavedQuestion> named(String name) {
        return ALL.stream().filter(question -> question.name().equals(name)).findFirst();
    }
}
