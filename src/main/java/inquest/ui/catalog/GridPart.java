package inquest.ui.catalog;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.question.Selection;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A part of a table's page that is a grid, with what the store lacks below it. */
final class GridPart extends VBox {
    private final RowGrid grid;
    private final Label notes = Widgets.paragraph("", Styles.TEXT_MUTED);
    private @Nullable Selection selection;

    GridPart(RowGrid grid) {
        this.grid = grid;
        VBox footer = new VBox(notes);
        footer.setId(grid.getId() + "-notes");
        footer.getStyleClass().add("catalog-notes");
        getChildren().addAll(Widgets.grow(grid), footer);
    }

    RowGrid grid() {
        return grid;
    }

    /** {@code whole} is what an export holds. */
    void show(Selection whole, List<Row> rows, String ifEmpty, List<String> gaps) {
        selection = whole;
        grid.show(whole.fields(), rows, ifEmpty);
        notes.setText(String.join(" ", gaps));
    }

    /** Shows {@code notice} in place of rows that are not there yet. */
    void clear(Node notice) {
        selection = null;
        grid.getItems().clear();
        grid.setPlaceholder(notice);
        notes.setText("");
    }

    Optional<Selection> selection() {
        return Optional.ofNullable(selection);
    }
}
