package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.findings.Match;
import inquest.findings.Pasted;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The stored records that a pasted error, id or link is about. It takes no room while there are none. */
final class MatchList extends VBox {
    private final Session session;
    private final Tasks.Latest finding;
    private final Runnable onChange;
    private List<Match> found = List.of();
    private List<Runnable> openers = List.of();
    private boolean opensFirst;

    MatchList(Session session, Runnable onChange) {
        super(4);
        this.session = session;
        this.onChange = onChange;
        finding = session.tasks().latest();
        setId("matches");
        Widgets.showIf(this, false);
    }

    void find(String text) {
        finding.cancel();
        opensFirst = false;
        Pasted pasted = Pasted.of(text);
        ZoneId zone = session.zone();
        show(pasted, List.of(), false);
        if (pasted.isWorthSeeking()) {
            finding.run(work -> session.read(work, db -> Match.all(db, pasted, zone)), matches -> {
                show(pasted, matches, true);
                onChange.run();
                if (opensFirst) {
                    openFirstOr(() -> {});
                }
            });
        }
    }

    /** What to seek in the triage table in place of an id or a link, which is what went wrong with its record. */
    Optional<String> words() {
        return found.stream()
                .map(Match::words)
                .filter(words -> !words.isEmpty())
                .findFirst();
    }

    /** Waits for a search that is under way. */
    void openFirstOr(Runnable otherwise) {
        opensFirst = finding.busy().get();
        openers.stream().findFirst().orElse(otherwise).run();
    }

    private void show(Pasted pasted, List<Match> matches, boolean wasSought) {
        found = matches;
        openers = matches.stream().<Runnable>map(match -> () -> open(match)).toList();
        getChildren()
                .setAll(Widgets.label(
                        matches.isEmpty() ? "No stored record matches" : "Stored records that match",
                        Styles.TEXT_BOLD));
        for (Match match : matches) {
            Hyperlink link = Widgets.link(match.title(), () -> open(match));
            link.setGraphic(Widgets.icon(Feather.ARROW_RIGHT, Theme.Role.ACCENT));
            Label remark = Widgets.label(match.remark(), Styles.TEXT_MUTED);
            Widgets.showIf(remark, !match.remark().isEmpty());
            getChildren().add(new VBox(link, remark));
        }
        if (matches.isEmpty()) {
            getChildren()
                    .add(Widgets.paragraph(
                            "It may be newer than the last fetch, or belong to another source.", Styles.TEXT_MUTED));
        }
        Widgets.showIf(this, !matches.isEmpty() || (wasSought && pasted.isReference()));
    }

    private void open(Match match) {
        match.lead()
                .ifPresentOrElse(
                        lead -> session.openRow(Place.of(lead), match.time()),
                        () -> session.open(Place.catalog(match.title())));
    }
}
