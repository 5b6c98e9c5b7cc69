package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.View;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** A few rows of a view within a pane. An unknown number is a dash. */
final class SmallTable extends GridPane {
    /** The first column is a link that opens its row. */
    SmallTable(Session session, View view, List<Row> rows, Consumer<Row> open, String... columns) {
        super(12, 2);
        for (int column = 0; column < columns.length; column++) {
            Field field = view.field(columns[column]);
            boolean isWords = field.type() == Field.Type.NAME || field.type() == Field.Type.TEXT;
            ColumnConstraints width = new ColumnConstraints();
            width.setMinWidth(isWords ? 60 : USE_PREF_SIZE);
            if (field.type() == Field.Type.TEXT) {
                // It takes the room that the others leave.
                width.setPrefWidth(60);
                width.setHgrow(Priority.ALWAYS);
            }
            width.setHalignment(field.type().isNumber() ? HPos.RIGHT : HPos.LEFT);
            getColumnConstraints().add(width);
            add(Widgets.label(field.label(), Styles.TEXT_MUTED), column, 0);
            for (int line = 0; line < rows.size(); line++) {
                Row row = rows.get(line);
                String text = row.get(field.name()) == null && field.type().isNumber()
                        ? "–"
                        : field.formatIn(row, session.zone());
                Labeled cell = column == 0 ? Widgets.link(text, () -> open.accept(row)) : new Label(text);
                if (field.type() == Field.Type.STATUS && !text.isEmpty()) {
                    Widgets.showStatus(cell, text);
                } else if (isWords && !text.isEmpty()) {
                    cell.setTooltip(new Tooltip(text));
                }
                add(cell, column, line + 1);
            }
        }
    }
}
