package inquest.ui.shell;

import atlantafx.base.theme.Styles;
import inquest.ui.control.Action;
import inquest.ui.control.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Every action with its shortcut, found by typing. */
final class Palette {
    private final StackPane window;
    private final Supplier<List<Action>> actions;
    private final Function<String, List<Action>> searches;
    private final TextField input = new TextField();
    private final ListView<Action> list = new ListView<>();
    private final StackPane shade = new StackPane();
    private @Nullable Node focusedBefore;

    Palette(StackPane window, Supplier<List<Action>> actions, Function<String, List<Action>> searches) {
        this.window = window;
        this.actions = actions;
        this.searches = searches;
        input.setId("palette");
        input.setPromptText("A command, a table, an id or words to search for");
        input.textProperty().subscribe(this::narrow);
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
        list.setFocusTraversable(false);
        list.getStyleClass().add(Styles.DENSE);
        list.setCellFactory(view -> new ActionCell());
        list.setOnMouseClicked(event -> runSelected());
        VBox box = new VBox(8, input, Widgets.grow(list));
        box.getStyleClass().add("palette");
        box.setMaxSize(620, 460);
        shade.getChildren().add(box);
        shade.getStyleClass().add("shade");
        shade.setOnMousePressed(event -> {
            if (shade.equals(event.getTarget())) {
                close();
            }
        });
    }

    boolean isOpen() {
        return window.getChildren().contains(shade);
    }

    void open() {
        if (!isOpen()) {
            focusedBefore = window.getScene().getFocusOwner();
            window.getChildren().add(shade);
            input.clear();
            narrow();
            input.requestFocus();
        }
    }

    private void close() {
        window.getChildren().remove(shade);
        if (focusedBefore != null) {
            focusedBefore.requestFocus();
        }
    }

    private void narrow() {
        String typed = input.getText().strip();
        List<String> words = List.of(typed.toLowerCase(Locale.ROOT).split("\\s+", -1));
        list.getItems()
                .setAll(actions.get().stream()
                        .filter(action -> words.stream().allMatch(action.title().toLowerCase(Locale.ROOT)::contains))
                        .sorted(Comparator.comparing(action ->
                                !action.title().toLowerCase(Locale.ROOT).contains(String.join(" ", words))))
                        .toList());
        if (!typed.isEmpty()) {
            list.getItems().addAll(searches.apply(typed));
        }
        pick(0);
    }

    private void steer(KeyEvent event) {
        int picked = list.getSelectionModel().getSelectedIndex();
        switch (event.getCode()) {
            case DOWN, TAB -> pick(picked + 1);
            case UP -> pick(picked - 1);
            case ENTER -> runSelected();
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void pick(int index) {
        int wrapped = Math.floorMod(index, Math.max(1, list.getItems().size()));
        list.getSelectionModel().select(wrapped);
        list.scrollTo(Math.max(0, wrapped - 8));
    }

    private void runSelected() {
        Action picked = list.getSelectionModel().getSelectedItem();
        close();
        if (picked != null) {
            picked.run().run();
        }
    }

    private static final class ActionCell extends ListCell<Action> {
        @Override
        protected void updateItem(@Nullable Action action, boolean empty) {
            super.updateItem(action, empty);
            setPrefWidth(0);
            setGraphic(
                    action == null || empty
                            ? null
                            : Widgets.row(
                                    new Label(action.title()),
                                    Widgets.spacer(),
                                    Widgets.label(
                                            action.keys()
                                                    .map(KeyCombination::getDisplayText)
                                                    .orElse(""),
                                            Styles.TEXT_MUTED)));
        }
    }
}
