package inquest.cost;

import inquest.question.View;
import java.util.List;

final class MeteredViews {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private MeteredViews() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
