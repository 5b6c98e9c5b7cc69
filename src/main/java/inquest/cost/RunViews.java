package inquest.cost;

import inquest.question.View;
import java.util.List;

final class RunViews {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private RunViews() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
