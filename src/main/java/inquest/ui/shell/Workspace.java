package inquest.ui.shell;

import atlantafx.base.theme.Styles;
import inquest.model.SourceSpec;
import inquest.store.Store;
import inquest.ui.audit.AuditScreen;
import inquest.ui.catalog.CatalogScreen;
import inquest.ui.control.Action;
import inquest.ui.control.Desk;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.cost.CostScreen;
import inquest.ui.lineage.LineageScreen;
import inquest.ui.queries.QueriesScreen;
import inquest.ui.runs.RunsScreen;
import inquest.ui.triage.TriageScreen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tabs of one open source, and the way back through the places visited. A screen is built when first shown. */
final class Workspace implements Session.Navigator {
    private static final int REMEMBERED_PLACES = 100;

    private record Kind(String id, String title, Ikon icon, Function<Session, Screen> create) {}

    private record Visit(Place place, Period period) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(Place.TRIAGE, "Triage", Feather.COMPASS, TriageScreen::new),
            new Kind(Place.QUERIES, "Queries", Feather.LIST, QueriesScreen::create),
            new Kind(Place.LINEAGE, "Lineage", Feather.GIT_MERGE, LineageScreen::new),
            new Kind(Place.AUDIT, "Audit", Feather.SHIELD, AuditScreen::create),
            new Kind(Place.RUNS, "Runs", Feather.PLAY_CIRCLE, RunsScreen::create),
            new Kind(Place.COST, "Cost", Feather.DOLLAR_SIGN, CostScreen::create),
            new Kind(Place.CATALOG, "Catalog", Feather.DATABASE, CatalogScreen::new));

    private final Session session;
    private final TabPane tabs = new TabPane();
    private final Map<String, Screen> screens = new HashMap<>();

    /** The tabs whose answers are those of the present window, zone and rows. */
    private final Set<String> current = new HashSet<>();

    private final ObservableList<Visit> history = FXCollections.observableArrayList();
    private boolean moving;

    Workspace(Desk desk, SourceSpec source, Store store, String firstTab) {
        session = new Session(desk, source, store, this);
        for (Kind kind : KINDS) {
            Tab tab = new Tab(kind.title());
            tab.setId("tab-" + kind.id());
            tab.setGraphic(new FontIcon(kind.icon()));
            tabs.getTabs().add(tab);
        }
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.getStyleClass().add(Styles.DENSE);
        tabs.getSelectionModel().select(indexOf(firstTab).orElseThrow());
        tabs.getSelectionModel().selectedIndexProperty().subscribe((old, chosen) -> {
            if (!moving) {
                remember(screen(old.intValue()).place());
                update();
            }
        });
        session.changes().subscribe(this::refresh);
        update();
    }

    Session session() {
        return session;
    }

    Node root() {
        return tabs;
    }

    ObservableList<?> history() {
        return history;
    }

    @Override
    public Place here() {
        return selected().place();
    }

    @Override
    public void go(Place place, Period period) {
        if (place.tab().equals(Place.COVERAGE)) {
            CoverageDialog.open(session);
        } else {
            remember(here());
            visit(new Visit(place, period));
        }
    }

    void back() {
        if (!history.isEmpty()) {
            visit(history.remove(history.size() - 1));
        }
    }

    void refresh() {
        current.clear();
        update();
    }

    void focusSearch() {
        selected().focusSearch();
    }

    List<Action> actions() {
        List<Action> actions = new ArrayList<>(selected().actions());
        for (int i = 0; i < KINDS.size(); i++) {
            int index = i;
            actions.add(Action.of("Go to " + KINDS.get(i).title(), "Shortcut+" + (i + 1), () -> {
                tabs.getSelectionModel().select(index);
                selected().focus();
            }));
        }
        actions.add(Action.of("Filter or search (also /)", "Shortcut+F", this::focusSearch));
        actions.add(Action.of("Back", "Alt+Left", this::back));
        actions.add(Action.of("Am I seeing everything?", "Shortcut+I", () -> CoverageDialog.open(session)));
        return actions;
    }

    private void remember(Place place) {
        history.add(new Visit(place, session.period().get()));
        if (history.size() > REMEMBERED_PLACES) {
            history.remove(0);
        }
    }

    private void visit(Visit visit) {
        if (!visit.period().equals(session.period().get())) {
            session.period().set(visit.period());
            current.clear();
        }
        moving = true;
        tabs.getSelectionModel().select(indexOf(visit.place().tab()).orElseThrow());
        moving = false;
        selected().show(visit.place());
        current.remove(visit.place().tab());
        update();
    }

    private void update() {
        String tab = KINDS.get(tabs.getSelectionModel().getSelectedIndex()).id();

        if (current.add(tab)) {
            selected().refresh();
        }
    }

    private Screen selected() {
        return screen(tabs.getSelectionModel().getSelectedIndex());
    }

    private Screen screen(int index) {
        Kind kind = KINDS.get(index);
        return screens.computeIfAbsent(kind.id(), id -> {
            Screen screen = kind.create().apply(session);
            tabs.getTabs().get(index).setContent(screen.root());
            return screen;
        });
    }

    private static OptionalInt indexOf(String tab) {
        return IntStream.range(0, KINDS.size())
                .filter(i -> KINDS.get(i).id().equals(tab))
                .findFirst();
    }
}
