package inquest.ui.shell;

import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Completeness;
import inquest.store.CoverageLog;
import inquest.ui.control.Desk;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import inquest.ui.source.SentLog;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.controlsfx.control.StatusBar;

/** How complete each kind of record is for the window, the long work that is under way, and what was sent. */
final class BottomBar extends StatusBar {
    private final Desk desk;
    private final Tasks.Latest checking;
    private final HBox coverage = Widgets.row();
    private final HBox work = Widgets.row();
    private final SentLog sent;
    private final Node sentLink;
    private boolean isLive;
    private Subscription watching = Subscription.EMPTY;

    BottomBar(Desk desk, SentLog sent) {
        this.desk = desk;
        this.sent = sent;
        sentLink = sent.link();
        checking = desk.tasks().latest();
        setText("");
        coverage.setId("coverage");
        getLeftItems().add(coverage);
        getRightItems().add(Widgets.row(work, sentLink));
        sent.entries().subscribe(this::showSent);
        showSent();
        desk.tasks().running().subscribe(this::showWork);
    }

    void show(Optional<Session> open) {
        watching.unsubscribe();
        checking.cancel();
        isLive = open.filter(session -> session.source().isLive()).isPresent();
        showSent();
        coverage.getChildren().clear();
        open.ifPresent(session -> {
            watching = Subscription.combine(
                    session.period().subscribe(period -> check(session)),
                    session.changes().subscribe((old, now) -> check(session)),
                    desk.zone().subscribe((old, now) -> check(session)));
        });
    }

    private void check(Session session) {
        TimeWindow window = session.window();
        ZoneId zone = session.zone();
        checking.run(
                work -> session.read(work, CoverageLog::all),
                known -> coverage.getChildren()
                        .setAll(CoverageDialog.topicsOf(known)
                                .filter(topic -> topic.need() == Topic.Need.MAIN || topic.need() == Topic.Need.EXTRA)
                                .map(topic -> link(session, topic, Completeness.of(known, topic, window, zone)))
                                .toList()));
    }

    private static Node link(Session session, Topic topic, Completeness completeness) {
        Hyperlink link = Widgets.link(
                topic.title() + ": " + completeness.summary().replace(LocalDate.now(session.zone()) + " ", ""),
                () -> session.open(Place.of(Place.COVERAGE)));
        link.setTooltip(new Tooltip(link.getText()));
        link.setGraphic(CoverageDialog.iconOf(completeness));
        return link;
    }

    private void showSent() {
        Widgets.showIf(sentLink, isLive || !sent.entries().isEmpty());
    }

    private void showWork() {
        List<Tasks.Running> running = desk.tasks().running();
        progressProperty().unbind();
        setProgress(0);
        work.getChildren().clear();
        if (!running.isEmpty()) {
            Tasks.Running newest = running.get(running.size() - 1);
            Label message = new Label();
            message.textProperty()
                    .bind(newest.message()
                            .concat(running.size() > 1 ? " (and " + (running.size() - 1) + " more)" : ""));
            message.setMaxWidth(420);
            message.setMinWidth(300);
            message.setAlignment(Pos.CENTER_RIGHT);
            Hyperlink cancel = Widgets.link("Cancel", newest::cancel);
            cancel.setId("cancel-work");
            cancel.setMinWidth(USE_PREF_SIZE);
            work.getChildren().addAll(message, cancel);
            // The bar is hidden at exactly zero.
            progressProperty().bind(newest.fraction().map(done -> done.doubleValue() == 0 ? 0.01 : done));
        }
    }
}
