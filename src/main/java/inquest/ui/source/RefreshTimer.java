package inquest.ui.source;

import inquest.model.SourceSpec;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.databricks.DatabricksSettings;
import inquest.text.Formats;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Session;
import java.time.Duration;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** Fetches what is new every few minutes, for one open source. It starts off, and its state is never saved. */
final class RefreshTimer {
    static final Duration INTERVAL = Duration.ofMinutes(5);

    private final Session session;
    private final Fetches fetches;
    private final BooleanProperty on = new SimpleBooleanProperty();
    private final PauseTransition waiting =
            new PauseTransition(javafx.util.Duration.seconds((double) INTERVAL.toSeconds()));

    RefreshTimer(Session session, Fetches fetches) {
        this.session = session;
        this.fetches = fetches;
        waiting.setOnFinished(event -> refresh());
    }

    ReadOnlyBooleanProperty on() {
        return on;
    }

    /** Says what it will cost, and starts if the user agrees. */
    void offer() {
        Dialogs.confirm(session.desk(), "Refresh on a timer?", terms(), "Switch it on", agreed -> {
            if (agreed) {
                fetches.signIns().withSecret(session.source(), "", () -> {
                    on.set(true);
                    session.desk().say("Refresh on a timer is on. The button beside Fetch stops it.");
                    refresh();
                });
            }
        });
    }

    void stop() {
        on.set(false);
        waiting.stop();
    }

    private void refresh() {
        waiting.playFromStart();
        fetches.refresh(session, failure -> {
            stop();
            session.desk().warn("Refresh on a timer is now off. " + failure.getMessage());
        });
    }

    private String terms() {
        String cost;
        if (session.source().kind() == SourceSpec.Kind.BIGQUERY) {
            cost = "Each refresh runs queries that are billed to "
                    + BigQuerySettings.of(session.source()).billingProject()
                    + ", and they add up. One that is estimated over $1 is not run, and switches the timer off.";
        } else if (DatabricksSettings.of(session.source()).warehouseId().isEmpty()) {
            cost = "This connection has no warehouse, so only the APIs are called, which costs nothing.";
        } else {
            cost =
                    "It never starts the warehouse. But while the warehouse runs, each refresh queries it, which can keep it"
                            + " awake, and billed, until you switch the timer off.";
        }
        return "Every " + Formats.span(INTERVAL)
                + ", Inquest fetches what is new in the last 24 hours, until you switch"
                + " this off, open another source or quit.\n\n" + cost;
    }
}
