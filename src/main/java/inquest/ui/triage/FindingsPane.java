package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.cost.Prices;
import inquest.findings.Finding;
import inquest.findings.Findings;
import inquest.findings.Thresholds;
import inquest.model.TimeWindow;
import inquest.question.Lead;
import inquest.text.Formats;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the rules found in the window, and which could not be checked. */
final class FindingsPane extends VBox {
    private static final int MOST = 4;

    private final Session session;
    private final Tasks.Latest checking;

    FindingsPane(Session session) {
        super(3);
        this.session = session;
        checking = session.tasks().latest();
        setId("findings");
    }

    void refresh() {
        String source = session.source().name();
        TimeWindow window = session.window();
        ZoneId zone = session.zone();
        checking.run(
                work -> {
                    Prices prices = Prices.of(session.desk().home(), source);
                    return session.read(
                            work,
                            db -> Findings.of(
                                    db, prices, Thresholds.of(session.desk().home(), source), window, zone));
                },
                findings -> list(findings, MOST));
    }

    private void list(Findings findings, int most) {
        VBox found = new VBox(3);
        for (Finding finding : findings.found().stream()
                .map(Findings.Found::finding)
                .limit(most)
                .toList()) {
            Label severity = Widgets.label(Formats.upperFirst(finding.severity().id()), Styles.TEXT_BOLD);
            severity.setGraphic(Widgets.icon(
                    Feather.ALERT_TRIANGLE,
                    finding.severity() == Finding.Severity.HIGH ? Theme.Role.DANGER : Theme.Role.WARNING));
            severity.setMinWidth(80);
            Lead evidence = finding.evidence().get(0);
            Hyperlink next = Widgets.link(
                    evidence.title(),
                    () -> session.open(
                            Place.of(evidence).with(Place.SELECT, "").with(Place.PANEL, Place.CHANGED),
                            evidence.window()
                                    .map(Period::of)
                                    .orElse(session.period().get())));
            next.setMinWidth(USE_PREF_SIZE);
            found.getChildren().add(Widgets.row(severity, Widgets.paragraph(finding.summary()), next));
        }
        ScrollPane scroller = Widgets.scrolling(found);
        scroller.setMaxHeight(200);
        getChildren().setAll(findings.found().isEmpty() ? List.of() : List.of(scroller));
        if (findings.found().size() > most) {
            getChildren()
                    .add(Widgets.link(
                            "Show all " + Formats.count(findings.found().size(), "finding"),
                            () -> list(findings, Integer.MAX_VALUE)));
        }

        if (getChildren().isEmpty()) {
            getChildren().add(Widgets.label("No day of this window is over budget.", Styles.TEXT_MUTED));
        }
    }
}
