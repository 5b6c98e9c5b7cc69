package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.cost.Prices;
import inquest.findings.Finding;
import inquest.findings.Findings;
import inquest.findings.RuleResult;
import inquest.findings.Thresholds;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.question.Listed;
import inquest.question.Selection;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.BusyLine;
import inquest.ui.control.ExportButton;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the rules found in the window, and how many of them could be checked. */
final class FindingList extends VBox {
    private final Session session;
    private final Tasks.Latest checking;
    private final Label heading = Widgets.label("Checking the rules…", Styles.TEXT_BOLD);
    private final Hyperlink rules = Widgets.link("", this::openRules);
    private final TableView<Findings.Found> grid = new TableView<>();
    private final ExportButton export;
    private Optional<Findings> findings = Optional.empty();

    FindingList(Session session) {
        this.session = session;
        checking = session.tasks().latest();
        export = new ExportButton(session, "findings", this::selection);
        export.getStyleClass().add(Styles.SMALL);
        setId("findings");
        heading.setMinWidth(USE_PREF_SIZE);
        HBox bar = Widgets.row(heading, rules, Widgets.spacer(), export);
        bar.setId("findings-bar");
        grid.getStyleClass().addAll("explorer-grid", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        grid.setAccessibleText("Findings");
        grid.setFixedCellSize(RowGrid.ROW_HEIGHT);
        grid.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        grid.setPlaceholder(new Label());
        grid.getColumns()
                .add(column(
                        "Severity",
                        96,
                        96,
                        (cell, found) -> showSeverity(cell, found.finding().severity())));
        grid.getColumns()
                .add(column(
                        "Finding",
                        165,
                        165,
                        (cell, found) -> cell.setText(found.rule().about().title())));
        grid.getColumns().add(column("Subject", 120, 2000, (cell, found) -> {
            cell.setText(found.finding().subject());
            cell.setTextOverrun(
                    found.finding().table().isPresent() ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
        }));
        grid.getColumns()
                .add(column(
                        "At stake",
                        120,
                        2000,
                        (cell, found) -> cell.setText(found.finding().stake().text())));
        getChildren().addAll(bar, new BusyLine(checking.busy()), Widgets.grow(grid));
    }

    static <T extends Labeled> T showSeverity(T target, Finding.Severity severity) {
        target.setText(Formats.upperFirst(severity.id()));
        target.setGraphic(
                switch (severity) {
                    case HIGH -> Widgets.icon(Feather.ALERT_OCTAGON, Theme.Role.DANGER);
                    case MEDIUM -> Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.WARNING);
                    case LOW -> Widgets.icon(Feather.INFO, Theme.Role.ACCENT);
                });
        return target;
    }

    TableView<Findings.Found> grid() {
        return grid;
    }

    List<Action> actions() {
        return List.of(
                Action.of("Rules and thresholds…", this::openRules), Action.of("Export the findings…", export::show));
    }

    /** {@code then} runs once the new findings are listed. */
    void refresh(Runnable then) {
        String source = session.source().name();
        TimeWindow window = session.window();
        ZoneId zone = session.zone();
        checking.run(
                work -> {
                    Prices prices = Prices.of(session.desk().home(), source);
                    Thresholds thresholds = Thresholds.of(session.desk().home(), source);
                    return session.read(work, db -> Findings.of(db, prices, thresholds, window, zone));
                },
                read -> {
                    show(read);
                    then.run();
                },
                failure -> {
                    findings = Optional.empty();
                    heading.setText("No rule was checked");
                    rules.setText("");
                    grid.getItems().clear();
                    grid.setPlaceholder(Widgets.paragraph(failure.getMessage()));
                });
    }

    private void show(Findings read) {
        findings = Optional.of(read);
        List<Findings.Found> found = read.found();
        long checked = read.results().size() - read.count(RuleResult.State.NOT_CHECKED);
        heading.setText(
                checked == 0
                        ? "No rule could be checked"
                        : found.isEmpty() ? "No findings" : Formats.count(found.size(), "finding"));
        rules.setText(read.tally());
        grid.setPlaceholder(Widgets.emptyState(
                checked == 0 ? "Nothing to check in this window" : "The rules that were checked found nothing",
                List.of(
                        checked == read.results().size()
                                ? "They see only what is stored."
                                : "A rule that was not checked says nothing about health."),
                Widgets.button("See each rule", Feather.CHECK_SQUARE, this::openRules)));
        grid.getItems().setAll(found);
    }

    private void openRules() {
        findings.ifPresent(known -> RulesDialog.open(session, known));
    }

    private Selection selection() {
        Listed listed = findings.orElseThrow(() -> InquestException.input("There are no findings to export yet."))
                .listed();
        return listed.select(listed.question("", "", session.zone()));
    }

    private static TableColumn<Findings.Found, Findings.Found> column(
            String title, double least, double most, BiConsumer<TableCell<?, ?>, Findings.Found> fill) {
        TableColumn<Findings.Found, Findings.Found> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setMinWidth(least);
        column.setMaxWidth(most);
        column.setPrefWidth(Math.min(most, 260));
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(owner -> {
            TableCell<Findings.Found, Findings.Found> cell = new TableCell<>();
            cell.itemProperty().subscribe(found -> {
                cell.setText(null);
                cell.setGraphic(null);
                if (found != null) {
                    fill.accept(cell, found);
                }
            });
            return cell;
        });
        return column;
    }
}
