package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.RunsView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.View;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.ui.control.Facts;
import inquest.ui.control.JsonFacts;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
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

/** All about one row of a cost view, with links for the columns that name something. */
public final class RecordPane extends VBox {
    private final Session session;
    private final Row row;
    private final List<Node> buttons = new ArrayList<>();

    /** A row that stands for a statement shows that statement under its cost. */
    public static Supplier<Node> read(Db db, Session session, View view, Row row) {
        Optional<Supplier<Node>> statement =
                row.text("statement_id").flatMap(id -> QueriesScreen.paneOf(db, session, id));
        return () -> new RecordPane(session, view, row, statement.map(Supplier::get));
    }

    private RecordPane(Session session, View view, Row row, Optional<Node> statement) {
        this.session = session;
        this.row = row;
        Facts facts = new Facts();
        view.columns().stream()
                .filter(field -> row.get(field.name()) != null
                        && !field.name().equals("tags")
                        && !field.name().equals(Field.CURRENCY))
                .filter(field -> statement.isEmpty()
                        || field.type().hasFraction()
                        || Set.of("sku", "basis", "why_unpriced", "runs").contains(field.name()))
                .forEach(field -> facts.add(
                        field.label(),
                        field.type() == Field.Type.TEXT
                                ? String.valueOf(row.get(field.name()))
                                : field.formatIn(row, session.zone())));
        getChildren().addAll(Widgets.label(Formats.upperFirst(view.noun()), Styles.TITLE_4), facts);
        statement.ifPresentOrElse(
                pane -> {
                    ((VBox) pane).setSpacing(12);
                    getChildren().addAll(new Separator(), pane);
                },
                () -> addLinks(view));
    }

    private void addLinks(View view) {
        row.text("run_id").or(() -> row.text("run")).ifPresent(run -> {
            String job = Filter.term("job_key", row.get("job_key"));
            link(
                    "Its run",
                    Place.ofView(RunsView.NAME_OF_VIEW)
                            .with(Place.FILTER, job + " " + Filter.term("run_id", run))
                            .with(Place.SELECT, "first"),
                    Period.ALL);
            link(
                    "Its statements",
                    Place.queries(Filter.term("run_id", run) + " " + Filter.term("job_id", row.get("job_id"))),
                    Period.ALL);
        });
        Period period = session.period().get();
        row.text("warehouse_id")
                .ifPresent(id -> link(
                        "This warehouse's statements",
                        Place.cost("shares")
                                .with(Place.FILTER, Filter.term("warehouse_id", id))
                                .with(Place.SORT, "-cost"),
                        period));
        row.text("user")
                .ifPresent(user -> link("This user's statements", Place.queries(Filter.term("user", user)), period));
        row.time("start_time")
                .filter(start -> view.name().equals("days"))
                .ifPresent(start -> link(
                        "What changed on this day?",
                        Place.of(Place.COST).with(Place.PANEL, Place.CHANGED),
                        Period.of(new TimeWindow(start, row.time("end_time").orElseThrow()))));
        row.text("job_id")
                .flatMap(job -> session.links().node(Platform.DATABRICKS, "job", job))
                .ifPresent(address -> buttons.add(Widgets.page(session, "Vendor's console", address)));
        if (!buttons.isEmpty()) {
            getChildren().add(1, Widgets.flow(buttons));
        }
        TableLinks.section(session, "Table", row.text("table").stream().toList())
                .ifPresent(getChildren()::add);
        row.text("tags").ifPresent(tags -> getChildren().add(Widgets.section("Tags", JsonFacts.of(tags))));
    }

    private void link(String title, Place place, Period period) {
        buttons.add(Widgets.button(title, Feather.ARROW_RIGHT, () -> session.open(place, period)));
    }
}
