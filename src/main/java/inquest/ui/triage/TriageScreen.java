package inquest.ui.triage;

import inquest.findings.Findings;
import inquest.model.Platform;
import inquest.triage.Symptom;
import inquest.triage.TriageScope;
import inquest.triage.TriageTable;
import inquest.ui.control.Action;
import inquest.ui.control.ExportButton;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Triage tab: what the rules found, and from a symptom to the log that explains it. */
public final class TriageScreen implements Screen {

    private final Session session;
    private final PasteField search = new PasteField();
    private final SegmentedButton platforms = new SegmentedButton();
    private final FindingList findings;
    private final MatchList matches;
    private final SymptomGrid grid;
    private final SplitPane lists = new SplitPane();
    private final ScrollPane detail = Widgets.scrolling(new Label());
    private final Tasks.Latest readingEvidence;
    private final ExportButton export;
    private final BorderPane root = new BorderPane();
    private final StringProperty table = new SimpleStringProperty("");
    private TriageTable symptoms = new TriageTable(List.of());
    private TriageScope scope = new TriageScope(Optional.empty(), "");
    private String wantedSymptom = "";
    private String wantedFinding = "";

    public TriageScreen(Session session) {
        this.session = session;
        readingEvidence = session.tasks().latest();
        findings = new FindingList(session);
        matches = new MatchList(session, this::list);
        grid = new SymptomGrid(session);
        export = new ExportButton(session, "triage", grid::selection);
        search.setId("symptom-search");
        search.setLeft(new FontIcon(Feather.SEARCH));
        search.setPromptText("Describe the symptom, or paste an error, an id, a console link or SQL");
        search.setAccessibleText(search.getPromptText());
        search.textProperty().subscribe((old, text) -> {
            wantedSymptom = "";
            matches.find(search.original());
            list();
        });
        search.setOnAction(event -> matches.openFirstOr(() -> session.tasks().onUi(grid::requestFocus)));
        platforms.getButtons().add(new ToggleButton("Both"));
        for (Platform platform : Platform.values()) {
            ToggleButton button = new ToggleButton(platform.title());
            button.setUserData(platform);
            platforms.getButtons().add(button);
        }
        platforms.setMinWidth(Region.USE_PREF_SIZE);
        platforms.getToggleGroup().selectedToggleProperty().subscribe((old, chosen) -> {
            if (chosen == null) {
                old.setSelected(true);
            } else {
                list();
            }
        });
        followSelections();
        HBox bar = Widgets.row(Widgets.grow(search), platforms, export);
        bar.getStyleClass().add("filter-bar");
        lists.setOrientation(Orientation.VERTICAL);
        lists.getItems().add(new VBox(matches, Widgets.grow(grid)));
        SplitPane sides = new SplitPane(lists, detail);
        sides.setDividerPositions(0.54);
        root.setId(Place.TRIAGE);
        root.setTop(bar);
        root.setCenter(sides);
        showFindingsIf(true);
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public Place place() {
        return Place.of(Place.TRIAGE)
                .with(Place.FILTER, search.getText())
                .with(Place.SELECT, wantedSymptom)
                .with(Place.FINDING, wantedFinding)
                .with(Place.TABLE, table.get());
    }

    @Override
    public void show(Place place) {
        search.setText(place.get(Place.FILTER));
        wantedSymptom = place.get(Place.SELECT);
        wantedFinding = place.get(Place.FINDING);
        if (!place.get(Place.TABLE).isEmpty()) {
            table.set(place.get(Place.TABLE));
        }
    }

    @Override
    public void refresh() {
        findings.refresh(this::select);
        matches.find(search.original());
        TriageTable known = symptoms;
        session.tasks()
                .run(
                        work -> Map.entry(
                                known.rows().isEmpty() ? TriageTable.load() : known,
                                session.read(work, db -> TriageScope.of(db, session.source()))),
                        loaded -> {
                            symptoms = loaded.getKey();
                            scope = loaded.getValue();
                            grid.setPlaceholder(noSymptom());
                            if (platforms.getToggleGroup().getSelectedToggle() == null) {
                                platforms.getButtons().stream()
                                        .filter(button -> Optional.ofNullable(button.getUserData())
                                                .equals(scope.platform()))
                                        .forEach(button -> button.setSelected(true));
                            }
                            list();
                        });
    }

    @Override
    public void focusSearch() {
        search.requestFocus();
    }

    @Override
    public void focus() {
        (detail.getContent() instanceof FindingPane ? findings.grid() : grid).requestFocus();
    }

    @Override
    public List<Action> actions() {
        return Stream.of(matches.actions(), actionsOfDetail(), findings.actions(), export.actions())
                .flatMap(List::stream)
                .toList();
    }

    private List<Action> actionsOfDetail() {
        return detail.getContent() instanceof SymptomPane pane
                ? pane.actions()
                : detail.getContent() instanceof FindingPane pane ? pane.actions() : List.of();
    }

    /** One row of the two lists is selected, and the detail shows it. */
    private void followSelections() {
        grid.getSelectionModel().selectedItemProperty().subscribe((old, symptom) -> {
            if (symptom != null) {
                wantedSymptom = symptom.id();
                findings.grid().getSelectionModel().clearSelection();
                showDetail(new SymptomPane(session, symptom, scope.project(), table));
            }
        });
        findings.grid().getSelectionModel().selectedItemProperty().subscribe((old, found) -> {
            if (found != null) {
                wantedSymptom = "";
                wantedFinding = found.id();
                grid.getSelectionModel().clearSelection();
                showDetail(new FindingPane(session, found, readingEvidence));
            }
        });
        findings.grid().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                actionsOfDetail().stream()
                        .findFirst()
                        .ifPresent(first -> first.run().run());
            }
        });
    }

    private void showDetail(Node pane) {
        detail.setContent(pane);
        detail.setVvalue(0);
    }

    private void list() {
        Toggle chosen = platforms.getToggleGroup().getSelectedToggle();
        List<Symptom> found = (chosen != null && chosen.getUserData() instanceof Platform platform
                        ? symptoms.on(platform)
                        : symptoms)
                .search(matches.words().orElse(search.getText()));
        if (!found.equals(grid.getItems())) {
            grid.getSelectionModel().clearSelection();
            grid.getItems().setAll(found);
            grid.scrollTo(0);
        }
        showFindingsIf(search.getText().isBlank());
        select();
    }

    private void showFindingsIf(boolean shown) {
        if (!shown) {
            lists.getItems().remove(findings);
        } else if (!lists.getItems().contains(findings)) {
            lists.getItems().add(0, findings);
            lists.setDividerPositions(0.56);
        }
    }

    /** The symptom that was asked for; else a finding, unless there is a search; else the first symptom. */
    private void select() {
        List<Findings.Found> found = findings.grid().getItems();
        if (wantedSymptom.isEmpty() && search.getText().isBlank()) {
            if (found.isEmpty()) {
                grid.getSelectionModel().clearSelection();
                showDetail(Widgets.emptyState(
                        "What is wrong?",
                        List.of("Pick a symptom, or paste an error message, an id or a link above.")));
            } else {
                select(findings.grid(), one -> one.id().equals(wantedFinding));
            }
        } else if (grid.getItems().isEmpty()) {
            showDetail(new Label());
        } else {
            // A row that is only the first for now must give way when the search learns more.
            String wanted = wantedSymptom;
            select(grid, symptom -> symptom.id().equals(wanted));
            wantedSymptom = wanted;
        }
    }

    private static <T> void select(TableView<T> rows, Predicate<T> wanted) {
        int index = rows.getItems().stream()
                .filter(wanted)
                .findFirst()
                .map(rows.getItems()::indexOf)
                .orElse(0);
        if (rows.getSelectionModel().getSelectedIndex() != index) {
            rows.getSelectionModel().select(index);
            rows.scrollTo(Math.max(0, index - 3));
        }
    }

    private Node noSymptom() {
        return Widgets.emptyState(
                "No symptom has these words",
                List.of("Try fewer words or both platforms, or look for the message among the failures."),
                Widgets.button("Show what failed", Feather.LIST, () -> session.open(Place.queries("status:failed"))));
    }
}
