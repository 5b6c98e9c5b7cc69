package inquest.ui.cost;

import inquest.cost.Book;
import inquest.cost.CostQuestions;
import inquest.cost.SavedQuestion;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.Widgets;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;

/** The saved questions that a source's platforms can answer, under their headings. */
final class QuestionList extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final Consumer<SavedQuestion> ask;
    private final Map<SavedQuestion, Hyperlink> links = new LinkedHashMap<>();

    QuestionList(Consumer<SavedQuestion> ask) {
        super(12);
        this.ask = ask;
        setId("cost-questions");
    }

    void list(Book book) {
        links.clear();
        Map<SavedQuestion.Section, VBox> sections = new EnumMap<>(SavedQuestion.Section.class);
        for (SavedQuestion question : CostQuestions.ALL) {
            if (book.platforms().isEmpty() || question.platforms().stream().anyMatch(book::has)) {
                Hyperlink link = Widgets.link(question.title(), () -> ask.accept(question));
                link.getStyleClass().add("question");
                links.put(question, link);
                sections.computeIfAbsent(
                                question.section(),
                                section -> new VBox(1, Widgets.label(section.title(), "section-title")))
                        .getChildren()
                        .add(link);
            }
        }
        getChildren().setAll(sections.values());
    }

    SavedQuestion first() {
        return links.keySet().iterator().next();
    }

    void mark(Place place) {
        links.forEach((question, link) -> link.pseudoClassStateChanged(
                CHOSEN, askedAt(place).filter(question::equals).isPresent()));
    }

    /** A place still asks its saved question while that is only sorted or narrowed. */
    static Optional<SavedQuestion> askedAt(Place place) {
        return CostQuestions.named(place.get(Place.QUESTION))
                .filter(question -> question.by().equals(place.get(Place.GROUP))
                        && place.get(Place.FILTER).contains(question.filter()));
    }

    List<Action> actions() {
        return links.keySet().stream()
                .map(question ->
                        Action.of(question.section().title() + ": " + question.title(), () -> ask.accept(question)))
                .toList();
    }
}
