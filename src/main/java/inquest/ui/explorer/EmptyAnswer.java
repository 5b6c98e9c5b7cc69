package inquest.ui.explorer;

import inquest.question.Completeness;
import inquest.text.Formats;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Says which kind of empty an answer is: no match, not fetched, denied or not delivered yet. */
final class EmptyAnswer {
    private EmptyAnswer() {}

    static Node of(Session session, ExplorerModel model, ExplorerModel.Context context) {
        String noun = model.view().noun();
        long stored = context.overview().inWindow();
        boolean hasWindow = !model.view().topic().isSnapshot();
        String title = !hasWindow
                ? (stored > 0 ? "No match among " + Formats.count(stored, noun) : "No " + noun + "s are stored")
                : stored > 0
                        ? "No match among the " + Formats.count(stored, noun) + " of this window"
                        : context.completeness().level() == Completeness.Level.COMPLETE
                                ? "No " + noun + "s seen in this window"
                                : "No " + noun + "s are stored for this window";
        List<Node> steps = new ArrayList<>();
        if (stored > 0) {
            steps.add(Widgets.button(
                    "Clear the filter",
                    Feather.X,
                    () -> session.open(model.place().with(Place.FILTER, ""))));
        }
        if (hasWindow && !session.period().get().equals(Period.ALL)) {
            steps.add(Widgets.button("Look in all stored time", Feather.CLOCK, () -> session.choose(Period.ALL)));
        }
        steps.add(Widgets.button("What is stored?", Feather.DATABASE, () -> session.open(Place.of(Place.COVERAGE))));
        return Widgets.emptyState(
                title, context.completeness().details().stream().limit(3).toList(), Widgets.flow(steps));
    }
}
