package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.CopyBurstsView;
import inquest.cost.RemoteModelViews;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.View;
import inquest.store.Db;
import inquest.ui.control.Facts;
import inquest.ui.control.Session;
import inquest.ui.control.TableLinks;
import inquest.ui.control.Widgets;
import inquest.ui.queries.QueriesScreen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Separator;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The details of a run that calls a remote model, and of a burst of copies. */
final class ModelPanes {
    private ModelPanes() {}

    /** Empty for the rows of any other view. */
    static Optional<Supplier<Node>> read(Db db, Session session, View view, Row row) {
        if (view.name().equals(CopyBurstsView.VIEW.name())) {
            return Optional.of(() -> burst(session, view, row));
        }
        return Optional.of(view.name())
                .filter(Set.of(RemoteModelViews.CALLS, RemoteModelViews.RUNS)::contains)
                .map(name -> run(db, session, view, row));
    }

    private static Supplier<Node> run(Db db, Session session, View view, Row row) {
        String id = row.text("statement_id").orElseThrow();
        Optional<Supplier<Node>> statement = QueriesScreen.paneOf(db, session, id);
        Optional<String> text = row.time("time").flatMap(time -> RemoteModelViews.textOf(db, id, time));
        boolean isTokens = view.name().equals(RemoteModelViews.RUNS);
        return () -> {
            List<Node> links = new ArrayList<>();
            text.ifPresent(sql -> links.add(Widgets.button(
                    "safe".equals(row.get("verdict")) ? "Check this SQL…" : "Check and rewrite…",
                    Feather.TOOL,
                    () -> CheckSqlDialog.open(session, sql))));
            links.add(Widgets.lead(
                    session,
                    new Lead(
                            isTokens ? "Chart only this table" : "This table's tokens against rows",
                            RemoteModelViews.RUNS,
                            Filter.term("table", row.get("table")),
                            "",
                            Optional.empty())));
            Facts facts = new Facts().addFields(view, row, session.zone(), "function", "verdict");
            if (isTokens) {
                facts.addFields(
                        view,
                        row,
                        session.zone(),
                        "model",
                        "tokens",
                        "tokens_per_row",
                        "cost",
                        "why_unpriced",
                        "match",
                        "background",
                        "billed_cost");
            } else {
                facts.addFields(view, row, session.zone(), "reason");
            }
            VBox pane =
                    new VBox(12, Widgets.label("Run with a remote call", Styles.TITLE_4), Widgets.flow(links), facts);
            statement.map(Supplier::get).ifPresent(job -> {
                ((VBox) job).setSpacing(12);
                pane.getChildren().addAll(new Separator(), job);
            });
            return pane;
        };
    }

    private static Node burst(Session session, View view, Row row) {
        String table = row.text("table").orElseThrow();
        Facts facts = new Facts()
                .addFields(
                        view,
                        row,
                        session.zone(),
                        "time",
                        "copies",
                        "in_turn",
                        "median_ms",
                        "duration_ms",
                        "lost_ms",
                        "build_ms",
                        "model",
                        "user");
        TimeWindow span = new TimeWindow(
                row.time("time").orElseThrow(),
                row.time("end_time").orElseThrow().plusSeconds(1));
        VBox pane = new VBox(
                12,
                Widgets.label("Burst of copies", Styles.TITLE_4),
                Widgets.lead(session, CopyBurstsView.jobs(table, Optional.of(span))),
                facts,
                Widgets.paragraph(CopyBurstsView.ADVICE, Styles.TEXT_MUTED));
        TableLinks.section(session, "Table", List.of(table)).ifPresent(pane.getChildren()::add);
        return pane;
    }
}
