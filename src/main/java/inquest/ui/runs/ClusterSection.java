package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Filter;
import inquest.runs.ClusterDetail;
import inquest.runs.ClusterViews;
import inquest.runs.Termination;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.text.Formats;
import inquest.ui.control.AskButton;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What went wrong on a cluster in some time: why it ended, which init script failed, and other trouble. */
public final class ClusterSection {
    /** A cluster starts before its task, and ends after it. */
    private static final Duration MARGIN = Duration.ofMinutes(15);

    private static final int MOST_TROUBLES = 5;

    private ClusterSection() {}

    /** For the pane of what ran on it during {@code around}. Call it in the background. */
    public static Supplier<Node> read(Db db, Session session, String clusterId, TimeWindow around) {
        TimeWindow window = widened(around);
        ClusterDetail detail = ClusterDetail.of(db, clusterId, window);
        return () -> {
            VBox section = Widgets.section("Cluster");
            section.getChildren().addAll(story(session, detail));
            section.getChildren()
                    .add(Widgets.link(
                            "Open "
                                    + detail.events().stream()
                                            .findFirst()
                                            .flatMap(event -> event.text("cluster"))
                                            .orElse("the cluster"),
                            () -> ClusterPane.open(session, clusterId, Optional.of(around.from()))));
            return section;
        };
    }

    static TimeWindow widened(TimeWindow time) {
        return time.widened(MARGIN, MARGIN);
    }

    static List<Node> story(Session session, ClusterDetail detail) {
        List<Node> parts = new ArrayList<>();
        detail.termination().ifPresent(ended -> parts.add(termination(session, ended)));
        detail.failedScript().ifPresent(failed -> parts.add(script(session, failed)));
        if (!detail.otherTroubles().isEmpty()) {
            parts.add(events(
                    session,
                    detail.otherTroubles().stream().limit(MOST_TROUBLES).toList()));
        }
        if (parts.isEmpty()) {
            parts.add(Widgets.paragraph(whyNothing(session, detail)));
        }
        detail.asked()
                .filter(entry -> detail.events().isEmpty() || !entry.message().isEmpty())
                .ifPresent(entry ->
                        parts.add(Widgets.paragraph(AskButton.tell(entry, session.zone()), Styles.TEXT_MUTED)));
        return parts;
    }

    static Node termination(Session session, Row event) {
        String code = event.text("code").orElse("");
        Optional<Termination> known = Termination.of(code);
        String reason = known.map(one -> one.words() + " (" + code + ")")
                .orElse(code.isEmpty() ? "No reason is given" : "The reason is " + code);
        String sentence = "It ended at " + Formats.time(event.time("time").orElse(Instant.EPOCH), session.zone()) + ". "
                + reason + ".";
        if (!event.isTrue("trouble")) {
            return Widgets.paragraph(sentence);
        }
        VBox box = new VBox(
                4,
                new ErrorBox(
                        session.desk(),
                        sentence
                                + event.text("message").map(text -> "\n" + text).orElse("")));
        known.map(Termination::advice)
                .or(() -> event.text("fault").flatMap(Termination::blame))
                .filter(advice -> !advice.isEmpty())
                .ifPresent(advice -> box.getChildren().add(Widgets.paragraph(advice, Styles.TEXT_MUTED)));
        return box;
    }

    static Node script(Session session, Row event) {
        VBox box = new VBox(
                4,
                new Facts()
                        .addFields(
                                ClusterViews.EVENT_VIEW,
                                event,
                                session.zone(),
                                "script",
                                "script_status",
                                "script_error"));
        box.getChildren()
                .add(event.text("stderr")
                        .<Node>map(text -> output(session, "Its stderr", text))
                        .orElseGet(() -> Widgets.paragraph(
                                "The event holds no stderr. Delivered logs have it, under init_scripts.",
                                Styles.TEXT_MUTED)));
        return box;
    }

    /** What a program printed, with a button to copy it. */
    static Node output(Session session, String title, String text) {
        Button copy = Widgets.tinyButton(
                "Copy: " + title, Feather.COPY, () -> session.desk().copy(text));
        return new VBox(
                4, Widgets.row(Widgets.label(title, "section-title"), copy), SqlView.plain(session.desk(), text, 320));
    }

    static Node events(Session session, List<Row> events) {
        return new SmallTable(
                session,
                ClusterViews.EVENT_VIEW,
                events,
                event -> session.openRow(
                        Place.ofView(ClusterViews.EVENTS).with(Place.FILTER, Filter.term("id", event.get("id"))),
                        event.time("time")),
                "time",
                "type",
                "what");
    }

    private static String whyNothing(Session session, ClusterDetail detail) {
        if (!detail.events().isEmpty()) {
            return "Its stored events of this time show no termination and no trouble.";
        }
        if (detail.asked().isPresent()) {
            return detail.asked().get().state() == LookupLog.State.ANSWERED
                    ? "It had no events in this time."
                    : "Its events could not be read.";
        }
        return session.source().isLive()
                ? "Its events have not been asked for yet."
                : "None of its events are stored. Import a reply of clusters/events.";
    }
}
