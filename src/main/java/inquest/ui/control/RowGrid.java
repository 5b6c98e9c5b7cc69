package inquest.ui.control;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.export.PlainText;
import inquest.text.Preview;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** A grid of rows that are all in memory. Enter, a double click or a link opens a row. */
public final class RowGrid extends TableView<Row> {
    public static final int ROW_HEIGHT = 25;
    private static final int WIDEST_NAME = 300;
    private static final int NARROWEST_TEXT = 200;
    private static final int MEASURED_ROWS = 200;

    private final Session session;
    private final Label placeholder = Widgets.label("", Styles.TEXT_MUTED);
    private List<Field> fields = List.of();
    private String linked = "";
    private Consumer<Row> open = row -> {};
    private Function<Row, Optional<Node>> icon = row -> Optional.empty();
    private Predicate<Row> leadsOn = row -> true;
    private String marked = "";

    public RowGrid(Session session, String id) {
        this.session = session;
        setId(id);
        setAccessibleText(id);
        getStyleClass().addAll("explorer-grid", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setFixedCellSize(ROW_HEIGHT);
        placeholder.setPadding(new Insets(16));
        placeholder.setWrapText(true);
        widthProperty().subscribe(this::stretchText);
        setRowFactory(view -> {
            TableRow<Row> line = new TableRow<>();
            line.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !line.isEmpty()) {
                    open.accept(line.getItem());
                }
            });
            return line;
        });
        setOnKeyPressed(event -> selected().ifPresent(row -> {
            if (event.getCode() == KeyCode.ENTER) {
                open.accept(row);
            } else if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
                session.desk().copyMasked(PlainText.forClipboard(fields, List.of(row), session.zone()));
                session.desk().say("Copied the row.");
            }
        }));
    }

    /** Makes the values of one field links. */
    public RowGrid opening(String field, Consumer<Row> action) {
        linked = field;
        open = row -> Optional.of(row).filter(leadsOn).ifPresent(action);
        return this;
    }

    /** Leaves the other rows plain, since they lead nowhere. */
    public RowGrid onlyWhere(Predicate<Row> test) {
        leadsOn = test;
        return this;
    }

    /** Puts an icon before the values of one field. */
    public RowGrid marking(String field, Function<Row, Optional<Node>> mark) {
        marked = field;
        icon = mark;
        return this;
    }

    /** Shows the fields that are {@link Field.Trait#SHOWN}. The selected row stays so if it is still there. */
    public void show(List<Field> all, List<Row> rows, String ifEmpty) {
        show(all, field -> field.is(Field.Trait.SHOWN), rows, ifEmpty);
    }

    /** A row is copied with all fields, shown or not. */
    public void show(List<Field> all, Predicate<Field> isShown, List<Row> rows, String ifEmpty) {
        Optional<Row> selected = selected();
        if (!all.equals(fields)) {
            fields = all;
            getColumns().setAll(all.stream().filter(isShown).map(this::column).toList());
        }
        placeholder.setText(ifEmpty);
        setPlaceholder(placeholder);
        getItems().setAll(rows);
        sort();
        selected.filter(rows::contains).ifPresent(getSelectionModel()::select);
        for (TableColumn<Row, ?> column : getColumns()) {
            Field field = (Field) column.getUserData();
            int characters = rows.stream()
                    .limit(MEASURED_ROWS)
                    .mapToInt(row -> widthInCharacters(field.formatIn(row, session.zone())))
                    .max()
                    .orElse(0);
            double values = 18 + 7.6 * characters + (field.name().equals(marked) ? 20 : 0);
            column.setPrefWidth(Math.max(30 + 8 * field.label().length(), Math.min(WIDEST_NAME, values)));
        }
        stretchText();
        refresh();
    }

    public void select(Predicate<Row> wanted) {
        getItems().stream().filter(wanted).findFirst().ifPresent(row -> {
            getSelectionModel().select(row);
            scrollTo(row);
        });
    }

    private static int widthInCharacters(String text) {
        return text.length() + (int) text.chars().filter(Character::isUpperCase).count() / 4;
    }

    private Optional<Row> selected() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem());
    }

    private TableColumn<Row, Row> column(Field field) {
        TableColumn<Row, Row> column = new TableColumn<>(field.label());
        column.setUserData(field);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(owner -> new FieldCell(field));
        column.setComparator(
                field.type().isNumber()
                        ? Comparator.comparing(row -> row.number(field.name()).orElse(-1L))
                        : field.type() == Field.Type.TIME
                                ? Comparator.comparing(
                                        row -> row.time(field.name()).orElse(Instant.MIN))
                                : Comparator.comparing(
                                        row -> row.text(field.name()).orElse(""), String.CASE_INSENSITIVE_ORDER));
        if (field.type().isNumber()) {
            column.getStyleClass().add("number");
        }
        return column;
    }

    /** The last column of free text takes the width that the others leave. */
    private void stretchText() {
        getColumns().stream()
                .filter(column -> ((Field) column.getUserData()).type() == Field.Type.TEXT)
                .reduce((first, second) -> second)
                .ifPresent(text -> {
                    double others = getColumns().stream()
                                    .mapToDouble(TableColumn::getWidth)
                                    .sum()
                            - text.getWidth();
                    text.setPrefWidth(Math.max(NARROWEST_TEXT, getWidth() - others - 16));
                });
    }

    private final class FieldCell extends TableCell<Row, Row> {
        private static final int LONGEST_TIP = 1_000;

        private final Field field;
        private final Hyperlink link = Widgets.link("", () -> open.accept(getItem()));

        FieldCell(Field field) {
            this.field = field;
            link.setFocusTraversable(false);
            // A tooltip for each cell would be slow to make, and few are ever needed.
            setOnMouseEntered(event -> setTooltip(Optional.ofNullable(getItem())
                    .flatMap(row -> row.text(field.name()))
                    .filter(text -> field.type().isText() && text.length() * 8 > getWidth())
                    .map(FieldCell::tip)
                    .orElse(null)));
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            if (row == null || empty) {
                setText(null);
                setGraphic(null);
                return;
            }
            Object value = row.get(field.name());
            String text = value == null && field.type().isNumber() ? "–" : field.formatIn(row, session.zone());
            boolean isLink = field.name().equals(linked) && value != null && leadsOn.test(row);
            link.setText(text);
            setText(isLink ? null : text);
            setGraphic(
                    isLink
                            ? link
                            : field.name().equals(marked) ? icon.apply(row).orElse(null) : null);
        }

        private static Tooltip tip(String text) {
            Tooltip tip = new Tooltip(Preview.shorten(text, LONGEST_TIP));
            tip.setWrapText(true);
            tip.setMaxWidth(640);
            return tip;
        }
    }
}
