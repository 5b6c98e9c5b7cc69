package inquest.ui.audit;

import atlantafx.base.theme.Styles;
import inquest.audit.AuditView;
import inquest.audit.EventDetail;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.question.Filter;
import inquest.question.View;
import inquest.triage.RestoreStatement;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.JsonFacts;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.TableLinks;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one audit event. */
final class EventPane extends VBox {
    private static final View VIEW = AuditView.VIEW;

    private final Session session;
    private final Row event;

    EventPane(Session session, EventDetail detail) {
        this.session = session;
        this.event = detail.event();
        HBox heading = Widgets.statusHeading(
                event.text("status").orElse("no response logged"),
                new Label(event.text("action").orElse("")));
        getChildren().addAll(heading, Widgets.flow(buttons(detail)));
        event.text("error").ifPresent(error -> getChildren().add(new ErrorBox(session.desk(), error)));
        Facts facts = new Facts()
                .addFields(VIEW, event, session.zone(), "time")
                .addLinks(session, VIEW, event, "user", "run_as", "object", "ip")
                .addFields(
                        VIEW,
                        event,
                        session.zone(),
                        "service",
                        "method",
                        "status_code",
                        "project",
                        "location",
                        "user_agent");
        getChildren().add(facts);
        TableLinks.section(session, "Tables", detail.tables()).ifPresent(getChildren()::add);
        Platform.of(event.text("platform").orElse(null))
                .flatMap(platform -> RestoreStatement.of(event, platform))
                .ifPresent(this::addRestore);
        command(detail).ifPresent(command -> getChildren().add(Widgets.section("Command", command)));
        event.text("parameters")
                .ifPresent(parameters -> getChildren().add(Widgets.section("Parameters", JsonFacts.of(parameters))));
        String id = event.text("id").orElseThrow();
        getChildren()
                .add(Widgets.section(
                        "Ids",
                        new Facts()
                                .add(
                                        "Event",
                                        Widgets.link(id, () -> session.desk().copy(id)))
                                .addLinks(session, VIEW, event, "request_id", "statement_id")));
    }

    private void addRestore(RestoreStatement restore) {
        VBox section = restore.statement()
                .map(sql -> SqlView.toCopy(session.desk(), "To restore it", sql))
                .orElseGet(() -> Widgets.section("To restore it"));
        section.getChildren().add(Widgets.paragraph(restore.advice(), Styles.TEXT_MUTED));
        getChildren().add(section);
    }

    private List<Node> buttons(EventDetail detail) {
        List<Node> buttons = new ArrayList<>();
        if (detail.statementStart().isPresent()) {
            buttons.add(Widgets.button(
                    "Its statement",
                    Feather.CODE,
                    () -> session.openStatement(event.text("statement_id").orElseThrow(), detail.statementStart())));
        }
        event.text("user")
                .ifPresent(user -> buttons.add(Widgets.button(
                        "This user's statements",
                        Feather.USER,
                        () -> session.open(Place.queries(Filter.term("user", user))))));
        detail.command()
                .ifPresent(command -> buttons.add(Widgets.button(
                        "Copy command", Feather.COPY, () -> session.desk().copy(command))));
        session.links()
                .event(event)
                .ifPresent(address -> buttons.add(Widgets.page(session, "Vendor's console", address)));
        return buttons;
    }

    private Optional<Node> command(EventDetail detail) {
        if (detail.command().isPresent()) {
            return Optional.of(new SqlView(session.desk(), detail.command().get(), 260));
        }
        if (event.text("text_state").filter("redacted"::equals).isPresent()) {
            return Optional.of(Widgets.paragraph(
                    "Databricks redacted it. Account admins and the group databricks_pii_access can read it.",
                    Styles.TEXT_MUTED));
        }
        if (event.text("platform").filter(Platform.DATABRICKS.id()::equals).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Widgets.paragraph(
                detail.verboseSeen()
                        ? "This event names no command. Commands are events of their own: filter by kind:command and this user."
                        : "No stored event has command text, so verbose audit logs seem to be off. A workspace admin switches them on under"
                                + " Settings › Advanced › Verbose Audit Logs. They cover only what runs afterwards.",
                Styles.TEXT_MUTED));
    }
}
