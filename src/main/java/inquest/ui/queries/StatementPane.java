package inquest.ui.queries;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.queries.Insights;
import inquest.queries.QueriesView;
import inquest.queries.StatementDetail;
import inquest.question.Filter;
import inquest.question.View;
import inquest.store.Json;
import inquest.text.Formats;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.Facts;
import inquest.ui.control.JsonFacts;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.TableLinks;
import inquest.ui.control.Widgets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All about one statement. */
final class StatementPane extends VBox {
    private static final View VIEW = QueriesView.VIEW;

    private final Session session;
    private final Row statement;

    StatementPane(Session session, StatementDetail detail) {
        this.session = session;
        this.statement = detail.statement();
        getChildren().addAll(heading(), Widgets.flow(buttons()));
        statement.text("error").ifPresent(error -> getChildren().add(new ErrorBox(session.desk(), error)));
        getChildren().add(Widgets.section("SQL", sql()));
        TimeSplit.of(statement).ifPresent(split -> getChildren().add(Widgets.section("Time", split)));
        add(
                "Who and where",
                new Facts()
                        .addLinks(
                                session,
                                VIEW,
                                statement,
                                "user",
                                "run_as",
                                "sender",
                                "sender_name",
                                "client",
                                "run_id",
                                "compute",
                                "project")
                        .addFields(
                                VIEW,
                                statement,
                                session.zone(),
                                "location",
                                "edition",
                                "priority",
                                "start_time",
                                "end_time"));
        addTables("Writes", detail.written());
        addTables("Reads", detail.read());
        addTables("Named in its SQL", detail.named());
        add(
                "Work",
                new Facts()
                        .addFields(
                                VIEW,
                                statement,
                                session.zone(),
                                "read_rows",
                                "produced_rows",
                                "written_rows",
                                "inserted_rows",
                                "updated_rows",
                                "deleted_rows",
                                "read_bytes",
                                "billed_bytes",
                                "written_bytes",
                                "shuffle_bytes",
                                "spill_bytes",
                                "work_ms",
                                "cache_hit"));
        addChildren(detail);
        List<String> insights = Insights.of(statement);
        if (!insights.isEmpty()) {
            getChildren()
                    .add(Widgets.section(
                            "Insights",
                            insights.stream().map(Widgets::paragraph).toArray(Node[]::new)));
        }
        statement
                .text("stages")
                .ifPresent(stages -> getChildren().add(Widgets.section("Stages", new StageList(Json.parse(stages)))));
        statement.text("tags").ifPresent(tags -> getChildren().add(Widgets.section("Tags", JsonFacts.of(tags))));
        statement
                .text("parameters")
                .ifPresent(parameters -> getChildren().add(Widgets.section("Parameters", JsonFacts.of(parameters))));
        String id = statement.text("id").orElseThrow();
        add(
                "Ids",
                new Facts()
                        .add("Statement", Widgets.link(id, () -> session.desk().copy(id)))
                        .addLinks(session, VIEW, statement, "fingerprint", "session_id"));
    }

    private Node heading() {
        String status = statement.text("status").orElse("unknown");
        String took = statement.number("duration_ms").map(Formats::duration).orElse("");
        if (status.equals("running") || status.equals("queued")) {
            took = statement
                    .time("start_time")
                    .map(start -> "since " + Formats.minute(start, session.zone()))
                    .orElse("");
        }
        return Widgets.statusHeading(
                status, new Label(statement.text("type").orElse("")), Widgets.label(took, Styles.TEXT_MUTED));
    }

    private void openCost() {
        Optional<Instant> start = statement.time("start_time");
        if (statement.text("rate").isPresent()) {
            session.openRow(
                    Place.cost("cost").with(Place.FILTER, Filter.term("job_or_script", statement.get("id"))), start);
            return;
        }
        // Shares go by the hour, and the window must hold each hour that the statement ran in.
        Period hours = start.map(from -> Period.of(new TimeWindow(
                        from.truncatedTo(ChronoUnit.HOURS),
                        statement
                                .time("end_time")
                                .filter(from::isBefore)
                                .orElse(from.plus(1, ChronoUnit.DAYS))
                                .plus(1, ChronoUnit.HOURS)
                                .truncatedTo(ChronoUnit.HOURS))))
                .orElse(Period.ALL);
        session.open(
                Place.cost("statement-shares")
                        .with(Place.FILTER, Filter.term("statement_id", statement.get("id")))
                        .with(Place.SELECT, "first"),
                hours);
    }

    private List<Node> buttons() {
        List<Node> buttons = new ArrayList<>();
        buttons.add(Widgets.button(
                "Compare with last good run", Feather.GIT_PULL_REQUEST, () -> ComparePane.open(session, statement)));
        statement
                .text("fingerprint")
                .ifPresent(shape -> buttons.add(Widgets.button(
                        "All its runs",
                        Feather.REPEAT,
                        () -> session.open(Place.queries(Filter.term("fingerprint", shape))))));
        statement
                .text("text")
                .ifPresent(sql -> buttons.add(Widgets.button(
                        "Copy SQL", Feather.COPY, () -> session.desk().copy(sql))));
        statement
                .text("parent_id")
                .ifPresent(parent -> buttons.add(Widgets.button(
                        "Its script",
                        Feather.CORNER_LEFT_UP,
                        () -> session.openStatement(parent, statement.time("start_time")))));
        buttons.add(Widgets.button("Its cost", Feather.DOLLAR_SIGN, this::openCost));
        buttons.add(Widgets.button(
                "Audit",
                Feather.SHIELD,
                () -> session.open(Place.audit(Filter.term("statement_id", statement.get("id"))))));
        session.links()
                .statement(statement)
                .ifPresent(address -> buttons.add(Widgets.page(session, "Vendor's console", address)));
        return buttons;
    }

    private Node[] sql() {
        String remark = switch (statement.text("text_state").orElse("")) {
            case "full" -> "";
            case "cut" -> "The platform cut this text short.";
            case "none" -> "This kind of job has no SQL.";
            case "redacted" ->
                "Databricks redacted this text. Account admins and members of the group databricks_pii_access can read it; once you are one, choose \"Fetch this window again\".";
            default ->
                "The record has no text. The export may lack the column, or the workspace may use a customer-managed key.";
        };
        return Stream.<Node>concat(
                        statement.text("text").map(sql -> new SqlView(session.desk(), sql, 300)).stream(),
                        remark.isEmpty() ? Stream.empty() : Stream.of(Widgets.paragraph(remark, Styles.TEXT_MUTED)))
                .toArray(Node[]::new);
    }

    private void add(String title, Facts facts) {
        if (!facts.isEmpty()) {
            getChildren().add(Widgets.section(title, facts));
        }
    }

    private void addTables(String title, List<String> tables) {
        TableLinks.section(session, title, tables).ifPresent(getChildren()::add);
    }

    private void addChildren(StatementDetail detail) {
        if (detail.children().isEmpty()) {
            return;
        }
        VBox list = Widgets.section("Statements of this script");
        for (Row child : detail.children()) {
            Hyperlink link = Widgets.link(
                    "", () -> session.openStatement(child.text("id").orElseThrow(), child.time("start_time")));
            String status = child.text("status").orElse("unknown");
            Widgets.showStatus(link, status)
                    .setText((status.equals("succeeded") ? "" : status + ": ")
                            + child.text("preview").or(() -> child.text("type")).orElse(""));
            Label took = Widgets.label(
                    child.number("duration_ms").map(Formats::duration).orElse(""), Styles.TEXT_MUTED);
            took.setMinWidth(USE_PREF_SIZE);
            list.getChildren().add(Widgets.row(link, Widgets.spacer(), took));
        }
        list.getChildren()
                .add(Widgets.link(
                        "List all " + Formats.count(detail.childCount()),
                        () -> session.open(Place.queries(Filter.term("parent_id", statement.get("id")))
                                .with(Place.SORT, "start_time"))));
        getChildren().add(list);
    }
}
