package inquest.ui.explorer;

import inquest.question.Field;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses the columns of a grid. */
final class ColumnMenu extends MenuButton {
    ColumnMenu(ExplorerModel model) {
        super("", new FontIcon(Feather.COLUMNS));
        setAccessibleText("Columns");
        setTooltip(new Tooltip("Columns"));
        setMinWidth(USE_PREF_SIZE);
        setOnShowing(event -> model.answer().get().ifPresent(answer -> list(model, answer)));
    }

    private void list(ExplorerModel model, ExplorerModel.Answer answer) {
        getItems().clear();
        for (Field field : answer.question().columns()) {
            if (!field.is(Field.Trait.BULKY)) {
                CheckMenuItem item = new CheckMenuItem(field.label());
                item.setSelected(answer.columns().contains(field));
                item.setDisable(field.equals(answer.question().sortColumn())
                        || answer.question().dimensions().contains(field));
                item.setOnAction(event -> model.setShown(answer.question(), field, item.isSelected()));
                getItems().add(item);
            }
        }
    }
}
