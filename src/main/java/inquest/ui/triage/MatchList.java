package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.findings.Match;
import inquest.findings.Pasted;
import inquest.googlesql.ModelCheck;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import inquest.ui.cost.CheckSqlDialog;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What a pasted error, id, link or statement leads to. It takes no room while there is nothing. */
final class MatchList extends VBox {
    private final Session session;
    private final Tasks.Latest finding;
    private final Runnable onChange;
    private final List<Action> leads = new ArrayList<>();
    private List<Match> found = List.of();
    private Optional<Runnable> afterSearch = Optional.empty();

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
        afterSearch = Optional.empty();
        Pasted pasted = Pasted.of(text);
        ZoneId zone = session.zone();
        show(text, pasted, List.of(), false);
        if (pasted.isWorthSeeking()) {
            finding.run(work -> session.read(work, db -> Match.all(db, pasted, zone)), matches -> {
                show(text, pasted, matches, true);
                onChange.run();
                afterSearch.ifPresent(Runnable::run);
            });
        }
    }

    /** What went wrong with the first record, to seek in the triage table. */
    Optional<String> words() {
        return found.stream().findFirst().map(Match::words).filter(words -> !words.isEmpty());
    }

    List<Action> actions() {
        return leads;
    }

    /** Waits for a search that is under way. */
    void openFirstOr(Runnable otherwise) {
        Runnable open = () ->
                leads.stream().findFirst().map(Action::run).orElse(otherwise).run();
        if (finding.busy().get()) {
            afterSearch = Optional.of(open);
        } else {
            open.run();
        }
    }

    private void show(String text, Pasted pasted, List<Match> matches, boolean wasSought) {
        found = matches;
        leads.clear();
        getChildren().setAll(Widgets.label("What this leads to", Styles.TEXT_BOLD));
        if (ModelCheck.callsModel(text)) {
            add(
                    "Check this SQL for a model call that bills for every row",
                    "",
                    () -> CheckSqlDialog.open(session, text));
        }
        pasted.table().ifPresent(table -> add("Table " + table, "", () -> session.open(Place.catalog(table))));
        matches.forEach(match ->
                add(match.lead().title(), match.remark(), () -> session.openRow(Place.of(match.lead()), match.time())));
        if (leads.isEmpty()) {
            getChildren()
                    .setAll(
                            Widgets.label("No stored record has this id", Styles.TEXT_BOLD),
                            Widgets.paragraph(
                                    "It may lie outside what was fetched, or belong to another source.",
                                    Styles.TEXT_MUTED));
        }
        Widgets.showIf(this, !leads.isEmpty() || (wasSought && pasted.isReference()));
    }

    private void add(String title, String remark, Runnable open) {
        leads.add(Action.of(title, open));
        Hyperlink link = Widgets.wrapping(Widgets.link(title, open));
        link.setGraphic(Widgets.icon(Feather.ARROW_RIGHT, Theme.Role.ACCENT));
        Label error = Widgets.label(remark, Styles.TEXT_MUTED);
        Widgets.showIf(error, !remark.isEmpty());
        getChildren().add(new VBox(link, error));
    }
}
