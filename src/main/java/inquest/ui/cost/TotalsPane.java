package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.CostView;
import inquest.cost.Totals;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.Question;
import inquest.text.Formats;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** The rows under a grid that show how its parts make the total, however far the grid is scrolled. */
final class TotalsPane extends GridPane {
    private static final int MOST_REASONS = 3;

    private final Session session;
    private final Question question;
    private final Place place;

    TotalsPane(Session session, Question question, Place place, List<Totals> totals) {
        super(16, 1);
        this.session = session;
        this.question = question;
        this.place = place;
        setId("cost-totals");
        Widgets.showIf(this, totals.size() == 1);
        totals.stream().findFirst().ifPresent(this::list);
    }

    private void list(Totals totals) {
        if (question.isGrouped()
                && !question.dimensions().get(0).name().matches("minute|hour|day")
                && !question.dimensions().get(0).is(Field.Trait.UNIT)) {
            Field dimension = question.dimensions().get(0);
            BigDecimal without = totals.unattributed().orElse(BigDecimal.ZERO);
            add(
                    "Attributed",
                    totals.cost()
                            .map(cost -> totals.format(cost.subtract(without)))
                            .orElse("unknown"),
                    muted("has a " + dimension.inSentence()));
            add(
                    "Unattributed",
                    totals.cost().isPresent() ? totals.format(without) : "unknown",
                    totals.unattributed().isPresent()
                            ? keeping("has no " + dimension.inSentence(), Filter.term(dimension.name(), null))
                            : muted(""));
        }
        List<Node> reasons = totals.unpriced().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_REASONS)
                .map(reason -> keeping(
                        Formats.count(reason.getValue(), question.view().noun()) + ": " + reason.getKey(),
                        question.view().has("why_unpriced") ? Filter.term("why_unpriced", reason.getKey()) : "-cost:*"))
                .collect(Collectors.toCollection(ArrayList::new));
        if (totals.unpriced().size() > MOST_REASONS) {
            reasons.add(keeping("all " + Formats.count(totals.unpricedRows()), "-cost:*"));
        }
        add(
                "Unpriced",
                reasons.isEmpty() ? "none" : "unknown",
                question.view().has("unpriced") && !reasons.isEmpty()
                        ? unpricedWithinRows(totals.unpricedRows())
                        : new FlowPane(16, 0, reasons.toArray(Node[]::new)));
        String bases = totals.bases().entrySet().stream()
                .map(basis -> (totals.bases().size() > 1 ? totals.format(basis.getValue()) + " " : "") + basis.getKey())
                .collect(Collectors.joining(" + "));
        add(
                "Total",
                totals.cost().map(totals::format).orElse("unknown"),
                muted(totals.field().inSentence() + (bases.isEmpty() ? "" : ": " + bases)));
    }

    /** Rows that sum up records, as days do, know only how many of those are unpriced. */
    private Node unpricedWithinRows(long count) {
        return question.view().topic().isSnapshot()
                ? keeping(Formats.count(count, "table"), "unpriced>0")
                : Widgets.link(
                        Formats.count(count, "record") + ": see why",
                        () -> session.open(Place.cost(CostView.NAME_OF_VIEW)
                                .with(Place.FILTER, "why_unpriced:*")
                                .with(Place.GROUP, "why_unpriced")));
    }

    private void add(String name, String amount, Node note) {
        Label figure = Widgets.label(amount);
        setHalignment(figure, HPos.RIGHT);
        Label title = Widgets.label(name, Styles.TEXT_BOLD);
        Stream.of(title, figure).forEach(label -> label.setMinWidth(USE_PREF_SIZE));
        Stream.of(title, figure).forEach(label -> setValignment(label, VPos.TOP));
        setHgrow(note, Priority.ALWAYS);
        addRow(getRowCount(), title, figure, note);
    }

    private static Node muted(String text) {
        return Widgets.label(text, Styles.TEXT_MUTED);
    }

    private Node keeping(String text, String term) {
        return Widgets.link(
                text,
                () -> session.open(Place.cost(place.get(Place.VIEW))
                        .with(Place.FILTER, question.narrowedBy(term).filter().text())));
    }
}
