package inquest.ui.catalog;

import atlantafx.base.theme.Styles;
import inquest.catalog.Dossier;
import inquest.model.InquestException;
import inquest.model.Row;
import inquest.question.Filter;
import inquest.question.Selection;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.ExportButton;
import inquest.ui.control.Place;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** All about one table. It keeps its controls from one table to the next. */
final class TablePage extends VBox {
    /** The parts, as {@link Place#PANEL} names them. */
    static final String STORY = "story";

    static final String COLUMNS = "columns";
    static final String ACCESS = "access";
    static final String PROTECTED = "protected";
    static final String GRANTS = "grants";
    static final String CHECK = "check";

    /** No statement is in the name of a group. */
    private static final Set<String> OF_GROUPS = Set.of("granted to everyone", "group, members not known");

    private final Session session;
    private final TableHeading heading;
    private final StoryPane story;
    private final GridPart columns;
    private final GridPart review;
    private final GridPart protectedReads;
    private final GridPart grants;
    private final CheckPane check;
    private final TabPane parts = new TabPane();
    private final Tab definition = new Tab("Definition");
    private final ExportButton export;
    private final Node windowChoice;
    private @Nullable Page page;

    TablePage(Session session, Loads loads, Node windowChoice) {
        this.session = session;
        this.windowChoice = windowChoice;
        heading = new TableHeading(session, loads);
        story = new StoryPane(session);
        columns = new GridPart(new RowGrid(session, COLUMNS).opening("name", this::openColumn));
        review = new GridPart(new RowGrid(session, ACCESS)
                .opening("principal", this::openReader)
                .onlyWhere(
                        row -> row.text("finding").filter(OF_GROUPS::contains).isEmpty())
                .marking("finding", TablePage::icon));
        protectedReads = new GridPart(new RowGrid(session, PROTECTED).opening("principal", this::openReader));
        grants = new GridPart(new RowGrid(session, GRANTS));
        check = new CheckPane(session);
        export = new ExportButton(
                session,
                "table",
                () -> shownPart()
                        .flatMap(GridPart::selection)
                        .orElseThrow(() -> InquestException.input("This part of the page has no rows to export.")));
        add(STORY, "Story", story.part());
        add(COLUMNS, "Columns", columns);
        add(ACCESS, "Access review", review);
        add(PROTECTED, "Protected columns", protectedReads);
        add(GRANTS, "Grants", grants);
        add(CHECK, "Check now", check);
        definition.setUserData("definition");
        parts.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        parts.getStyleClass().add(Styles.DENSE);
        parts.getSelectionModel()
                .selectedItemProperty()
                .subscribe(tab -> export.setDisable(shownPart().isEmpty()));
        setId("table-page");
        getChildren().addAll(heading, Widgets.grow(parts));
    }

    String part() {
        return String.valueOf(parts.getSelectionModel().getSelectedItem().getUserData());
    }

    /** Shows what is there at once. The rest waits for {@link #show(Usage)}. */
    void show(Page shown) {
        page = shown;
        heading.show(shown, List.of(windowChoice, export));
        showColumns(shown.outline().columns(), shown.columns());
        grants.show(shown.outline().grants(), shown.grants(), "No grant is known.", shown.grantGaps());
        check.show(shown.table());
        Optional<String> sql = shown.listing().flatMap(row -> row.text("definition"));
        if (sql.isEmpty()) {
            parts.getTabs().remove(definition);
        } else {
            VBox content = new VBox(SqlView.toCopy(session.desk(), "Its query", sql.get()));
            content.getStyleClass().add("detail");
            definition.setContent(Widgets.scrolling(content));
            if (!parts.getTabs().contains(definition)) {
                parts.getTabs().add(definition);
            }
        }
    }

    void show(Usage usage) {
        Dossier dossier = usage.dossier();
        story.show(usage);
        if (!dossier.hasReads()) {
            return;
        }
        String noneSeen = Formats.lowerFirst(usage.noneSeen());
        showColumns(dossier.columns(), usage.columns());
        review.show(
                dossier.review(),
                usage.review(),
                "No grant is known. Reads: " + noneSeen,
                usage.gaps().review());
        protectedReads.show(
                dossier.protectedReads(),
                usage.protectedReads(),
                "No mask is known. Reads of row-filtered or tagged columns: " + noneSeen,
                usage.gaps().protection());
    }

    /** Puts a notice in place of the parts that tell who read the table, and perhaps of its story. */
    void clearUsage(Supplier<Node> notice, boolean storyToo) {
        if (storyToo) {
            story.clear(notice.get());
        }
        review.clear(notice.get());
        protectedReads.clear(notice.get());
    }

    /** Opens the part and picks the column that a place names. */
    void reveal(Place place) {
        String column = place.get(Place.COLUMN);
        String part = place.get(Place.PANEL).isEmpty() ? column.isEmpty() ? STORY : COLUMNS : place.get(Place.PANEL);
        select(part);
        columns.grid()
                .select(row -> row.text("name").filter(column::equalsIgnoreCase).isPresent());
    }

    /** Moves the keyboard to the open part. */
    void focus() {
        // A tab adds its content to the scene only once it is styled.
        applyCss();
        shownPart().ifPresentOrElse(part -> part.grid().requestFocus(), check::focus);
    }

    List<Action> actions() {
        List<Action> actions = new ArrayList<>(heading.actions());
        actions.add(Action.of("Run Check now on this table", "Shortcut+Shift+K", () -> {
            select(CHECK);
            check.run();
        }));
        for (Tab tab : parts.getTabs()) {
            actions.add(Action.of(
                    "Show this table's " + Formats.lowerFirst(tab.getText()),
                    "Alt+" + (parts.getTabs().indexOf(tab) + 1),
                    () -> {
                        parts.getSelectionModel().select(tab);
                        focus();
                    }));
        }
        actions.addAll(export.actions());
        return actions;
    }

    private void showColumns(Selection whole, List<Row> rows) {
        columns.show(
                whole, rows, "No column is known.", Objects.requireNonNull(page).columnGaps());
    }

    private void add(String id, String title, Node content) {
        Tab tab = new Tab(title, content);
        tab.setId("part-" + id);
        tab.setUserData(id);
        parts.getTabs().add(tab);
    }

    private void select(String part) {
        parts.getTabs().stream()
                .filter(tab -> part.equals(tab.getUserData()))
                .forEach(parts.getSelectionModel()::select);
    }

    private Optional<GridPart> shownPart() {
        return Optional.ofNullable(parts.getSelectionModel().getSelectedItem())
                .map(Tab::getContent)
                .filter(GridPart.class::isInstance)
                .map(GridPart.class::cast);
    }

    private void openColumn(Row row) {
        session.open(Place.lineage(Objects.requireNonNull(page).table().name())
                .with(Place.COLUMN, row.text("name").orElseThrow()));
    }

    /** Not narrowed to this table, since a read through a view does not name it. */
    private void openReader(Row row) {
        row.text("principal").ifPresent(person -> session.open(Place.queries(Filter.term("user", person))));
    }

    private static Optional<Node> icon(Row row) {
        return row.text("finding").map(finding -> switch (finding) {
            case "read without a visible grant" -> Widgets.icon(Feather.HELP_CIRCLE, Theme.Role.WARNING);
            case "granted to everyone" -> Widgets.icon(Feather.GLOBE, Theme.Role.WARNING);
            case "granted, no USE grant seen" -> Widgets.icon(Feather.LOCK, Theme.Role.MUTED);
            case "granted, not seen reading" -> Widgets.icon(Feather.MOON, Theme.Role.ACCENT);
            case "granted and read", "granted, seen only writing" -> Widgets.icon(Feather.CHECK, Theme.Role.SUCCESS);
            case "group, members not known" -> Widgets.icon(Feather.USERS, Theme.Role.MUTED);
            default -> Widgets.icon(Feather.EYE, Theme.Role.MUTED);
        });
    }
}
