package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.View;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** A few rows of a view within a pane. An unknown number is a dash, and free text has a line of its own. */
final class SmallTable extends GridPane {
    /** The first column is a link that opens its row. */
    SmallTable(Session session, View view, List<Row> rows, Consumer<Row> open, String... columns) {
        super(12, 2);
        Map<Boolean, List<Field>> byKind = Stream.of(columns)
                .map(view::field)
                .collect(Collectors.partitioningBy(field -> field.type() == Field.Type.TEXT));
        List<Field> fields = byKind.getOrDefault(false, List.of());
        for (Field field : fields) {
            ColumnConstraints width = new ColumnConstraints();
            width.setMinWidth(field.type() == Field.Type.NAME ? 60 : USE_PREF_SIZE);
            width.setHalignment(field.type().isNumber() ? HPos.RIGHT : HPos.LEFT);
            getColumnConstraints().add(width);
            addRow(0, Widgets.label(field.label(), Styles.TEXT_MUTED));
        }
        // Free text may also use the room beside the columns.
        getColumnConstraints().add(new ColumnConstraints(0, 0, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true));
        int line = 1;
        for (Row row : rows) {
            for (Field field : fields) {
                String text = row.get(field.name()) == null && field.type().isNumber()
                        ? "–"
                        : field.formatIn(row, session.zone());
                Labeled cell =
                        field.equals(fields.get(0)) ? Widgets.link(text, () -> open.accept(row)) : new Label(text);
                if (field.type() == Field.Type.STATUS && !text.isEmpty()) {
                    Widgets.showStatus(cell, text);
                } else if (field.type() == Field.Type.NAME && !text.isEmpty()) {
                    cell.setTooltip(new Tooltip(text));
                }
                addRow(line, cell);
            }
            line++;
            for (Field field : byKind.getOrDefault(true, List.of())) {
                if (row.get(field.name()) != null) {
                    add(
                            Widgets.paragraph(field.formatIn(row, session.zone()), Styles.TEXT_MUTED),
                            0,
                            line++,
                            fields.size() + 1,
                            1);
                }
            }
        }
    }
}
