package inquest.ui.control;

import inquest.model.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;

/** Lanes of bars over time. A click or the arrow keys choose a bar, and dragging chooses a time. */
public final class TimeAxis extends Pane {

    /**
     * Something that took time.
     *
     * @param id unique on its axis
     * @param text what pointing at it shows
     */
    public record Bar(int id, Instant from, Instant to, String status, String text) {}

    /** Its bars are oldest first, and there is at least one. */
    public record Lane(String title, List<Bar> bars) {}

    private static final double SCROLL_BAR = 10;
    private static final double LEAST_DRAG = 6;

    private final Desk desk;
    private final int mostLanes;
    private final IntConsumer onChosen;
    private final Canvas canvas = new Canvas();
    private final ScrollBar scroll = new ScrollBar();
    private Optional<Consumer<TimeWindow>> onZoom = Optional.empty();
    private List<Lane> lanes = List.of();
    private TimeWindow window = TimeWindow.ALL;
    private String note = "";
    private Optional<Bar> hovered = Optional.empty();
    private int selected = -1;
    private double pressedAt = -1;
    private double draggedTo = -1;

    /** It grows to {@code mostLanes}, and then scrolls. {@code onChosen} hears a bar's id. */
    public TimeAxis(Desk desk, int mostLanes, IntConsumer onChosen) {
        this.desk = desk;
        this.mostLanes = mostLanes;
        this.onChosen = onChosen;
        getStyleClass().add("time-axis");
        setAccessibleText("A time axis. The arrow keys move between its bars.");
        setFocusTraversable(true);
        setMinWidth(0);
        setPrefWidth(0);
        scroll.setOrientation(Orientation.VERTICAL);
        scroll.setUnitIncrement(1);
        Stream.of(canvas, scroll).forEach(part -> part.setManaged(false));
        getChildren().addAll(canvas, scroll);
        Stream.of(widthProperty(), heightProperty(), focusedProperty(), scroll.valueProperty())
                .forEach(shown -> shown.subscribe(this::draw));
        canvas.setOnMouseMoved(event -> hover(barAt(event)));
        canvas.setOnMouseExited(event -> hover(Optional.empty()));
        canvas.setOnMousePressed(event -> pressedAt = event.getButton() == MouseButton.PRIMARY ? event.getX() : -1);
        canvas.setOnMouseDragged(this::drag);
        canvas.setOnMouseReleased(this::release);
        setOnScroll(event -> {
            if (scroll.isVisible() && event.getDeltaY() != 0) {
                scroll.adjustValue(event.getDeltaY() > 0 ? 0 : 1);
                event.consume();
            }
        });
        setOnKeyPressed(this::move);
        show(List.of(), window, "");
    }

    public void onTimeChosen(Consumer<TimeWindow> zoom) {
        onZoom = Optional.of(zoom);
    }

    /** An open end of {@code asked} closes at the bars. {@code note} follows the legend. */
    public void show(List<Lane> lanes, TimeWindow asked, String note) {
        this.lanes = lanes;
        this.note = note;
        Instant from = asked.hasStart()
                ? asked.from()
                : bars().map(Bar::from).min(Instant::compareTo).orElse(asked.from());
        Instant to = asked.hasEnd()
                ? asked.to()
                : bars().map(Bar::to).max(Instant::compareTo).orElse(from);
        window = new TimeWindow(from, to.isAfter(from) ? to : from.plusSeconds(1));
        hovered = Optional.empty();
        int hidden = Math.max(0, lanes.size() - mostLanes);
        scroll.setVisible(hidden > 0);
        scroll.setMax(hidden);
        scroll.setBlockIncrement(2);
        scroll.setVisibleAmount(hidden * (double) mostLanes / Math.max(1, lanes.size()));
        scroll.setValue(Math.min(scroll.getValue(), hidden));
        double height = TimeAxisPainter.heightFor(Math.max(1, Math.min(mostLanes, lanes.size())));
        setMinHeight(height);
        setPrefHeight(height);
        setMaxHeight(height);
        draw();
    }

    public List<Lane> lanes() {
        return lanes;
    }

    /** Marks a bar, or none if no bar has that id, and scrolls to it. */
    public void select(int id) {
        selected = id;
        laneOfSelected()
                .ifPresent(lane -> scroll.setValue(Math.max(Math.min(firstLane(), lane), lane - mostLanes + 1)));
        selectedBar().ifPresent(bar -> setAccessibleHelp(bar.text()));
        draw();
    }

    /** The middle of a bar, if its lane is in view. */
    public Optional<Point2D> positionOf(int id) {
        TimeAxisPainter painter = painter();
        return IntStream.range(0, painter.lanes().size())
                .boxed()
                .flatMap(row -> painter.lanes().get(row).bars().stream()
                        .filter(bar -> bar.id() == id)
                        .map(bar -> painter.boundsOf(row, bar)))
                .map(box -> new Point2D(box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2))
                .findFirst();
    }

    private Stream<Bar> bars() {
        return lanes.stream().flatMap(lane -> lane.bars().stream());
    }

    private Optional<Bar> selectedBar() {
        return bars().filter(bar -> bar.id() == selected).findFirst();
    }

    private OptionalInt laneOfSelected() {
        return IntStream.range(0, lanes.size())
                .filter(lane -> lanes.get(lane).bars().stream().anyMatch(bar -> bar.id() == selected))
                .findFirst();
    }

    private int firstLane() {
        return (int) Math.min(Math.round(scroll.getValue()), Math.max(0, lanes.size() - mostLanes));
    }

    private TimeAxisPainter painter() {
        return new TimeAxisPainter(
                canvas.getGraphicsContext2D(),
                desk.theme().get(),
                desk.zone().get(),
                lanes.subList(firstLane(), Math.min(lanes.size(), firstLane() + mostLanes)),
                window,
                getWidth() - SCROLL_BAR);
    }

    private Optional<Bar> barAt(MouseEvent event) {
        return painter().barAt(event.getX(), event.getY());
    }

    private void hover(Optional<Bar> bar) {
        if (!bar.equals(hovered)) {
            hovered = bar;
            canvas.setCursor(bar.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
            draw();
        }
    }

    private void drag(MouseEvent event) {
        if (onZoom.isPresent() && pressedAt >= 0) {
            draggedTo = Math.abs(event.getX() - pressedAt) >= LEAST_DRAG ? Math.max(0, event.getX()) : -1;
            draw();
        }
    }

    private void release(MouseEvent event) {
        requestFocus();
        if (draggedTo >= 0) {
            TimeWindow chosen = painter().timeBetween(pressedAt, draggedTo);
            draggedTo = -1;
            draw();
            onZoom.filter(zoom -> !chosen.isEmpty() && !lanes.isEmpty()).ifPresent(zoom -> zoom.accept(chosen));
        } else if (pressedAt >= 0) {
            barAt(event).ifPresent(this::choose);
        }
    }

    private void move(KeyEvent event) {
        if (lanes.isEmpty() || event.isAltDown() || event.isShortcutDown()) {
            return;
        }
        int lane = laneOfSelected().orElse(firstLane());
        List<Bar> bars = lanes.get(lane).bars();
        Bar last = bars.get(bars.size() - 1);
        Optional<Bar> here = selectedBar();
        Optional<UnaryOperator<Bar>> step = Optional.ofNullable(
                switch (event.getCode()) {
                    case LEFT -> bar -> bars.get(Math.max(0, bars.indexOf(bar) - 1));
                    case RIGHT -> bar -> bars.get(Math.min(bars.size() - 1, bars.indexOf(bar) + 1));
                    case HOME -> bar -> bars.get(0);
                    case END -> bar -> last;
                    case UP -> bar -> nearest(Math.max(0, lane - 1), bar);
                    case DOWN -> bar -> nearest(Math.min(lanes.size() - 1, lane + 1), bar);
                    default -> null;
                });
        step.ifPresent(next -> {
            hovered = Optional.empty();
            choose(here.map(next).orElse(last));
            event.consume();
        });
    }

    private Bar nearest(int lane, Bar bar) {
        return Collections.min(
                lanes.get(lane).bars(),
                Comparator.comparing(
                        other -> Duration.between(bar.from(), other.from()).abs()));
    }

    private void choose(Bar bar) {
        select(bar.id());
        onChosen.accept(bar.id());
    }

    private void draw() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        scroll.resizeRelocate(
                getWidth() - SCROLL_BAR, TimeAxisPainter.HEAD, SCROLL_BAR, mostLanes * TimeAxisPainter.LANE);
        canvas.getGraphicsContext2D().clearRect(0, 0, getWidth(), getHeight());
        TimeAxisPainter painter = painter();
        painter.drawLanes(selected, isFocused());
        if (draggedTo >= 0) {
            painter.drawDrag(pressedAt, draggedTo);
        } else {
            hovered.or(() -> selectedBar().filter(bar -> isFocused()))
                    .ifPresentOrElse(
                            bar -> painter.drawCaption(bar.text()),
                            () -> painter.drawLegend(
                                    bars().collect(Collectors.groupingBy(
                                            Bar::status, TreeMap::new, Collectors.counting())),
                                    note));
        }
    }
}
