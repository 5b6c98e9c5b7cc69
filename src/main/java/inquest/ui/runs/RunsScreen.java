package inquest.ui.runs;

import inquest.cost.RunsView;
import inquest.model.Row;
import inquest.question.View;
import inquest.runs.LogsView;
import inquest.runs.RunQuestions;
import inquest.runs.StagesView;
import inquest.store.Db;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import inquest.ui.cost.CostExtras;
import inquest.ui.cost.RecordPane;
import inquest.ui.logs.LogViewer;
import inquest.ui.logs.StagePane;
import inquest.ui.logs.StoredRecordPane;
import inquest.ui.saved.QuestionsScreen;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The Runs tab. */
public final class RunsScreen {
    private RunsScreen() {}

    public static Screen create(Session session) {
        return new QuestionsScreen(
                session,
                new QuestionsScreen.Kind(
                        Place.RUNS,
                        RunQuestions.ALL,
                        List.of(LogViewer.action(session)),
                        (db, view, row) -> detail(db, session, view, row),
                        book -> new RunsExtras(new CostExtras(session, book)),
                        () -> Widgets.emptyState(
                                "BigQuery has no job runs or clusters",
                                List.of("Its jobs, with their errors and stages, are in Queries."),
                                Widgets.button(
                                        "Show what failed",
                                        Feather.LIST,
                                        () -> session.open(Place.queries("status:failed"))))));
    }

    /** Reads all about a row of any view of this tab or of Cost, and returns what builds its pane. */
    public static Supplier<Node> detail(Db db, Session session, View view, Row row) {
        return switch (view.name()) {
            case RunsView.NAME_OF_VIEW -> RunPane.read(db, session, view, row);
            case "tasks" -> TaskPane.read(db, session, row);
            case LogsView.NAME_OF_VIEW -> StoredRecordPane.read(session, row);
            case StagesView.NAME_OF_VIEW -> StagePane.read(db, session, row);
            default ->
                PipelinePanes.read(db, session, view, row).orElseGet(() -> RecordPane.read(db, session, view, row));
        };
    }
}
