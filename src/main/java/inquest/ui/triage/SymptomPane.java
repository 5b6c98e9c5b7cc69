package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import inquest.model.Platform;
import inquest.question.Completion;
import inquest.runs.Questions;
import inquest.triage.Evidence;
import inquest.triage.Symptom;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.SearchField;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import inquest.ui.saved.QuestionsScreen;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** One row of the triage table in full, with the buttons that open its evidence. */
final class SymptomPane extends VBox {
    private final Session session;
    private final Symptom symptom;
    private final String project;
    private final SearchField tableField;
    private final Label hint = Widgets.paragraph("Name the table first.", Styles.DANGER);

    /** {@code table} is the table that the buttons are about, which is kept from one symptom to the next. */
    SymptomPane(Session session, Symptom symptom, String project, StringProperty table) {
        this.session = session;
        this.symptom = symptom;
        this.project = project;
        getStyleClass().add("detail");
        setId("symptom");
        tableField = new SearchField(
                session.tasks(),
                "Which table?",
                typed -> work -> session.read(work, db -> Completion.tables(db, typed)).stream()
                        .map(name -> new Completion.Suggestion(0, name, ""))
                        .toList());
        tableField.setId("symptom-table");
        tableField.textProperty().bindBidirectional(table);
        tableField.setOnAction(event -> symptom.evidence().stream()
                .filter(SymptomPane::needsTable)
                .findFirst()
                .ifPresent(this::open));
        Widgets.showIf(tableField, symptom.evidence().stream().anyMatch(SymptomPane::needsTable));
        Widgets.showIf(hint, false);
        getChildren()
                .addAll(
                        new VBox(
                                Widgets.paragraph(symptom.title(), Styles.TITLE_4),
                                Widgets.label(SymptomGrid.platformsOf(symptom), Styles.TEXT_MUTED)),
                        Widgets.section(
                                "Open first",
                                Widgets.paragraph(symptom.open(), Styles.TEXT_BOLD),
                                Widgets.paragraph(symptom.why())),
                        new VBox(
                                6,
                                tableField,
                                hint,
                                Widgets.flow(symptom.evidence().stream()
                                        .map(this::button)
                                        .toList())),
                        Widgets.section("Do not bother with", Widgets.paragraph(symptom.skip())),
                        Widgets.section(
                                "First moves",
                                IntStream.range(0, symptom.moves().size())
                                        .mapToObj(this::move)
                                        .toArray(Node[]::new)));
        symptom.snippets()
                .forEach(snippet -> getChildren()
                        .add(SqlView.toCopy(
                                session.desk(), snippet.label() + only(snippet.platforms()), snippet.text())));
    }

    List<Action> actions() {
        return symptom.evidence().stream()
                .map(evidence -> Action.of(evidence.label(), () -> open(evidence)))
                .toList();
    }

    private Node move(int index) {
        Label number = Widgets.label((index + 1) + ".", Styles.TEXT_MUTED);
        number.setMinWidth(22);
        return new HBox(number, Widgets.paragraph(symptom.moves().get(index)));
    }

    private Button button(Evidence evidence) {
        Ikon icon = evidence instanceof Evidence.Page ? Feather.EXTERNAL_LINK : Feather.ARROW_RIGHT;
        return Widgets.button(evidence.label() + only(evidence.platforms()), icon, () -> open(evidence));
    }

    /** Names the platform of a part that does not serve the whole row. */
    private String only(Set<Platform> platforms) {
        return platforms.containsAll(symptom.platforms())
                ? ""
                : " (" + platforms.iterator().next().title() + ")";
    }

    private static boolean needsTable(Evidence evidence) {
        return evidence instanceof Evidence.Lineage
                || evidence instanceof Evidence.TablePage
                || (evidence instanceof Evidence.Place place && place.needsTable());
    }

    private void open(Evidence evidence) {
        String table = tableField.getText().strip();
        Widgets.showIf(hint, needsTable(evidence) && table.isEmpty());
        if (hint.isVisible()) {
            tableField.requestFocus();
            tableField.suggest();
        } else if (evidence instanceof Evidence.Lineage lineage) {
            String direction = lineage.direction() == Evidence.Direction.BOTH
                    ? ""
                    : lineage.direction().name().toLowerCase(Locale.ROOT);
            session.open(Place.lineage(table).with(Place.DIRECTION, direction));
        } else if (evidence instanceof Evidence.TablePage page) {
            session.open(
                    Place.catalog(table).with(Place.PANEL, page.part().name().toLowerCase(Locale.ROOT)));
        } else if (evidence instanceof Evidence.Saved saved) {
            QuestionsScreen.ask(session, Questions.named(saved.question()).orElseThrow());
        } else if (evidence instanceof Evidence.Place place) {
            session.open(Place.of(place.tab().name().toLowerCase(Locale.ROOT))
                    .with(Place.FILTER, place.filterFor(table))
                    .with(Place.GROUP, String.join(",", place.groupBy()))
                    .with(Place.SORT, place.sort()));
        } else if (evidence instanceof Evidence.Page page) {
            page.address(session.links(), project)
                    .ifPresentOrElse(
                            session.desk()::browse,
                            () -> session.desk()
                                    .say("This source has no " + page.platform().title()
                                            + " console to open. With a live connection, this opens /" + page.path()
                                            + " there."));
        }
    }
}
