package inquest.ui.queries;

import inquest.model.Row;
import inquest.queries.QueriesView;
import inquest.queries.StatementDetail;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.store.Db;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.explorer.Explorer;
import inquest.ui.explorer.Extras;
import inquest.ui.explorer.Preset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/** The Queries tab. */
public final class QueriesScreen {
    private QueriesScreen() {}

    public static Screen create(Session session) {
        return new Explorer(
                session,
                new Explorer.Kind(
                        Place.of(Place.QUERIES),
                        QueriesView.VIEW,
                        "status:failed -user:bot@* duration_ms>30s \"a phrase\"",
                        List.of(
                                Preset.of("What failed?", "status:failed"),
                                Preset.of("What is still running?", "status:running,queued"),
                                new Preset("What was slowest?", "", "", "-duration_ms"),
                                new Preset("What runs most often?", "", "fingerprint", ""),
                                Preset.of("What used this table?", "table:"),
                                Preset.of("Copies, loads, extracts", "type:COPY,LOAD,EXTRACT")),
                        (db, statement) -> pane(db, session, statement),
                        new Extras() {
                            @Override
                            public List<Lead> leads(Db db, Question question) {
                                return Lead.stillRunning(db, question).stream().toList();
                            }
                        }));
    }

    /** Reads a statement, and returns what builds its pane; empty if it is not stored. */
    public static Optional<Supplier<Node>> paneOf(Db db, Session session, String id) {
        return Pages.whole(db, QueriesView.VIEW, new Row(Map.of("id", id)))
                .map(statement -> pane(db, session, statement));
    }

    private static Supplier<Node> pane(Db db, Session session, Row statement) {
        StatementDetail detail = StatementDetail.read(db, statement);
        return () -> new StatementPane(session, detail);
    }
}
