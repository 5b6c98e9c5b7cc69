package inquest.ui.explorer;

import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Histogram;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import org.jspecify.annotations.Nullable;

/** One value of a grid, or a word on why there is none. */
final class FieldCell extends TableCell<PagedRows.Token, Optional<Row>> {
    private static final PseudoClass ABSENT = PseudoClass.getPseudoClass("absent");

    private final Field field;
    private final Session session;
    private final Predicate<Field> isAttribution;

    FieldCell(Session session, Field field, Predicate<Field> isAttribution) {
        this.session = session;
        this.isAttribution = isAttribution;
        this.field = field;
        if (Set.of("text", "example", "preview").contains(field.name())) {
            getStyleClass().add("code");
        }
    }

    @Override
    @SuppressWarnings("NullableOptional") // JavaFX passes null to an empty cell.
    protected void updateItem(@Nullable Optional<Row> item, boolean empty) {
        super.updateItem(item, empty);
        Row row = item == null || empty ? null : item.orElse(null);
        Object value = row == null ? null : row.get(field.name());
        pseudoClassStateChanged(ABSENT, value == null);
        if (field.type() == Field.Type.STATUS && value != null) {
            if (!value.equals(getText())) {
                Widgets.showStatus(this, value.toString());
            }
            return;
        }
        setGraphic(null);
        setText(empty ? null : row == null ? "…" : value == null ? absence(row) : field.formatIn(row, session.zone()));
    }

    private String absence(Row row) {
        if (isAttribution.test(field) || field.name().equals("cost")) {
            return field.name().equals("cost") ? "unknown" : Histogram.UNATTRIBUTED;
        }
        if (!field.name().equals("text")) {
            return field.name().equals("example") ? "no SQL, or redacted" : "–";
        }
        return switch (row.text("text_state").orElse("")) {
            case "redacted" -> "redacted";
            case "none" ->
                "no SQL: "
                        + row.text("destination")
                                .map(table -> "writes " + table)
                                .orElse("not a query");
            default -> "–";
        };
    }
}
