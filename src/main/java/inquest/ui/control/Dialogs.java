package inquest.ui.control;

import atlantafx.base.theme.Styles;
import inquest.model.InquestException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Dialogs that belong to the window and share its look. */
public final class Dialogs {
    public static final ButtonType CLOSE = new ButtonType("Close", ButtonBar.ButtonData.CANCEL_CLOSE);
    public static final ButtonType CANCEL = new ButtonType("Cancel", ButtonBar.ButtonData.CANCEL_CLOSE);

    private Dialogs() {}

    /** A dialog that is not shown yet. */
    public static Dialog<ButtonType> create(Desk desk, String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(desk.stage());
        dialog.setTitle(title);
        dialog.setResizable(true);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().setAll(buttons);
        return dialog;
    }

    /** Shows something to read, as large as asked for or as the window allows. */
    public static void show(Desk desk, String title, Region content, double width, double height) {
        content.setPrefSize(
                Math.min(width, desk.stage().getWidth() - 80),
                Math.min(height, desk.stage().getHeight() - 150));
        create(desk, title, content, CLOSE).show();
    }

    /** Asks a question. Enter does not answer yes, so that a stray key agrees to nothing. */
    public static Dialog<ButtonType> confirm(
            Desk desk, String title, String question, String yes, Consumer<Boolean> answer) {
        Label text = Widgets.paragraph(question);
        text.setPrefWidth(440);
        ButtonType agree = new ButtonType(yes, ButtonBar.ButtonData.APPLY);
        Dialog<ButtonType> dialog = create(desk, title, text, CANCEL, agree);
        dialog.setOnShown(event -> dialog.getDialogPane().lookupButton(CANCEL).requestFocus());
        dialog.setOnHidden(event -> answer.accept(agree.equals(dialog.getResult())));
        dialog.show();
        return dialog;
    }

    /**
     * Asks for some texts, starting from {@code fields}: names and first values. If {@code accept} throws, the dialog
     * stays open and shows why.
     */
    public static void ask(
            Desk desk, String title, List<Map.Entry<String, String>> fields, String ok, Consumer<List<String>> accept) {
        VBox form = new VBox(6);
        form.setPrefWidth(400);
        List<TextField> inputs = new ArrayList<>();
        for (Map.Entry<String, String> field : fields) {
            TextField input = new TextField(field.getValue());
            Label name = Widgets.paragraph(field.getKey());
            name.setLabelFor(input);
            inputs.add(input);
            form.getChildren().addAll(name, input);
        }
        form(
                desk,
                title,
                form,
                inputs.get(0),
                ok,
                () -> accept.accept(
                        inputs.stream().map(input -> input.getText().strip()).toList()));
    }

    /** Shows a form. If {@code accept} throws, the dialog stays open and shows why. */
    public static void form(Desk desk, String title, VBox form, Node first, String ok, Runnable accept) {
        Label problem = Widgets.label("", Styles.DANGER);
        problem.setWrapText(true);
        problem.setMinHeight(48);
        problem.setAlignment(Pos.TOP_LEFT);
        form.getChildren().add(problem);
        ButtonType done = new ButtonType(ok, ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog = create(desk, title, form, CANCEL, done);
        dialog.getDialogPane().lookupButton(done).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                accept.run();
            } catch (InquestException e) {
                problem.setText(e.getMessage());
                event.consume();
            }
        });
        dialog.setOnShown(event -> Platform.runLater(first::requestFocus));
        dialog.show();
    }
}
