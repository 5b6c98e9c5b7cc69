package inquest.ui.explorer;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Histogram;
import inquest.question.Question;
import inquest.text.Formats;
import inquest.ui.control.Session;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The table of an explorer. It sorts in SQL and never holds more than a few pages. */
final class Grid extends TableView<PagedRows.Token> {
    /** A table takes seconds to select many more. Export is the way to take everything. */
    static final int MOST_SELECTED = 1_000;

    private static final int ROW_HEIGHT = 25;
    private static final int SCROLL_BAR = 16;
    private static final int NARROWEST_TEXT = 220;
    private static final int WIDEST_NAME = 290;

    /** Columns come in this order, ahead of the others. */
    private static final List<String> LEADING =
            List.of("start_time", "time", "status", "duration_ms", "user", "action", "object", "error", "text");

    private final Session session;
    private final Consumer<Field> sortBy;
    private final ObjectProperty<Optional<Row>> focusedRow = new SimpleObjectProperty<>(Optional.empty());
    private final Map<Field, TableColumn<PagedRows.Token, Optional<Row>>> columns = new HashMap<>();
    private List<Field> fields = List.of();

    /** The columns whose empty value is a part of a total. */
    private List<Field> attributions = List.of();

    Grid(Session session, Consumer<Field> sortBy) {
        this.session = session;
        this.sortBy = sortBy;
        getStyleClass().addAll("explorer-grid", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Rows");
        setFixedCellSize(ROW_HEIGHT);
        setPlaceholder(new Label());
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getSelectionModel().selectedIndexProperty().subscribe(index -> follow(index.intValue()));
        addEventFilter(MouseEvent.MOUSE_CLICKED, this::sortOnHeaderClick);
        addEventFilter(MouseEvent.MOUSE_PRESSED, this::limitRange);
        addEventFilter(KeyEvent.KEY_PRESSED, this::limitKeys);
        widthProperty().subscribe(this::stretchText);
    }

    /** The row that was selected last. */
    ReadOnlyObjectProperty<Optional<Row>> focusedRow() {
        return focusedRow;
    }

    void show(ExplorerModel.Answer answer) {
        List<Field> ordered = answer.columns().stream()
                .sorted(Comparator.comparingInt(field -> position(answer.question(), field)))
                .toList();
        attributions = answer.question().view().isStored()
                ? List.of()
                : answer.question().groupBy().stream()
                        .map(answer.question()::field)
                        .toList();
        setItems(answer.rows());
        if (!ordered.equals(fields)) {
            fields = ordered;
            // A column that is kept keeps its cells, which are slow to make.
            getColumns()
                    .setAll(ordered.stream()
                            .map(field -> columns.computeIfAbsent(field, this::column))
                            .toList());
        }
        for (TableColumn<PagedRows.Token, ?> column : getColumns()) {
            Field field = (Field) column.getUserData();
            boolean sorted = field.name().equals(answer.question().sortColumn().name());
            String label = answer.question().isGrouped()
                            && field.is(Field.Trait.SUMMED)
                            && answer.question().view().isStored()
                    ? "Σ " + field.label()
                    : field.label();
            if (field.equals(Question.COUNT) && !answer.question().view().isStored()) {
                label = Formats.upperFirst(answer.question().view().noun()) + "s";
            }
            column.setText(label + (!sorted ? "" : answer.question().descending() ? " ↓" : " ↑"));
        }
        if (!answer.isRepeat()) {
            scrollTo(0);
        }
        fitColumns(answer.rows());
    }

    /** Widens columns to the first page's values. Counting characters is far quicker than laying out text. */
    private void fitColumns(PagedRows rows) {
        for (TableColumn<PagedRows.Token, ?> column : getColumns()) {
            Field field = (Field) column.getUserData();
            int characters = switch (field.type()) {
                case TIME -> 18;
                case STATUS -> 12;
                case NAME, MONEY, AMOUNT ->
                    IntStream.range(0, Math.min(rows.size(), PagedRows.PAGE))
                            .map(i -> rows.row(i)
                                    .get()
                                    .map(row -> field.formatIn(row, session.zone()))
                                    .map(Grid::widthInCharacters)
                                    .orElse(0))
                            .map(width -> width == 0 && attributions.contains(field)
                                    ? Histogram.UNATTRIBUTED.length()
                                    : width)
                            .max()
                            .orElse(0);
                default -> 9;
            };
            double needed = Math.max(18 + 8 * column.getText().length(), Math.min(WIDEST_NAME, 14 + 7.4 * characters));
            column.setPrefWidth(Math.max(column.getWidth(), isLongText(field) ? NARROWEST_TEXT : needed));
        }
        stretchText();
    }

    private static int widthInCharacters(String name) {
        return name.length()
                + (int) name.chars()
                                .filter(c -> Character.isUpperCase(c) || Character.isDigit(c))
                                .count()
                        / 6;
    }

    /** The field of the cell that holds a node. */
    static Optional<Field> fieldAt(@Nullable Node node) {
        return ancestor(node, TableCell.class)
                .map(cell -> cell.getTableColumn())
                .map(column -> (Field) column.getUserData());
    }

    static <T> Optional<T> ancestor(@Nullable Node node, Class<T> type) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    private void follow(int index) {
        focusedRow.unbind();
        if (index < 0 || index >= getItems().size()) {
            focusedRow.set(Optional.empty());
        } else {
            focusedRow.bind(slot(index));
        }
    }

    private ObjectProperty<Optional<Row>> slot(int index) {
        return ((PagedRows) getItems()).row(index);
    }

    private static int position(Question question, Field field) {
        if (!question.view().isStored()) {
            // Ids that only tell things apart go last, and what was spent comes straight after what it was spent on.
            return field.name().matches("fingerprint|job_key")
                    ? 5
                    : question.dimensions().contains(field)
                            ? 0
                            : isLongText(field)
                                    ? 4
                                    : question.isGrouped() && field.type() == Field.Type.MONEY
                                            ? (field.is(Field.Trait.SUMMED) ? 1 : 2)
                                            : 3;
        }
        if (question.isGrouped()) {
            return field.name().equals("fingerprint")
                    ? 2
                    : isLongText(field) && !question.dimensions().contains(field) ? 1 : 0;
        }
        return LEADING.contains(field.name()) ? LEADING.indexOf(field.name()) : LEADING.size();
    }

    private static boolean isLongText(Field field) {
        return field.type() == Field.Type.TEXT;
    }

    private TableColumn<PagedRows.Token, Optional<Row>> column(Field field) {
        TableColumn<PagedRows.Token, Optional<Row>> column = new TableColumn<>();
        column.setUserData(field);
        column.setSortable(false);
        column.setCellValueFactory(cell -> slot(cell.getValue().index()));
        column.setCellFactory(owner -> new FieldCell(session, field, shown -> attributions.contains(shown)));
        if (field.type().isNumber()) {
            column.getStyleClass().add("number");
        }
        return column;
    }

    /** The columns of free text share the width that the others leave. */
    private void stretchText() {
        Map<Boolean, List<TableColumn<PagedRows.Token, ?>>> byText = getColumns().stream()
                .collect(Collectors.partitioningBy(column -> isLongText((Field) column.getUserData())));
        double left = getWidth()
                - SCROLL_BAR
                - byText.getOrDefault(false, List.of()).stream()
                        .mapToDouble(TableColumn::getWidth)
                        .sum();
        List<TableColumn<PagedRows.Token, ?>> texts = byText.getOrDefault(true, List.of());
        texts.forEach(text -> text.setPrefWidth(Math.max(NARROWEST_TEXT, left / texts.size())));
    }

    private void sortOnHeaderClick(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            ancestor(event.getPickResult().getIntersectedNode(), TableColumnHeader.class)
                    .map(TableColumnHeader::getTableColumn)
                    .map(column -> (Field) column.getUserData())
                    .ifPresent(sortBy);
        }
    }

    private void limitRange(MouseEvent event) {
        int from = Math.max(0, getSelectionModel().getSelectedIndex());
        ancestor(event.getPickResult().getIntersectedNode(), TableRow.class)
                .filter(row -> event.isShiftDown() && Math.abs(row.getIndex() - from) > MOST_SELECTED)
                .ifPresent(row -> refuse(event));
    }

    private void limitKeys(KeyEvent event) {
        boolean selectsToEnd =
                event.isShiftDown() && (event.getCode() == KeyCode.END || event.getCode() == KeyCode.HOME);
        boolean selectsAll = event.isShortcutDown() && event.getCode() == KeyCode.A;
        if ((selectsToEnd || selectsAll) && getItems().size() > MOST_SELECTED) {
            refuse(event);
        }
    }

    private void refuse(InputEvent event) {
        event.consume();
        session.desk()
                .say("At most " + Formats.count(MOST_SELECTED, "row")
                        + " can be selected. Export saves all that match.");
    }
}
