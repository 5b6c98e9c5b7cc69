package inquest.ui.source;

import atlantafx.base.theme.Styles;
import inquest.ingest.Wanted;
import inquest.store.CoverageLog;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitMenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Fetch button of an open live source, its timer, and the banner that leads to the first fetch. */
public final class FetchControls {
    private final Session session;
    private final Fetches fetches;
    private final Action edit;
    private final RefreshTimer timer;
    private final BooleanBinding busy;
    private final HBox buttons;
    private final HBox banner;

    FetchControls(Session session, Fetches fetches, Action edit) {
        this.session = session;
        this.fetches = fetches;
        this.edit = edit;
        timer = new RefreshTimer(session, fetches);
        busy = fetches.isFetching(session.source().name());
        session.setLineageFetcher(table -> fetches.fetchLineage(session, table));
        session.setTopicFetcher((topics, window) -> fetches.fetch(session, window, new Wanted(topics, false)));
        session.setAsker(request -> fetches.ask(session, request));
        buttons = Widgets.row(fetchButton(), timerButton());
        banner = firstFetchBanner();
    }

    public Node buttons() {
        return buttons;
    }

    /** Visible until a fetch has been tried. */
    public Node banner() {
        return banner;
    }

    public List<Action> actions() {
        List<Action> actions = new ArrayList<>(List.of(Action.of("Fetch this window", "F5", this::fetch)));
        actions.addAll(menuActions());
        return actions;
    }

    /** Stops the timer. A fetch that is under way goes on. */
    public void close() {
        timer.stop();
    }

    private void fetch() {
        fetches.fetch(session, session.window(), Wanted.USUAL);
    }

    private List<Action> menuActions() {
        List<Action> actions = new ArrayList<>();
        actions.add(Action.of(
                "Fetch this window again", () -> fetches.fetch(session, session.window(), new Wanted(Set.of(), true))));
        actions.add(
                timer.on().get()
                        ? Action.of("Stop refreshing on a timer", timer::stop)
                        : Action.of("Refresh on a timer…", timer::offer));
        fetches.reports().lastOutcome(session.source().name()).ifPresent(actions::add);
        actions.add(Action.of("What has Inquest sent?", fetches.sent()::show));
        return actions;
    }

    private Node fetchButton() {
        SplitMenuButton button = new SplitMenuButton();
        button.setId("fetch");
        button.setGraphic(new FontIcon(Feather.REFRESH_CW));
        button.textProperty().bind(busy.map(fetching -> fetching ? "Fetching…" : "Fetch"));
        button.setTooltip(new Tooltip("Fetch this window from the warehouse (F5)"));
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> fetch());
        button.setOnShowing(event -> button.getItems()
                .setAll(Stream.concat(menuActions().stream(), Stream.of(edit))
                        .map(Action::menuItem)
                        .toList()));
        return button;
    }

    private Node timerButton() {
        Button stop =
                Widgets.button("Every " + Formats.span(RefreshTimer.INTERVAL) + ": stop", Feather.CLOCK, timer::stop);
        stop.setId("timer");
        stop.getStyleClass().add("timer-on");
        stop.setTooltip(new Tooltip("Refresh on a timer is on. Click to switch it off."));
        timer.on().subscribe(on -> Widgets.showIf(stop, on));
        return stop;
    }

    private HBox firstFetchBanner() {
        Button fetch = Widgets.button("Fetch this window (F5)", Feather.REFRESH_CW, this::fetch);
        fetch.getStyleClass().add(Styles.ACCENT);
        fetch.disableProperty().bind(busy);
        HBox row = Widgets.row(
                Widgets.paragraph("Nothing has been fetched into "
                        + session.source().name() + " yet. Inquest reads the warehouse only when you ask."),
                fetch);
        row.setId("first-fetch");
        Widgets.showIf(row, false);
        Tasks.Latest checking = session.tasks().latest();
        session.changes()
                .subscribe(change -> checking.run(
                        work -> session.read(work, CoverageLog::all), known -> Widgets.showIf(row, known.isEmpty())));
        return row;
    }
}
