package inquest.ui.explorer;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.text.Formats;
import inquest.ui.control.Facts;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one group, and the ways into it. */
final class GroupPane extends VBox {
    GroupPane(Session session, ExplorerModel model, Question question, Row group, List<Lead> leads) {
        Place inside = model.inside(question, group);
        Facts facts = new Facts();
        question.columns().stream()
                .filter(column -> group.get(column.name()) != null
                        && !column.equals(Question.COUNT)
                        && !column.name().equals(Field.CURRENCY))
                .forEach(column -> facts.add(
                        (column.is(Field.Trait.SUMMED) ? "Σ " : "") + column.label(),
                        column.formatIn(group, session.zone())));
        String rows =
                Formats.count(group.number("count").orElse(0L), model.view().noun());
        getChildren()
                .addAll(
                        Widgets.label("Group of " + rows, Styles.TITLE_4),
                        Widgets.button("List them", Feather.LIST, () -> session.open(inside)));
        leads.forEach(lead -> getChildren().add(Widgets.lead(session, lead)));
        List<Hyperlink> further = model.view().with(Field.Trait.DIMENSION).stream()
                .filter(field -> !question.dimensions().contains(field))
                .map(field -> Widgets.link(
                        field.label(),
                        () -> session.open(
                                inside.with(Place.GROUP, field.name()).with(Place.SORT, ""))))
                .toList();
        FlowPane choices = Widgets.flow(further);
        choices.setHgap(14);
        getChildren().add(facts);
        if (!further.isEmpty()) {
            getChildren().add(Widgets.section("Break it down by", choices));
        }
    }
}
