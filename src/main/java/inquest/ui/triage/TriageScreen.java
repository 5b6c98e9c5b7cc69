package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Selection;
import inquest.question.export.PlainText;
import inquest.triage.Symptom;
import inquest.triage.TriageScope;
import inquest.triage.TriageTable;
import inquest.ui.control.Action;
import inquest.ui.control.ExportButton;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.controlsfx.control.SegmentedButton;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Triage tab: from a symptom to the log that explains it. */
public final class TriageScreen implements Screen {
    private static final List<Map.Entry<Field, Function<Symptom, String>>> EXPORTED = List.of(
            exported("symptom", Symptom::title),
            exported("platforms", TriageScreen::platformsOf),
            exported("open_first", Symptom::open),
            exported("why", Symptom::why),
            exported("skip", Symptom::skip),
            exported("first_moves", symptom -> String.join("\n", symptom.moves())));

    private final Session session;
    private final CustomTextField search = new CustomTextField();
    private final SegmentedButton platforms = new SegmentedButton();
    private final TableView<Symptom> grid = new TableView<>();
    private final ScrollPane detail = Widgets.scrolling(new Label());
    private final ExportButton export;
    private final FindingsPane findings;
    private final BorderPane root = new BorderPane();
    private final StringProperty table = new SimpleStringProperty("");
    private TriageTable symptoms = new TriageTable(List.of());
    private TriageScope scope = new TriageScope(Optional.empty(), "");
    private String wanted = "";

    public TriageScreen(Session session) {
        this.session = session;
        export = new ExportButton(session, "triage", this::selection);
        search.setId("symptom-search");
        search.setLeft(new FontIcon(Feather.SEARCH));
        search.setPromptText("Describe the symptom, or paste the error");
        search.setAccessibleText(search.getPromptText());
        search.textProperty().subscribe((old, text) -> {
            wanted = "";
            list();
        });
        search.setOnAction(event -> session.tasks().onUi(grid::requestFocus));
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
        layOutGrid();
        HBox bar = Widgets.row(Widgets.grow(search), platforms, export);
        bar.getStyleClass().add("filter-bar");
        SplitPane sides = new SplitPane(grid, detail);
        sides.setDividerPositions(0.54);
        root.setId(Place.TRIAGE);
        findings = new FindingsPane(session);
        root.setTop(new VBox(findings, bar));
        root.setCenter(sides);
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public Place place() {
        return Place.of(Place.TRIAGE)
                .with(Place.FILTER, search.getText())
                .with(Place.SELECT, wanted)
                .with(Place.TABLE, table.get());
    }

    @Override
    public void show(Place place) {
        search.setText(place.get(Place.FILTER));
        wanted = place.get(Place.SELECT);
        if (!place.get(Place.TABLE).isEmpty()) {
            table.set(place.get(Place.TABLE));
        }
    }

    @Override
    public void refresh() {
        findings.refresh();
        TriageTable known = symptoms;
        session.tasks()
                .run(
                        work -> Map.entry(
                                known.rows().isEmpty() ? TriageTable.load() : known,
                                session.read(work, db -> TriageScope.of(db, session.source()))),
                        loaded -> {
                            symptoms = loaded.getKey();
                            scope = loaded.getValue();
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
    public List<Action> actions() {
        List<Action> actions =
                new ArrayList<>(detail.getContent() instanceof SymptomPane pane ? pane.actions() : List.of());
        actions.addAll(export.actions());
        return actions;
    }

    private void layOutGrid() {
        grid.getStyleClass().addAll("triage-grid", Tweaks.EDGE_TO_EDGE);
        grid.setAccessibleText("Symptoms");
        grid.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        grid.getColumns().add(column("Symptom", Symptom::title));
        grid.getColumns().add(column("Open first", Symptom::open));
        grid.getSelectionModel().selectedItemProperty().subscribe(symptom -> {
            if (symptom != null) {
                wanted = symptom.id();
            }
            detail.setContent(
                    symptom == null ? new Label() : new SymptomPane(session, symptom, scope.project(), table));
            detail.setVvalue(0);
        });
        grid.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            Symptom selected = grid.getSelectionModel().getSelectedItem();
            if (event.isShortcutDown() && event.getCode() == KeyCode.C && selected != null) {
                session.desk().copy(PlainText.forClipboard(fields(), List.of(rowOf(selected)), session.zone()));
            }
        });
    }

    private void list() {
        Toggle chosen = platforms.getToggleGroup().getSelectedToggle();
        List<Symptom> found = (chosen != null && chosen.getUserData() instanceof Platform platform
                        ? symptoms.on(platform)
                        : symptoms)
                .search(search.getText());
        int index = IntStream.range(0, found.size())
                .filter(i -> found.get(i).id().equals(wanted))
                .findFirst()
                .orElse(0);
        if (!found.equals(grid.getItems())) {
            grid.getSelectionModel().clearSelection();
            grid.getItems().setAll(found);
            grid.scrollTo(Math.max(0, index - 3));
        }
        grid.getSelectionModel().select(index);
        grid.setPlaceholder(
                symptoms.rows().isEmpty()
                        ? new Label("Loading…")
                        : Widgets.emptyState(
                                "No symptom has these words",
                                List.of(
                                        "Try fewer words or both platforms, or look for the message among the failures."),
                                Widgets.button(
                                        "Show what failed",
                                        Feather.LIST,
                                        () -> session.open(Place.queries("status:failed")))));
    }

    private static TableColumn<Symptom, String> column(String title, Function<Symptom, String> text) {
        TableColumn<Symptom, String> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(cell -> new SimpleStringProperty(text.apply(cell.getValue())));
        column.setCellFactory(owner -> {
            TableCell<Symptom, String> cell = new TableCell<>();
            Text wrapped = new Text();
            wrapped.textProperty().bind(cell.itemProperty());
            wrapped.wrappingWidthProperty().bind(column.widthProperty().subtract(20));
            wrapped.getStyleClass().add(Styles.TEXT);
            cell.setGraphic(wrapped);
            return cell;
        });
        return column;
    }

    private Selection selection() {
        return Selection.of(
                fields(), grid.getItems().stream().map(TriageScreen::rowOf).toList());
    }

    private static List<Field> fields() {
        return EXPORTED.stream().map(Map.Entry::getKey).toList();
    }

    private static Row rowOf(Symptom symptom) {
        return new Row(EXPORTED.stream()
                .collect(Collectors.toMap(
                        column -> column.getKey().name(),
                        column -> column.getValue().apply(symptom))));
    }

    static String platformsOf(Symptom symptom) {
        return symptom.platforms().stream().sorted().map(Platform::title).collect(Collectors.joining(" and "));
    }

    private static Map.Entry<Field, Function<Symptom, String>> exported(String name, Function<Symptom, String> value) {
        return Map.entry(Field.of(name, name, Field.Type.TEXT), value);
    }
}
