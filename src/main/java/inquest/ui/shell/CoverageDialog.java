package inquest.ui.shell;

import atlantafx.base.theme.Styles;
import inquest.model.Coverage;
import inquest.model.Topic;
import inquest.question.Completeness;
import inquest.question.Holdings;
import inquest.source.Feeds;
import inquest.store.CoverageLog;
import inquest.text.Formats;
import inquest.ui.control.Dialogs;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Session;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Answers "am I seeing everything?": for each kind of record, what is stored, what is lacking, and why. */
final class CoverageDialog {
    private static final int MOST_SPANS = 30;

    private CoverageDialog() {}

    static void open(Session session) {
        session.tasks()
                .run(
                        work -> session.read(work, db -> {
                            List<Coverage> known = CoverageLog.all(db);
                            return Map.entry(
                                    known,
                                    topicsOf(known)
                                            .map(topic -> Holdings.of(db, topic))
                                            .toList());
                        }),
                        found -> {
                            VBox content = new VBox(
                                    18,
                                    Widgets.paragraph(
                                            "For " + Formats.window(session.window(), session.zone()) + " ("
                                                    + session.zone().getId() + ").",
                                            Styles.TEXT_MUTED));
                            found.getValue()
                                    .forEach(holdings ->
                                            content.getChildren().add(section(session, holdings, found.getKey())));
                            content.setId("coverage-report");
                            content.setPadding(new Insets(10, 16, 10, 10));
                            Dialogs.show(
                                    session.desk(), "Am I seeing everything?", Widgets.scrolling(content), 940, 600);
                        });
    }

    /** The main topics, and those others that this source has asked for. */
    static Stream<Topic> topicsOf(List<Coverage> known) {
        return Arrays.stream(Topic.values())
                .filter(topic ->
                        topic.need() == Topic.Need.MAIN || known.stream().anyMatch(span -> span.topic() == topic));
    }

    static FontIcon iconOf(Completeness completeness) {
        return switch (completeness.level()) {
            case COMPLETE -> Widgets.icon(Feather.CHECK_CIRCLE, Theme.Role.SUCCESS);
            case UNKNOWN -> Widgets.icon(Feather.HELP_CIRCLE, Theme.Role.MUTED);
            case LACKING -> Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.WARNING);
        };
    }

    private static Node section(Session session, Holdings holdings, List<Coverage> known) {
        ZoneId zone = session.zone();
        Completeness completeness = Completeness.of(known, holdings.topic(), session.window(), zone);
        Label title = Widgets.label(holdings.topic().title() + ": " + completeness.summary(), Styles.TITLE_4);
        title.setGraphic(iconOf(completeness));
        VBox section = new VBox(6, title);
        if (holdings.records() > 0) {
            section.getChildren()
                    .add(Widgets.paragraph(Formats.count(holdings.records(), "record") + " stored in all"
                            + holdings.newest()
                                    .map(time -> "; the newest is from " + Formats.time(time, zone))
                                    .orElse("")
                            + "."));
        }
        for (String detail : completeness.details()) {
            section.getChildren()
                    .add(
                            detail.contains("GRANT") || detail.contains("roles/")
                                    ? new ErrorBox(session.desk(), detail)
                                    : Widgets.paragraph(detail));
        }
        GridPane spans = new GridPane(18, 2);
        known.stream()
                .filter(span -> span.topic() == holdings.topic())
                .sorted(Comparator.comparing((Coverage span) -> span.window().to())
                        .reversed())
                .limit(MOST_SPANS)
                .forEach(span -> spans.addRow(
                        spans.getRowCount(),
                        Stream.of(
                                        Feeds.titleOf(span.feed()),
                                        span.scope(),
                                        Formats.window(span.window(), zone),
                                        stateOf(span))
                                .map(text -> Widgets.paragraph(text, Styles.TEXT_MUTED))
                                .toArray(Node[]::new)));
        section.getChildren().add(spans);
        return section;
    }

    private static String stateOf(Coverage span) {
        String state = switch (span.state()) {
            case COMPLETE -> "complete";
            case SETTLING -> "fetched, may still change";
            case IMPORTED -> "imported";
            case MISSING -> span.reason().isEmpty() ? "not fetched" : "could not be read";
        };
        return span.limit().isEmpty() ? state : state + " (" + span.limit() + ")";
    }
}
