package inquest.ui.explorer;

import atlantafx.base.theme.Styles;
import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.question.Completion;
import inquest.question.Filter;
import inquest.question.Overview;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.SearchField;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** The filter field, the count, the grouping and export; and under them any mistake or caveat. */
final class FilterBar extends VBox {
    /** Long enough to skip the keys of fast typing. */
    private static final Duration PAUSE = Duration.millis(120);

    private final ExplorerModel model;
    private final SearchField field;
    private final Label count = Widgets.label("", "match-count");
    private final GroupMenu grouping;
    private final Label remark = Widgets.paragraph("", "remark");
    private final PauseTransition typingPause = new PauseTransition(PAUSE);

    FilterBar(Session session, ExplorerModel model, String example, Runnable onEnter, Node... tools) {

        this.model = model;
        field = new SearchField(session.tasks(), "Filter, such as " + example, typed -> {
            TimeWindow window = session.window();
            return work -> session.read(work, db -> Completion.of(db, model.view(), window, typed));
        });
        field.setId("filter");
        field.textProperty().subscribe((old, text) -> typingPause.playFromStart());
        typingPause.setOnFinished(event -> apply());
        field.setOnAction(event -> {
            apply();
            // A field that loses the focus while it handles a key goes on blinking, and so redrawing the window.
            model.mistake()
                    .get()
                    .ifPresentOrElse(this::selectMistake, () -> session.tasks().onUi(onEnter));
        });
        grouping = new GroupMenu(session, model);
        count.setMinWidth(USE_PREF_SIZE);
        HBox bar = Widgets.row(Widgets.grow(field), count, grouping);
        bar.getChildren().addAll(tools);
        getChildren().addAll(bar, remark);
        getStyleClass().add("filter-bar");
        model.mistake().subscribe(this::explain);
        model.context().subscribe(this::explain);
        show(model.place());
    }

    List<Action> actions() {
        return grouping.actions();
    }

    void show(Place place) {
        field.showText(place.get(Place.FILTER));
        typingPause.stop();
        grouping.show(place);
        if (place.get(Place.FILTER).endsWith(":")) {
            focus();
            field.suggest();
        }
    }

    void focus() {
        field.requestFocus();
        field.end();
    }

    private void apply() {
        typingPause.stop();
        if (!field.getText().equals(model.place().get(Place.FILTER))) {
            model.setPlace(model.place().with(Place.FILTER, field.getText()));
            model.refresh();
        }
    }

    private void selectMistake(InquestException problem) {
        if (problem instanceof Filter.Mistake mistake) {
            field.selectRange(mistake.start(), mistake.end());
        }
    }

    private void explain() {
        Optional<InquestException> mistake = model.mistake().get();
        Optional<ExplorerModel.Context> context = model.context().get().filter(known -> mistake.isEmpty());
        String text = mistake.map(this::describe)
                .or(() -> context.map(known -> known.overview().unsearched())
                        .filter(unsearched -> unsearched > 0)
                        .map(unsearched -> Overview.describeUnsearched(unsearched, model.view()) + "."))
                .orElse("");
        remark.setText(text);
        // A value that is yet to be typed is no error.
        boolean wrong = mistake.isPresent() && !model.place().get(Place.FILTER).matches("(?s).*[:<>,]");
        remark.pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        field.pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        Widgets.showIf(remark, !text.isEmpty());
        count.setText(context.map(this::countOf).orElse(""));
    }

    private String describe(InquestException problem) {
        String filter = model.place().get(Place.FILTER);
        return problem instanceof Filter.Mistake mistake && mistake.end() <= filter.length()
                ? "“" + filter.substring(mistake.start(), mistake.end()) + "”: " + problem.getMessage()
                : problem.getMessage();
    }

    private String countOf(ExplorerModel.Context context) {
        Overview overview = context.overview();
        String all = Formats.count(overview.inWindow(), model.view().noun());
        String rows =
                context.question().filter().terms().isEmpty() ? all : Formats.count(overview.matches()) + " of " + all;
        return context.question().isGrouped() ? Formats.count(context.size(), "group") + " · " + rows : rows;
    }
}
