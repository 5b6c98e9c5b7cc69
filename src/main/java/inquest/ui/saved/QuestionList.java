package inquest.ui.saved;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.Widgets;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;

/** The saved questions that a source's platforms can answer, under their headings. */
final class QuestionList extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final List<SavedQuestion> questions;
    private final Consumer<SavedQuestion> ask;
    private final Map<SavedQuestion, Hyperlink> links = new LinkedHashMap<>();

    QuestionList(List<SavedQuestion> questions, Consumer<SavedQuestion> ask) {
        super(12);
        this.questions = questions;
        this.ask = ask;
    }

    void list(Book book) {
        links.clear();
        Map<SavedQuestion.Section, VBox> sections = new EnumMap<>(SavedQuestion.Section.class);
        for (SavedQuestion question : questions) {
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
                CHOSEN, QuestionsScreen.askedAt(place).filter(question::equals).isPresent()));
    }

    boolean isEmpty() {
        return links.isEmpty();
    }

    List<Action> actions() {
        return links.keySet().stream()
                .map(question ->
                        Action.of(question.section().title() + ": " + question.title(), () -> ask.accept(question)))
                .toList();
    }
}
