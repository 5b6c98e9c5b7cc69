package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.Budget;
import inquest.cost.SavedQuestion;
import inquest.cost.Summary;
import inquest.cost.Totals;
import inquest.model.Topic;
import inquest.question.Completeness;
import inquest.question.Field;
import inquest.question.Question;
import inquest.text.Formats;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import inquest.ui.saved.QuestionsScreen;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The head of a cost answer: its total, the bill beside it, what still runs, and what the figures rest on. */
final class SummaryPane extends VBox {
    private final Session session;
    private final FlowPane figures = new FlowPane(24, 4);

    SummaryPane(Session session, Question question, Place place, Summary summary) {
        super(2);
        this.session = session;
        setId("cost-summary");
        figures.setRowValignment(VPos.BASELINE);
        figures.getChildren().add(Widgets.label(titleOf(question, place), Styles.TITLE_4));
        if (summary.totals().size() == 1
                || question.view().with(Field.Trait.UNIT).stream()
                        .allMatch(unit -> unit.name().equals(Field.CURRENCY))) {
            summary.totals()
                    .forEach(total -> addTotal(
                            total, total.unpricedRows() > 0 && total.cost().isPresent() ? "or more" : ""));
        }
        summary.billedUntil().ifPresent(until -> {
            String reach = question.window().hasEnd()
                            && !until.isBefore(question.window().to())
                    ? ""
                    : "up to " + Formats.minute(until, session.zone());
            summary.billed().forEach(total -> addTotal(total, reach));
            if (summary.billed().isEmpty()) {
                figures.getChildren().add(Widgets.label("Nothing is billed for this window yet", Styles.TEXT_MUTED));
            }
        });
        summary.running().ifPresent(lead -> figures.getChildren().add(Widgets.lead(session, lead)));
        addBudget(summary.overBudget());
        addFetch(question);
        if (question.view().name().equals("days")) {
            figures.getChildren()
                    .add(Widgets.link(
                            "Chart these days",
                            () -> session.open(Place.of(Place.COST).with(Place.STEP, "day"))));
        }
        getChildren().add(figures);
        if (!summary.caveats().isEmpty()) {
            getChildren().add(Widgets.paragraph(String.join(" ", summary.caveats()), Styles.TEXT_MUTED, "small-print"));
        }
        Completeness completeness = summary.completeness();
        if (!completeness.details().isEmpty() && !summary.totals().isEmpty()) {
            getChildren()
                    .add(Widgets.paragraph(
                            completeness.details().get(0),
                            completeness.level() == Completeness.Level.LACKING ? "remark" : Styles.TEXT_MUTED,
                            "small-print"));
        }
    }

    private static String titleOf(Question question, Place place) {
        String groups = question.groupBy().stream()
                .map(name -> question.field(name).inSentence())
                .collect(Collectors.joining(" and "));
        return QuestionsScreen.askedAt(place)
                .map(SavedQuestion::title)
                .orElse(Formats.upperFirst(question.view().noun()) + "s" + (groups.isEmpty() ? "" : " by " + groups));
    }

    private void addTotal(Totals total, String remark) {
        HBox figure = new HBox(
                6,
                Widgets.label(total.field().label(), Styles.TEXT_MUTED),
                Widgets.label(total.cost().map(total::format).orElse("unknown"), Styles.TITLE_4),
                Widgets.label(remark, Styles.TEXT_MUTED));
        figure.setAlignment(Pos.BASELINE_LEFT);
        figures.getChildren().add(figure);
    }

    private void addBudget(List<Budget.Day> days) {
        days.stream().findFirst().ifPresent(newest -> {
            Hyperlink link = Widgets.link(
                    "Over budget on " + newest.date()
                            + (days.size() > 1 ? " and " + Formats.count(days.size() - 1, "earlier day") : ""),
                    () -> session.open(Place.of(Place.TRIAGE).with(Place.FINDING, "over-budget " + newest.date())));
            link.setGraphic(Widgets.icon(Feather.ALERT_TRIANGLE, Theme.Role.DANGER));
            figures.getChildren().add(link);
        });
    }

    /** An ordinary fetch leaves these topics out. */
    private void addFetch(Question question) {
        List<Topic> topics = question.view().rows().topics().stream()
                .filter(topic -> topic.need() == Topic.Need.ON_REQUEST)
                .toList();
        String titles =
                topics.stream().map(topic -> Formats.lowerFirst(topic.title())).collect(Collectors.joining(" and "));
        session.fetchTopics()
                .filter(fetcher -> !topics.isEmpty())
                .ifPresent(fetcher -> figures.getChildren()
                        .add(Widgets.button(
                                "Fetch " + titles,
                                Feather.DOWNLOAD_CLOUD,
                                () -> fetcher.accept(Set.copyOf(topics), session.window()))));
    }
}
