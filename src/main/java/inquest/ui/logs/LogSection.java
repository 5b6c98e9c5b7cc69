package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.runs.ClusterLogs;
import inquest.runs.StagesView;
import inquest.source.logs.LogAddress;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.ui.control.AskButton;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** For the pane of a run or a cluster: the errors in the cluster's logs and the way into them, or why there are none. */
public final class LogSection extends VBox {
    private final Session session;
    private final String clusterId;
    private final ClusterLogs logs;
    private final Optional<LogAddress> address;

    /** Call it in the background. */
    public static Supplier<Node> read(Db db, Session session, String clusterId, TimeWindow around) {
        ClusterLogs logs = ClusterLogs.of(db, clusterId, around);
        return () -> new LogSection(session, clusterId, around, logs);
    }

    private LogSection(Session session, String clusterId, TimeWindow around, ClusterLogs logs) {
        super(6);
        this.session = session;
        this.clusterId = clusterId;
        this.logs = logs;
        address = logs.address(clusterId).filter(found -> logs.copy().isPresent() || LogFinder.reaches(session, found));
        getStyleClass().add("log-section");
        getChildren()
                .add(Widgets.label(logs.errors().isEmpty() ? "Logs" : "Errors in the cluster's logs", "section-title"));
        logs.errors().forEach(this::addError);
        explain(around).forEach(sentence -> getChildren().add(Widgets.paragraph(sentence, Styles.TEXT_MUTED)));
        logs.address(clusterId)
                .filter(found -> address.isEmpty())
                .ifPresent(found -> getChildren()
                        .add(SqlView.toCopy(session.desk(), "Copy them to this machine", found.copyCommand())));
        getChildren().add(Widgets.flow(buttons(around)));
    }

    private void addError(Row error) {
        long repeats = error.number("repeats").orElse(1L);
        String where = error.text("log").orElse("Log") + ", "
                + error.time("time")
                        .map(time -> Formats.time(time, session.zone()))
                        .orElse("with no time stamp")
                + (repeats > 1 ? ", the last of " + Formats.count(repeats) : "");
        getChildren()
                .add(new VBox(
                        2,
                        error.text("root_cause")
                                .map(cause -> RootCause.of(session.desk(), cause))
                                .orElseGet(() -> new ErrorBox(
                                        session.desk(), error.text("gist").orElse(""))),
                        address.<Node>map(found -> Widgets.wrapping(
                                        Widgets.link(where, () -> LogViewer.open(session, found, LogMark.of(error)))))
                                .orElseGet(() -> Widgets.paragraph(where, Styles.TEXT_MUTED))));
    }

    private List<String> explain(TimeWindow around) {
        List<String> sentences = new ArrayList<>();
        boolean deliversNone = logs.destination().filter(String::isEmpty).isPresent();
        boolean isOutOfReach = logs.address(clusterId).isPresent() && address.isEmpty();
        if (logs.records() > 0) {
            if (logs.errors().isEmpty()) {
                sentences.add(
                        "No error among the " + Formats.count(logs.records(), "stored record") + " of this time.");
            }
        } else if (deliversNone) {
            sentences.add(LogAddress.NOT_SET_UP + " The workspace's own page may still have the driver's.");
        } else if (isOutOfReach) {
            sentences.add("Its logs are in "
                    + logs.address(clusterId).orElseThrow().path() + ", which cannot be read from here.");
        } else if (logs.asked().isEmpty()) {
            sentences.add(
                    session.source().isLive()
                            ? "Not asked yet."
                            : "None of this time are stored. " + LogAddress.DELIVERY);
        } else if (logs.asked().get().message().isEmpty()) {
            sentences.add(
                    logs.asked().get().window().overlaps(around)
                            ? "No warning or error of this time had been delivered. " + LogAddress.DELIVERY
                            : "The workspace was asked only about another time.");
        }
        logs.asked()
                .filter(entry ->
                        !deliversNone && !isOutOfReach && !entry.message().isEmpty())
                .ifPresent(entry -> sentences.add(AskButton.tell(entry, session.zone())));
        if (address.isPresent() && around.hasEnd() && logs.mayLag(around.to())) {
            sentences.add("Delivery lags five minutes, so the last lines may have been missing. Ask again for them.");
        }
        if (logs.undatedErrors() > 0) {
            sentences.add("Its logs also hold " + Formats.count(logs.undatedErrors(), "error")
                    + " with no time stamp, which may be of this time.");
        }
        if (!logs.deliveryError().isEmpty()) {
            sentences.add("The last delivery failed: " + logs.deliveryError());
        }
        return sentences;
    }

    private List<Node> buttons(TimeWindow around) {
        List<Node> buttons = new ArrayList<>();
        LogMark mark = logs.errors().stream().findFirst().map(LogMark::of).orElse(LogMark.at(around.from()));
        address.ifPresent(found -> buttons.add(
                Widgets.button("Open logs", Feather.FILE_TEXT, () -> LogViewer.open(session, found, mark))));
        if (logs.stages() > 0) {
            Place stages = Place.ofView(StagesView.NAME_OF_VIEW)
                    .with(Place.FILTER, Filter.term("cluster_id", clusterId))
                    .with(Place.SORT, "-max_ms");
            buttons.add(Widgets.button(
                    Formats.count(logs.stages(), "Spark stage"),
                    Feather.ARROW_RIGHT,
                    () -> session.open(stages, Period.of(logs.span()))));
        }
        session.links()
                .driverLogs(clusterId)
                .ifPresent(page -> buttons.add(Widgets.page(session, "Driver logs", page)));
        session.links()
                .sparkUi(clusterId, logs.sparkContext())
                .ifPresent(page -> buttons.add(Widgets.page(session, "Spark UI", page)));
        return buttons;
    }
}
