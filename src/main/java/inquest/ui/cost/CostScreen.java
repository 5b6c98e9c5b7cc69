package inquest.ui.cost;

import inquest.cost.CostQuestions;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.runs.RunsScreen;
import inquest.ui.saved.QuestionsScreen;
import java.util.List;
import javafx.scene.control.Label;

/** The Cost tab. */
public final class CostScreen {
    private CostScreen() {}

    public static Screen create(Session session) {
        return new QuestionsScreen(
                session,
                new QuestionsScreen.Kind(
                        Place.COST,
                        CostQuestions.ALL,
                        List.of(
                                Action.of("Prices and budget…", () -> PricesDialog.open(session)),
                                Action.of("Check SQL…", () -> CheckSqlDialog.open(session, ""))),
                        (db, view, row) -> ModelPanes.read(db, session, view, row)
                                .orElseGet(() -> RunsScreen.detail(db, session, view, row)),
                        book -> new CostExtras(session, book),
                        Label::new));
    }
}
