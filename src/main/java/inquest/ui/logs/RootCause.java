package inquest.ui.logs;

import inquest.ui.control.Desk;
import inquest.ui.control.ErrorBox;
import javafx.scene.Node;

/** The exception that began a failure, set off from its stack trace. */
public final class RootCause {
    private RootCause() {}

    public static Node of(Desk desk, String cause) {
        return new ErrorBox(desk, "Root cause: " + cause);
    }
}
