package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.RemoteModelViews;
import inquest.googlesql.CheckedStatement;
import inquest.googlesql.ModelCheck;
import inquest.ui.control.BusyLine;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.util.Comparator;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Checks pasted BigQuery SQL for filters that may run after a remote model, and offers its safe rewrite. */
public final class CheckSqlDialog {
    static final String TITLE = "Check SQL for remote models";
    private static final int MOST_SHOWN = 20;

    private final Session session;
    private final TextArea sql = new TextArea();
    private final Label summary = Widgets.paragraph("", Styles.TEXT_BOLD);
    private final VBox answers = new VBox(14);
    private final ScrollPane scroller = Widgets.scrolling(answers);
    private final Tasks.Latest checking;
    private final PauseTransition typing = new PauseTransition(Duration.millis(120));

    private CheckSqlDialog(Session session, String text) {
        this.session = session;
        checking = session.tasks().latest();
        sql.setText(text);
        sql.setWrapText(true);
        sql.setId("checked-sql");
        sql.setAccessibleText("SQL");
        sql.setStyle("-fx-font-family: monospace");
        sql.textProperty().subscribe((old, typed) -> typing.playFromStart());
        sql.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB) {
                event.consume();
                scroller.requestFocus();
            }
        });
        typing.setOnFinished(event -> check());
    }

    /** {@code sql} may be empty. {@link ModelCheck#callsModel} tells whether a text is worth opening it for. */
    public static void open(Session session, String sql) {
        new CheckSqlDialog(session, sql).show();
    }

    private void show() {
        Dialog<ButtonType> dialog = Dialogs.create(session.desk(), TITLE, layOut(), Dialogs.CLOSE);
        dialog.setOnShown(event -> session.tasks().onUi(sql::requestFocus));
        dialog.setOnHidden(event -> {
            typing.stop();
            checking.cancel();
        });
        check();
        dialog.show();
    }

    private Node layOut() {
        answers.setPadding(new Insets(0, 14, 0, 0));
        VBox answer = new VBox(8, summary, Widgets.grow(scroller));
        answer.setPadding(new Insets(0, 0, 0, 10));
        SplitPane split = new SplitPane(sql, answer);
        split.setDividerPositions(0.42);
        VBox all = new VBox(
                8,
                Widgets.paragraph(
                        "Paste a BigQuery statement or script. It is not run, sent or kept. Remote functions are those that"
                                + " this source knows, and those that the text creates.",
                        Styles.TEXT_MUTED),
                new BusyLine(checking.busy()),
                Widgets.grow(split));
        Stage stage = session.desk().stage();
        all.setPrefSize(Math.min(1160, stage.getWidth() - 80), Math.min(640, stage.getHeight() - 150));
        return all;
    }

    private void check() {
        String text = sql.getText();
        checking.run(work -> new ModelCheck(text, session.read(work, RemoteModelViews::remoteNames)), check -> {
            summary.setText(text.isBlank() ? "Nothing is pasted yet." : check.summary());
            List<CheckedStatement> all = check.statements();
            answers.getChildren()
                    .setAll(all.stream()
                            .sorted(Comparator.comparing(CheckedStatement::verdict))
                            .limit(MOST_SHOWN)
                            .map(this::answer)
                            .toList());
            if (all.size() > MOST_SHOWN) {
                answers.getChildren()
                        .add(Widgets.paragraph(
                                "These are the worst " + MOST_SHOWN + ". inquest check-sql lists them all.",
                                Styles.TEXT_MUTED));
            }
        });
    }

    private Node answer(CheckedStatement statement) {
        Label heading = Widgets.paragraph(
                "Line " + statement.line() + ": " + statement.verdict().title()
                        + (statement.target().isEmpty() ? "" : ", writing " + statement.target()),
                Styles.TEXT_BOLD);
        heading.setGraphic(
                switch (statement.verdict()) {
                    case RISKY -> Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.DANGER);
                    case RISKY_IN_DML -> Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.WARNING);
                    case UNKNOWN -> Widgets.icon(Feather.HELP_CIRCLE, Theme.Role.MUTED);
                    case SAFE -> Widgets.icon(Feather.CHECK, Theme.Role.SUCCESS);
                });
        VBox box = new VBox(6, heading, Widgets.paragraph(statement.explanation()));
        statement
                .whyNoRewrite()
                .ifPresent(why -> box.getChildren().add(Widgets.paragraph(why + " " + CheckedStatement.BY_HAND)));
        statement
                .rewrites()
                .forEach((form, text) -> box.getChildren().add(SqlView.toCopy(session.desk(), form.title(), text)));
        return box;
    }
}
