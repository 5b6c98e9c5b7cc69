package inquest.ui.explorer;

import inquest.question.Field;
import inquest.question.Histogram;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** An explorer's histogram, with the choice of what it draws and the way to what changed. */
final class ChartPane extends HBox {
    static final Map<String, Duration> STEPS =
            Map.of("minute", Duration.ofMinutes(1), "hour", Duration.ofHours(1), "day", Duration.ofDays(1));

    private final Session session;
    private final ExplorerModel model;
    private final HistogramView histogram;
    private final MenuButton metric = new MenuButton();
    private final MenuButton step = new MenuButton();
    private final VBox tools = new VBox(3);
    private final List<Action> actions = new ArrayList<>();

    ChartPane(Session session, ExplorerModel model) {
        this.session = session;
        this.model = model;
        histogram = new HistogramView(
                session, !model.view().isStored(), window -> session.open(explained(), Period.of(window)));
        for (Field field : model.view().metrics()) {
            offer(metric, field.label(), "Chart: " + field.label(), Place.METRIC, field.name());
        }
        offer(step, "Bars that suit the window", "Bars that suit the window", Place.STEP, "");
        Stream.of("minute", "hour", "day")
                .forEach(name -> offer(step, "By " + name, "Chart by " + name, Place.STEP, name));
        actions.add(Action.of("What changed?", "Shortcut+D", () -> session.open(explained())));
        Button changed = Widgets.button("What changed?", Feather.TRENDING_UP, () -> session.open(explained()));
        changed.setTooltip(new Tooltip("Compares this window with the time before it. Or drag over a spike."));
        model.view().metrics().stream().findFirst().ifPresent(usual -> metric.setText(usual.label()));
        step.setText("Bars");
        metric.setId("metric");
        step.setId("step");
        tools.getChildren().addAll(metric, step, changed);
        Stream.of(metric, step, changed).forEach(tool -> tool.setMaxWidth(Double.MAX_VALUE));
        tools.getStyleClass().add("chart-tools");
        tools.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(Widgets.grow(histogram), tools);
        giveWay(false);
    }

    void addTool(Button tool) {
        tool.setMaxWidth(Double.MAX_VALUE);
        tools.getChildren().add(tool);
    }

    /** Hides it while something else stands in its place. */
    void giveWay(boolean isReplaced) {
        Widgets.showIf(this, !isReplaced && isOffered());
    }

    private boolean isOffered() {
        return model.view().hasTime() && !model.view().metrics().isEmpty();
    }

    List<Action> actions() {
        return isOffered() ? actions : List.of();
    }

    void show(Histogram drawn, Optional<BigDecimal> dailyBudget) {
        histogram.show(drawn, dailyBudget);
        metric.setText(drawn.metric().label());
        step.setText("Per " + Formats.span(drawn.step()));
    }

    private Place explained() {
        return model.place().with(Place.PANEL, Place.CHANGED);
    }

    private void offer(MenuButton menu, String item, String command, String key, String value) {
        Runnable choose = () -> session.open(model.place().with(key, value));
        menu.getItems().add(Action.of(item, choose).menuItem());
        actions.add(Action.of(command, choose));
    }
}
