package inquest.ui.control;

import atlantafx.base.theme.Styles;
import inquest.ingest.Lookup;
import inquest.model.InquestException;
import inquest.source.live.Subject;
import inquest.store.LookupLog;
import inquest.text.Formats;
import java.time.Instant;
import java.time.ZoneId;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A button that asks the workspace about one thing, and meanwhile shows how far it is. Only a live source shows it. */
public final class AskButton extends VBox {

    private final Button ask;
    private final Label problem = Widgets.paragraph("", Styles.DANGER);

    /** Looks {@code subject} up. {@code onStored} runs however that ends, since a part may have been stored. */
    public AskButton(Session session, String text, Subject subject, Runnable onStored) {
        this(
                session,
                text,
                "Asking about " + subject.title(),
                (connector, consent, work) -> {
                    new Lookup(session.store(), connector, Instant.now(), consent, work).ask(subject);
                    return () -> {};
                },
                onStored);
    }

    public AskButton(Session session, String text, String title, ConnectorRequest.Job job, Runnable onStored) {
        super(4);

        ConnectorRequest.Job thenRest = (connector, consent, work) -> {
            Runnable next = job.run(connector, consent, work);
            return () -> {
                rest("");
                next.run();
                onStored.run();
            };
        };
        ask = Widgets.button(
                text,
                Feather.DOWNLOAD_CLOUD,
                () -> session.ask(new ConnectorRequest(title, thenRest, this::showProgress, failure -> {
                    rest(failure.kind() == InquestException.Kind.CANCELLED ? "" : failure.getMessage());
                    onStored.run();
                })));
        rest("");
        Widgets.showIf(this, session.source().isLive());
    }

    public void setText(String text) {
        ask.setText(text);
    }

    /** A sentence on how an asking went, for a pane that has no rows to show or shows old ones. */
    public static String tell(LookupLog.Entry entry, ZoneId zone) {
        String asked = "Asked at " + Formats.time(entry.time(), zone);
        return (switch (entry.state()) {
                            case ANSWERED -> asked + ". ";
                            case DENIED -> asked + ", and denied. ";
                            case FAILED -> asked + ", without success. ";
                        }
                        + entry.message())
                .strip();
    }

    private void showProgress(Tasks.Running running) {
        Label message = Widgets.paragraph("", Styles.TEXT_MUTED);
        message.textProperty().bind(running.message());
        Button cancel = Widgets.button("Cancel", Feather.X, running::cancel);
        boolean hadFocus = ask.isFocused();
        getChildren().setAll(Widgets.row(cancel, message));
        if (hadFocus) {
            cancel.requestFocus();
        }
    }

    private void rest(String failure) {
        problem.setText(failure);
        Widgets.showIf(problem, !failure.isEmpty());
        getChildren().setAll(ask, problem);
    }
}
