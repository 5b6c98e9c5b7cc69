package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.cost.CostView;
import inquest.ingest.Lookup;
import inquest.model.Row;
import inquest.question.Filter;
import inquest.question.View;
import inquest.runs.EventLogViews;
import inquest.runs.UpdateDetail;
import inquest.runs.UpdatesView;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.text.Formats;
import inquest.ui.control.AskButton;
import inquest.ui.control.Facts;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one pipeline update: why it failed, and what each flow and expectation counted. */
final class UpdatePane extends VBox {
    private final Session session;
    private final Row update;

    static Supplier<Node> read(Db db, Session session, View view, Row update) {
        UpdateDetail detail = UpdateDetail.of(db, update);
        Optional<Supplier<Node>> cluster = update.text("cluster_id")
                .filter(id -> update.text("status").equals(Optional.of("failed")))
                .map(id -> ClusterSection.read(db, session, id, UpdateDetail.spanOf(update)));
        return () -> new UpdatePane(session, view, update, detail, cluster.map(Supplier::get));
    }

    private UpdatePane(Session session, View view, Row update, UpdateDetail detail, Optional<Node> cluster) {
        this.session = session;
        this.update = update;
        getChildren()
                .addAll(
                        Widgets.statusHeading(
                                update.text("status").orElse("status unknown"),
                                new Label(update.text("pipeline").orElse(""))),
                        Widgets.flow(buttons()));
        detail.errors().forEach(error -> getChildren().add(errorOf(error)));
        if (detail.events() == 0) {
            getChildren().add(eventLog(detail));
        }
        getChildren().add(facts(view));
        counts("Flows", EventLogViews.FLOW_VIEW, detail.flows(), "flow", "status", "rows_out", "dropped");
        counts(
                        "Expectations",
                        EventLogViews.EXPECTATION_VIEW,
                        detail.expectations(),
                        "expectation",
                        "flow",
                        "passed",
                        "failed")
                .ifPresent(section -> section.getChildren()
                        .add(Widgets.paragraph(
                                "Failed rows include those that were only warned about, and kept.",
                                Styles.TEXT_MUTED)));
        if (detail.events() > 0) {
            getChildren().add(eventLog(detail));
        }
        cluster.ifPresent(getChildren()::add);
        getChildren()
                .add(Widgets.section(
                        "Ids",
                        new Facts()
                                .addFields(
                                        view,
                                        update,
                                        session.zone(),
                                        "pipeline_id",
                                        "update_id",
                                        "request_id",
                                        "task_run_id")));
    }

    private List<Node> buttons() {
        List<Node> buttons = new ArrayList<>();
        buttons.add(Widgets.button(
                "All its updates",
                Feather.LIST,
                () -> session.open(Place.ofView(UpdatesView.NAME_OF_VIEW)
                        .with(Place.FILTER, Filter.term("pipeline_id", update.get("pipeline_id"))))));
        if (update.get("dbus") != null) {
            buttons.add(Widgets.button("Its usage", Feather.ARROW_RIGHT, () -> open(CostView.NAME_OF_VIEW)));
        }
        update.text("job_id")
                .ifPresent(job -> buttons.add(Widgets.button(
                        "Its job",
                        Feather.ARROW_RIGHT,
                        () -> session.open(Place.ofView("runs").with(Place.FILTER, Filter.term("job_id", job))))));
        update.text("cluster_id")
                .ifPresent(id -> buttons.add(Widgets.button(
                        "Its cluster", Feather.SERVER, () -> ClusterPane.open(session, id, update.time("time")))));
        update.text("pipeline_id")
                .flatMap(id ->
                        session.links().update(id, update.text("update_id").orElseThrow()))
                .ifPresent(address -> buttons.add(Widgets.page(session, "Vendor's console", address)));
        return buttons;
    }

    private Node errorOf(Row error) {
        VBox box = PipelineEventPane.causeOf(session, error);
        box.getChildren()
                .add(Widgets.link(
                        error.text("flow")
                                .map(flow -> "In the flow " + flow + ": open the event")
                                .orElse("Open the event"),
                        () -> PipelineEventPane.open(session, error)));
        return box;
    }

    private Facts facts(View view) {
        Facts facts = new Facts().addFields(view, update, session.zone(), "start_time", "end_time");
        update.number("duration_ms")
                .ifPresent(millis -> facts.add(
                        "Duration",
                        Formats.duration(millis)
                                + (update.get("result") == null ? " so far" : "")
                                + update.number("usual_ms")
                                        .map(usual -> ", usually " + Formats.duration(usual))
                                        .orElse("")));
        facts.add(
                "Estimated cost",
                update.text("why_unpriced")
                        .map(why -> "unknown: " + why)
                        .orElseGet(() -> view.field("cost").formatIn(update, session.zone())));
        return facts.addFields(view, update, session.zone(), "update_type", "trigger_type", "user");
    }

    private Optional<VBox> counts(String title, View view, List<Row> rows, String... columns) {
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        Consumer<Row> open = row -> session.open(
                Place.ofView(view.name())
                        .with(
                                Place.FILTER,
                                UpdateDetail.filterOf(row) + " " + Filter.term("flow", row.get("flow"))
                                        + (view.has("expectation")
                                                ? " " + Filter.term("expectation", row.get("expectation"))
                                                : ""))
                        .with(Place.SELECT, "first"),
                period());
        VBox section = Widgets.section(
                title,
                new SmallTable(
                        session, view, rows.subList(0, Math.min(rows.size(), UpdateDetail.MOST_ROWS)), open, columns));
        if (rows.size() > UpdateDetail.MOST_ROWS) {
            section.getChildren().add(Widgets.link("Show all", () -> open(view.name())));
        }
        getChildren().add(section);
        return Optional.of(section);
    }

    private Node eventLog(UpdateDetail detail) {
        VBox section = Widgets.section("Event log");
        if (detail.events() > 0) {
            section.getChildren()
                    .add(Widgets.link(Formats.count(detail.events(), "event"), () -> open(EventLogViews.EVENTS)));
        } else {
            section.getChildren().add(Widgets.paragraph(whyNone(detail.asked())));
        }
        detail.asked()
                .ifPresent(entry -> section.getChildren()
                        .add(Widgets.paragraph(AskButton.tell(entry, session.zone()), Styles.TEXT_MUTED)));
        update.text("pipeline_id").filter(id -> session.source().isLive()).ifPresent(id -> {
            Subject pipeline = Subject.pipeline(id).during(UpdateDetail.spanOf(update));
            section.getChildren()
                    .add(new AskButton(
                            session,
                            detail.events() > 0 ? "Fetch it again" : "Fetch the event log",
                            pipeline,
                            () -> {}));
            if (detail.asked().isPresent()) {
                section.getChildren().add(fromTable(pipeline));
            }
        });
        return section;
    }

    private String whyNone(Optional<LookupLog.Entry> asked) {
        if (asked.isPresent()) {
            return asked.get().state() == LookupLog.State.ANSWERED
                    ? "The answer held no event of this update."
                    : "It could not be read.";
        }
        return "The cause of a failure, the flows and the expectations are in the event log, which "
                + (session.source().isLive() ? "has not been fetched." : "is not stored. Import an export of it.");
    }

    private Node fromTable(Subject pipeline) {
        TextField table = new TextField();
        table.setId("event-log-table");
        table.setPromptText("catalog.schema.table that it is published to");
        table.setAccessibleText("The table that the event log is published to");

        AtomicReference<String> typed = new AtomicReference<>();
        table.textProperty().subscribe(text -> typed.set(text));
        AskButton read = new AskButton(
                session,
                "Read that table",
                "Reading the event log",
                (connector, consent, work) -> {
                    new Lookup(session.store(), connector, Instant.now(), consent, work)
                            .askEventLog(pipeline, String.valueOf(typed.get()));
                    return () -> {};
                },
                () -> {});
        return new VBox(4, table, read);
    }

    private void open(String view) {
        session.open(
                Place.ofView(view).with(Place.FILTER, UpdateDetail.filterOf(update)),
                view.equals(CostView.NAME_OF_VIEW) ? Period.ALL : period());
    }

    /** The chosen time, unless that would cut a part of the update off. */
    private Period period() {
        boolean isInside = Stream.of("start_time", "last_seen")
                .allMatch(end ->
                        update.time(end).filter(session.window()::contains).isPresent());
        return isInside ? session.period().get() : Period.ALL;
    }
}
