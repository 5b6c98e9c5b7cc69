package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.cost.CostView;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.View;
import inquest.runs.ClusterDetail;
import inquest.runs.ClusterViews;
import inquest.runs.NodeViews;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.text.Formats;
import inquest.ui.control.AskButton;
import inquest.ui.control.Facts;
import inquest.ui.control.JsonFacts;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import inquest.ui.logs.LogSection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one cluster in the chosen time: why it ended, how busy it was, and its events. */
final class ClusterPane extends VBox {
    private static final int MOST_EVENTS = 8;

    private final Session session;
    private final String id;

    static Supplier<Node> read(Db db, Session session, Row cluster) {
        String id = cluster.text("cluster_id").orElseThrow();
        TimeWindow seen = spanOf(cluster, "first_seen", "last_seen");
        ClusterDetail detail = ClusterDetail.of(db, id, seen);
        Supplier<Node> load = load(db, session, id, seen);
        Supplier<Node> logs = LogSection.read(db, session, id, seen);
        return () -> new ClusterPane(session, cluster, seen, detail, new VBox(12, logs.get(), load.get()));
    }

    /** A node's figures, over the chart of its whole cluster while it lived. */
    static Supplier<Node> ofNode(Db db, Session session, View view, Row node) {
        String id = node.text("cluster_id").orElse("");
        Optional<Instant> time = node.time("start_time").or(() -> node.time("time"));
        Supplier<Node> load = load(
                db,
                session,
                id,
                view.has("start_time")
                        ? spanOf(node, "start_time", "end_time")
                        : ClusterSection.widened(spanOf(node, "time", "time")));
        return () -> new VBox(
                Widgets.label(Formats.upperFirst(node.text("role").orElse("node")), Styles.TITLE_4),
                Widgets.button("Its cluster", Feather.SERVER, () -> open(session, id, time)),
                load.get(),
                new Facts()
                        .addFields(
                                view,
                                node,
                                session.zone(),
                                view.columns().stream().map(Field::name).toArray(String[]::new)));
    }

    static Supplier<Node> ofEvent(Session session, Row event) {
        return () -> {
            VBox pane = new VBox(
                    Widgets.label(event.text("type").orElse("Event"), Styles.TITLE_4),
                    Widgets.button(
                            "Its cluster",
                            Feather.SERVER,
                            () -> open(session, event.text("cluster_id").orElse(""), event.time("time"))));
            if (ClusterDetail.isTermination(event)) {
                pane.getChildren().add(ClusterSection.termination(session, event));
            } else if (event.get("script_status") != null) {
                pane.getChildren().add(ClusterSection.script(session, event));
            }
            pane.getChildren()
                    .add(new Facts()
                            .addFields(
                                    ClusterViews.EVENT_VIEW, event, session.zone(), "time", "cluster", "cluster_id"));
            event.text("details")
                    .ifPresent(details -> pane.getChildren().add(Widgets.section("Details", JsonFacts.of(details))));
            return pane;
        };
    }

    static void open(Session session, String id, Optional<Instant> time) {
        session.openRow(Place.ofView(ClusterViews.CLUSTERS).with(Place.FILTER, Filter.term("cluster_id", id)), time);
    }

    private ClusterPane(Session session, Row cluster, TimeWindow seen, ClusterDetail detail, Node load) {
        this.session = session;
        this.id = detail.id();
        Label title = Widgets.paragraph(cluster.text("cluster").orElse(id), Styles.TITLE_4);
        title.setPadding(new Insets(0, 30, 0, 0));
        getChildren().addAll(title, Widgets.flow(buttons()));
        if (session.source().isLive()) {
            getChildren()
                    .add(new AskButton(
                            session,
                            "Fetch its events, load and logs",
                            Subject.cluster(id).during(ClusterSection.widened(seen)),
                            () -> {}));
        }
        getChildren().addAll(ClusterSection.story(session, detail));
        getChildren().add(load);
        if (!detail.events().isEmpty()) {
            getChildren()
                    .add(Widgets.section(
                            "Latest events",
                            ClusterSection.events(
                                    session,
                                    detail.events().stream().limit(MOST_EVENTS).toList())));
        }
        String[] facts =
                "state state_time owner origin runtime driver_type worker_type log_destination cluster_id".split(" ");
        getChildren()
                .add(Widgets.section(
                        "About it", new Facts().addFields(ClusterViews.CLUSTER_VIEW, cluster, session.zone(), facts)));
    }

    private List<Node> buttons() {
        List<Node> buttons = new ArrayList<>(List.of(
                rowsIn("Its events", ClusterViews.EVENTS),
                rowsIn("Its nodes", NodeViews.NODES),
                rowsIn("Its usage", CostView.NAME_OF_VIEW)));
        session.links()
                .cluster(id)
                .ifPresent(address -> buttons.add(Widgets.page(session, "Vendor's console", address)));
        return buttons;
    }

    private Node rowsIn(String title, String view) {
        return Widgets.button(
                title,
                Feather.ARROW_RIGHT,
                () -> session.open(Place.ofView(view).with(Place.FILTER, Filter.term("cluster_id", id))));
    }

    private static Supplier<Node> load(Db db, Session session, String id, TimeWindow window) {
        List<Row> points = NodeViews.load(db, id, window);
        Optional<LookupLog.Entry> asked = ClusterDetail.askedForLoad(db, id, window);
        return () -> Widgets.section(
                "CPU and memory",
                points.isEmpty()
                        ? Widgets.paragraph(
                                asked.map(entry -> AskButton.tell(entry, session.zone()) + " ")
                                                .orElse("")
                                        + "No row of system.compute.node_timeline is stored for this time. "
                                        + NodeViews.ABSENT,
                                Styles.TEXT_MUTED)
                        : new LoadChart(session.desk(), points));
    }

    /** It holds the later time too. */
    private static TimeWindow spanOf(Row row, String from, String to) {
        return row.time(from)
                .map(start -> new TimeWindow(start, row.time(to).orElse(start).plusMillis(1)))
                .orElse(TimeWindow.ALL);
    }
}
