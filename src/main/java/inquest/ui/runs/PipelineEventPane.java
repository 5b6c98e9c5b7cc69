package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.View;
import inquest.runs.EventLogViews;
import inquest.runs.UpdateDetail;
import inquest.runs.UpdatesView;
import inquest.store.Db;
import inquest.text.StackTraces;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.JsonFacts;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one event of a pipeline, or about one flow or expectation with the events that it is summed from. */
final class PipelineEventPane {

    private PipelineEventPane() {}

    static Supplier<Node> ofEvent(Session session, Row event) {
        return () -> {
            VBox pane = headed(session, event.text("type").orElse("Event"), event);
            if (event.get("cause") != null) {
                pane.getChildren().add(causeOf(session, event));
            }
            pane.getChildren().add(factsOf(session, EventLogViews.EVENT_VIEW, event));
            event.text("trace")
                    .ifPresent(trace -> pane.getChildren().add(ClusterSection.output(session, "Stack trace", trace)));
            event.text("details")
                    .ifPresent(details -> pane.getChildren().add(Widgets.section("Details", JsonFacts.of(details))));
            return pane;
        };
    }

    static Supplier<Node> ofSum(Db db, Session session, View view, Row summed) {
        Question counts = UpdateDetail.countsOf(summed);
        boolean isFlow = view.name().equals(EventLogViews.FLOWS);
        List<Row> events = isFlow
                ? Pages.read(db, counts, List.of(), 0, UpdateDetail.MOST_ROWS)
                : UpdateDetail.testsOf(db, summed);
        return () -> {
            VBox pane =
                    headed(session, summed.text(isFlow ? "flow" : "expectation").orElse(view.noun()), summed);
            summed.text("cause").ifPresent(cause -> pane.getChildren().add(new ErrorBox(session.desk(), cause)));
            String[] columns = isFlow
                    ? new String[] {"time", "state", "rows_out", "dropped"}
                    : new String[] {"time", "passed", "failed"};
            pane.getChildren()
                    .addAll(
                            factsOf(session, view, summed),
                            Widgets.section(
                                    events.size() < UpdateDetail.MOST_ROWS ? "Event by event" : "The latest events",
                                    new SmallTable(session, view, events, event -> open(session, event), columns),
                                    Widgets.link(
                                            "All events of this flow and update",
                                            () -> session.open(
                                                    Place.ofView(EventLogViews.EVENTS)
                                                            .with(
                                                                    Place.FILTER,
                                                                    counts.filter()
                                                                            .text())
                                                            .with(
                                                                    Place.COLUMNS,
                                                                    "time,state,rows_out,dropped,expectations"),
                                                    Period.ALL))));
            return pane;
        };
    }

    /** The first exception, and the deepest where that says something else. */
    static VBox causeOf(Session session, Row event) {
        String cause = event.text("what").orElse("The event gives no reason.");
        VBox box = new VBox(4, new ErrorBox(session.desk(), cause));
        event.text("trace")
                .flatMap(StackTraces::rootCause)
                .filter(root -> !cause.contains(root)
                        && !root.contains(cause.lines().findFirst().orElse("")))
                .ifPresent(root -> box.getChildren().add(Widgets.paragraph("Root cause: " + root)));
        return box;
    }

    static void open(Session session, Row event) {
        session.openRow(
                Place.ofView(EventLogViews.EVENTS).with(Place.FILTER, Filter.term("id", event.get("id"))),
                event.time("time"));
    }

    private static VBox headed(Session session, String title, Row row) {
        VBox pane = new VBox(Widgets.label(title, Styles.TITLE_4));
        if (row.get("update_id") != null) {
            Place update = Place.ofView(UpdatesView.NAME_OF_VIEW).with(Place.FILTER, UpdateDetail.filterOf(row));
            pane.getChildren()
                    .add(Widgets.button(
                            "Its update", Feather.ARROW_RIGHT, () -> session.openRow(update, row.time("time"))));
        }
        return pane;
    }

    private static Facts factsOf(Session session, View view, Row row) {
        return new Facts()
                .addFields(
                        view,
                        row,
                        session.zone(),
                        view.columns().stream()
                                .filter(field -> !field.is(Field.Trait.BULKY))
                                .map(Field::name)
                                .filter(name -> !name.matches("what|cause"))
                                .toArray(String[]::new));
    }
}
