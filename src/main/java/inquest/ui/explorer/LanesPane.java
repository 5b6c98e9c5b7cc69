package inquest.ui.explorer;

import inquest.question.Question;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.TimeAxis;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The rows of an explorer on a time axis, in place of its histogram. It shares its selection with the grid. */
final class LanesPane extends HBox {
    /** A key of a place's state, and its value where the histogram is wanted. */
    private static final String CHART = "chart";

    private static final String HISTOGRAM = "histogram";

    private static final int MOST_LANES = 8;

    private final Session session;

    private final Optional<Lanes> lanes;
    private final Grid grid;
    private final ChartPane chart;
    private final TimeAxis axis;
    private final Tasks.Latest reading;
    private final List<Action> actions;

    LanesPane(Session session, ExplorerModel model, Optional<Lanes> lanes, Grid grid, ChartPane chart) {
        this.session = session;

        this.lanes = lanes;
        this.grid = grid;
        this.chart = chart;
        reading = session.tasks().latest();
        axis = new TimeAxis(session.desk(), MOST_LANES, position -> {
            grid.getSelectionModel().clearAndSelect(position);
            grid.scrollTo(position);
        });
        axis.setId("time-axis");
        axis.onTimeChosen(window -> session.open(model.place(), Period.of(window)));
        grid.getSelectionModel().selectedIndexProperty().subscribe(index -> axis.select(index.intValue()));
        Runnable toHistogram = () -> session.open(model.place().with(CHART, HISTOGRAM));
        Runnable toAxis = () -> session.open(Stream.of(CHART, Place.PANEL, Place.METRIC, Place.STEP, Place.GROUP)
                .reduce(model.place(), (place, key) -> place.with(key, ""), (one, other) -> other));
        actions = lanes.isEmpty()
                ? List.of()
                : List.of(Action.of("Show the histogram", toHistogram), Action.of("Show the time axis", toAxis));
        lanes.ifPresent(offered -> chart.addTool(Widgets.button("Time axis", Feather.ALIGN_LEFT, toAxis)));
        getChildren()
                .addAll(Widgets.grow(axis), Widgets.iconButton("Show the histogram", Feather.BAR_CHART_2, toHistogram));
        Widgets.showIf(this, false);
    }

    List<Action> actions() {
        return actions;
    }

    /** Groups have no place on an axis, and a place that says anything of the histogram gets that. */
    void show(ExplorerModel.Answer answer, Place place) {
        lanes.ifPresent(layout -> {
            Question question = answer.question();
            boolean isWanted = !question.isGrouped()
                    && Stream.of(CHART, Place.PANEL, Place.METRIC, Place.STEP)
                            .allMatch(key -> place.get(key).isEmpty());
            Widgets.showIf(this, isWanted);
            chart.giveWay(isWanted);
            reading.cancel();
            // Until the new bars come, the old ones stand for other rows of the grid.
            axis.setDisable(!answer.isRepeat());
            axis.setMouseTransparent(true);
            if (isWanted) {
                reading.run(work -> session.read(work, db -> layout.read(db, question)), drawing -> {
                    answer.rows().growTo(drawing.rows());
                    axis.setDisable(false);
                    axis.setMouseTransparent(false);
                    axis.show(drawing.lanes(), question.window(), drawing.note());
                    axis.select(grid.getSelectionModel().getSelectedIndex());
                });
            }
        });
    }
}
