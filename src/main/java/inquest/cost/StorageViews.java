package inquest.cost;

import inquest.question.View;
import java.util.List;

final class StorageViews {
    static final List<SavedQuestion> QUESTIONS = List.of();

    private StorageViews() {}

    static List<View> of(Book book) {
        return List.of();
    }
}
