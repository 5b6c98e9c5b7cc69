package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.cost.Book;
import inquest.cost.CostView;
import inquest.findings.Finding;
import inquest.findings.Findings;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.View;
import inquest.runs.Questions;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One finding in full: what is wrong, what is at stake, what to do, and the first rows that show it. */
final class FindingPane extends VBox {
    private static final int EVIDENCE_ROWS = 8;

    private record FirstRows(View view, List<Field> shown, List<Row> rows, long count) {}

    private final Session session;
    private final List<Action> actions = new ArrayList<>();

    /** {@code reading} loads the evidence rows. */
    FindingPane(Session session, Findings.Found found, Tasks.Latest reading) {
        this.session = session;
        getStyleClass().add("detail");
        setId("finding");
        Finding finding = found.finding();
        finding.evidence().stream()
                .filter(lead -> lead.view().equals(CostView.NAME_OF_VIEW)
                        && lead.filter().isEmpty())
                .forEach(lead -> actions.add(Action.of(
                        "See what changed",
                        () -> open(lead, Place.ofView(lead.view()).with(Place.PANEL, Place.CHANGED)))));
        finding.evidence().forEach(lead -> actions.add(Action.of(lead.title(), () -> open(lead, Place.of(lead)))));
        finding.table().ifPresent(table -> {
            actions.add(Action.of(
                    "First broken upstream",
                    () -> session.open(Place.lineage(table).with(Place.PANEL, "cause"))));
            actions.add(Action.of(
                    "What depends on it",
                    () -> session.open(Place.lineage(table).with(Place.PANEL, "impact"))));
            actions.add(Action.of("The table's story", () -> session.open(Place.catalog(table))));
        });
        Label severity = FindingList.showSeverity(Widgets.label("", Styles.TEXT_BOLD), finding.severity());
        getChildren()
                .addAll(
                        Widgets.row(
                                Widgets.label(found.rule().about().title(), Styles.TITLE_4),
                                severity,
                                Widgets.spacer(),
                                Widgets.tinyButton(
                                        "Copy this finding",
                                        Feather.COPY,
                                        () -> session.desk()
                                                .copy(finding.summary() + "\nAt stake: "
                                                        + finding.stake().text() + ".\nNext: " + finding.next()))),
                        Widgets.paragraph(finding.summary()),
                        Widgets.section(
                                "At stake",
                                Widgets.paragraph(
                                        Formats.upperFirst(finding.stake().text()), Styles.TEXT_BOLD)),
                        Widgets.section(
                                "Next step",
                                Widgets.paragraph(finding.next()),
                                Widgets.flow(actions.stream()
                                        .map(action ->
                                                Widgets.button(action.title(), Feather.ARROW_RIGHT, action.run()))
                                        .toList())));
        finding.evidence().stream().findFirst().ifPresent(lead -> addEvidence(lead, finding.columns(), reading));
        finding.fixes().forEach(fix -> getChildren().add(SqlView.toCopy(session.desk(), fix.title(), fix.text())));
        getChildren()
                .add(Widgets.paragraph(
                        "The rule " + found.rule().about().name() + " finds: "
                                + Formats.lowerFirst(found.rule().about().finds()),
                        Styles.TEXT_MUTED,
                        "small-print"));
    }

    /** The first is the likeliest next step. */
    List<Action> actions() {
        return actions;
    }

    private void addEvidence(Lead lead, String columns, Tasks.Latest reading) {
        Label count = Widgets.paragraph("Reading…", Styles.TEXT_MUTED);
        VBox section = Widgets.section("Evidence: " + Formats.lowerFirst(lead.title()), count);
        getChildren().add(section);
        TimeWindow window = lead.window().orElse(session.window());
        ZoneId zone = session.zone();
        reading.run(
                work -> {
                    Book book = session.book(work);
                    Question question = Question.of(
                                    Questions.view(book, lead.view()).orElseThrow(), window, lead.filter())
                            .sortedBy(lead.sort())
                            .inZone(zone);
                    List<Field> shown = columns.isEmpty()
                            ? question.view().with(Field.Trait.SHOWN)
                            : Stream.of(columns.split(",", -1))
                                    .map(question::field)
                                    .toList();
                    return session.read(
                            work,
                            db -> new FirstRows(
                                    question.view(),
                                    shown,
                                    Pages.read(db, question, shown, 0, EVIDENCE_ROWS),
                                    Pages.count(db, question)));
                },
                first -> {
                    count.setText(
                            first.count() == 0
                                    ? "None is stored."
                                    : (first.count() > EVIDENCE_ROWS ? "The first " + EVIDENCE_ROWS + " of " : "")
                                            + Formats.count(first.count(), "row") + ".");
                    if (first.count() > 0) {
                        section.getChildren().add(1, gridOf(lead, first));
                    }
                },
                failure -> count.setText(failure.getMessage()));
    }

    private RowGrid gridOf(Lead lead, FirstRows first) {
        RowGrid grid = new RowGrid(session, "finding-evidence").opening("", row -> {
            String same = first.view().key().stream()
                    .filter(field -> field.type().isText())
                    .map(field -> Filter.term(field.name(), row.get(field.name())))
                    .collect(Collectors.joining(" "));
            open(lead, Place.of(lead).with(Place.FILTER, same.isEmpty() ? lead.filter() : same));
        });
        // A column that no row has a value for only pushes the others out of sight.
        grid.show(
                first.shown(),
                field -> first.rows().stream().anyMatch(row -> row.get(field.name()) != null),
                first.rows(),
                "");
        grid.setPrefHeight(54 + RowGrid.ROW_HEIGHT * first.rows().size());
        grid.setMinHeight(USE_PREF_SIZE);
        return grid;
    }

    private void open(Lead lead, Place place) {
        session.open(
                place, lead.window().map(Period::of).orElse(session.period().get()));
    }
}
