package inquest.ui.explorer;

import atlantafx.base.theme.Styles;
import inquest.model.TimeWindow;
import inquest.question.Baseline;
import inquest.question.Changes;
import inquest.question.Completeness;
import inquest.question.Lead;
import inquest.question.Question;
import inquest.question.Shift;
import inquest.question.Verdict;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.text.Preview;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What changed: the verdict, where it leads, and the other values that moved. A click keeps only a value's rows. */
final class ChangesPane extends VBox {
    private final Session session;
    private final ExplorerModel model;
    private final Changes changes;
    private final Verdict verdict;

    /** Works it out, and returns what builds the pane. */
    static Supplier<Node> read(
            Db db, Session session, ExplorerModel model, Explorer.Kind kind, Question question, Place place) {
        Baseline.Kind against = Stream.of(Baseline.Kind.values())
                .filter(known -> known.name().equals(place.get(Place.BASELINE)))
                .findFirst()
                .orElse(Baseline.Kind.MONTH);
        Changes changes = Changes.of(
                db,
                question,
                question.view().metric(place.get(Place.METRIC)),
                Baseline.of(db, question, against, Instant.now()));
        List<Lead> leads =
                changes.suspects().map(rows -> kind.extras().leads(db, rows)).orElse(List.of());
        Completeness completeness = Completeness.of(CoverageLog.all(db), changes.question());
        return () -> new ChangesPane(session, model, changes, leads, completeness);
    }

    private ChangesPane(
            Session session, ExplorerModel model, Changes changes, List<Lead> leads, Completeness completeness) {
        this.session = session;
        this.model = model;
        this.changes = changes;
        verdict = new Verdict(changes);
        setId("changes");
        getChildren().add(Widgets.label("What changed?", Styles.TITLE_4));
        if (!session.window().hasStart() && changes.obstacle().isEmpty()) {
            getChildren()
                    .add(Widgets.paragraph(
                            "This is about the last day stored. Drag over a spike to ask about another time.",
                            Styles.TEXT_BOLD));
        }
        getChildren().add(Widgets.paragraph(verdict.summary()));
        verdict.explanation().ifPresent(text -> getChildren().add(explanation(text, leads)));
        changes.hiddenRise()
                .ifPresent(rise -> getChildren()
                        .add(Widgets.wrapping(
                                Widgets.link(verdict.hiddenRise().orElseThrow(), () -> keep(rise.filter())))));
        changes.doubts().forEach(doubt -> getChildren().add(Widgets.paragraph(doubt, "remark")));
        if (!changes.ranked().isEmpty()) {
            getChildren().add(ranking());
        }
        VBox method = Widgets.section("Compared with", baselines());
        verdict.method().forEach(sentence -> method.getChildren().add(Widgets.paragraph(sentence, Styles.TEXT_MUTED)));
        completeness.details().stream()
                .limit(2)
                .forEach(sentence -> method.getChildren().add(Widgets.paragraph(sentence, Styles.TEXT_MUTED)));
        TimeWindow reach = changes.baseline().reach();
        session.fetchTopics()
                .filter(fetcher -> changes.baseline().kind() != Baseline.Kind.SAME_HOURS
                        && !changes.baseline().window().isEmpty()
                        && changes.baseline().length().compareTo(reach.length()) < 0)
                .ifPresent(fetcher -> method.getChildren()
                        .add(Widgets.button(
                                "Fetch the time before",
                                Feather.DOWNLOAD_CLOUD,
                                () -> fetcher.accept(
                                        Set.copyOf(model.view().rows().topics()), reach))));
        getChildren().add(method);
    }

    private Node explanation(String text, List<Lead> leads) {
        VBox box = new VBox(6);
        box.getStyleClass().add("verdict");
        changes.culprit()
                .ifPresentOrElse(
                        terms -> {
                            Hyperlink link = Widgets.wrapping(Widgets.link(text, () -> keep(terms)));
                            link.setId("culprit");
                            link.setTooltip(new Tooltip("Keep only " + terms));
                            box.getChildren().add(link);
                        },
                        () -> box.getChildren().add(Widgets.paragraph(text)));
        Stream.concat(changes.ranked().stream().limit(1), changes.detail().stream())
                .flatMap(shift -> changes.exampleOf(shift).stream())
                .forEach(sql -> box.getChildren().add(Widgets.paragraph(sql, "code-line")));
        for (Lead lead : leads) {
            Hyperlink link = Widgets.lead(session, lead);
            if (lead.isRanking()) {
                // The largest of those rows may be an everyday one, so the search for the change goes on there.
                link.setOnAction(event -> session.open(
                        Place.of(lead)
                                .with(Place.PANEL, Place.CHANGED)
                                .with(Place.BASELINE, changes.baseline().kind().name()),
                        comparedPeriod()));
            }
            box.getChildren().add(link);
        }
        return box;
    }

    private Node ranking() {
        GridPane grid = new GridPane(12, 6);
        ColumnConstraints names = new ColumnConstraints(60, 60, Double.MAX_VALUE);
        names.setHgrow(Priority.ALWAYS);
        grid.getColumnConstraints().add(names);
        grid.addRow(0, Widgets.label("What moved with it", "section-title"));
        Stream.of("Usual", "Now", "Share").forEach(title -> grid.addRow(0, figure(title, "section-title")));
        for (Shift shift : changes.ranked()) {
            String value = changes.exampleOf(shift).orElse(Preview.shorten(shift.value(), 200));
            Hyperlink name = Widgets.link(value, () -> keep(shift.filter()));
            name.setTooltip(new Tooltip(value + "\nClick to keep only " + shift.filter()));

            grid.addRow(
                    grid.getRowCount(),
                    new VBox(
                            name,
                            Widgets.label(
                                    shift.label() + (shift.isNew() ? ", new" : ""),
                                    Styles.TEXT_MUTED,
                                    Styles.TEXT_SMALL)),
                    figure(changes.format(shift.before())),
                    figure(changes.format(shift.after())),
                    figure(verdict.shareOf(shift)));
        }
        return grid;
    }

    private static Label figure(String text, String... styles) {
        Label label = Widgets.label(text, styles);
        label.setMinWidth(USE_PREF_SIZE);
        GridPane.setHalignment(label, HPos.RIGHT);
        GridPane.setValignment(label, VPos.TOP);
        return label;
    }

    private Node baselines() {
        MenuButton menu = new MenuButton(changes.baseline().kind().title());
        menu.setId("baseline");
        for (Baseline.Kind kind : Baseline.Kind.values()) {
            menu.getItems()
                    .add(Action.of(
                                    kind.title(),
                                    () -> session.open(model.place().with(Place.BASELINE, kind.name())))
                            .menuItem());
        }
        return menu;
    }

    /** Failures are a metric and not a filter, so their rows have to be asked for too. */
    private void keep(String terms) {
        String counted = Map.of("failures", " status:failed", "denied", " status:denied")
                .getOrDefault(model.view().isStored() ? changes.metric().name() : "", "");
        session.open(
                model.rowsOf(
                        changes.question().narrowedBy(terms + counted).filter().text()),
                comparedPeriod());
    }

    private Period comparedPeriod() {
        return session.window().hasStart()
                ? session.period().get()
                : Period.of(changes.baseline().window());
    }
}
