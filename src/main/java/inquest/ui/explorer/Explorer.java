package inquest.ui.explorer;

import inquest.model.Row;
import inquest.question.Lead;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.Db;
import inquest.ui.control.Action;
import inquest.ui.control.BusyLine;
import inquest.ui.control.ExportButton;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The screen that Queries, Audit and Cost share: filter, facets, histogram, grid and detail, over any view. */
public final class Explorer implements Screen {
    /**
     * What is particular to one explorer.
     *
     * @param home where it shows its view with no filter
     * @param example a filter to show in the empty field
     * @param presets with none, it has no side bar
     * @param detail given every stored column of a record, reads the rest in the background and returns what builds
     *     its pane
     */
    public record Kind(
            Place home,
            View view,
            String example,
            List<Preset> presets,
            BiFunction<Db, Row, Supplier<Node>> detail,
            Extras extras) {}

    private final Session session;
    private final Kind kind;
    private final ExplorerModel model;
    private final Grid grid;
    private final GridMenu gridMenu;
    private final FilterBar filterBar;
    private final PresetPane presets;
    private final DetailSide detail;
    private final ChartPane chart;
    private final LanesPane lanes;
    private final Tasks.Latest framing;
    private final BorderPane results = new BorderPane();
    private final ExportButton export;
    private final BorderPane root = new BorderPane();
    private boolean selectFirst;

    public Explorer(Session session, Kind kind) {
        this.session = session;
        this.kind = kind;
        model = new ExplorerModel(session, kind.view(), kind.home());
        framing = session.tasks().latest();
        grid = new Grid(session, field -> session.open(model.sortedBy(field)));
        gridMenu = new GridMenu(session, model, grid);
        export = new ExportButton(session, kind.view().name(), () -> Selection.of(model.question()));
        filterBar = new FilterBar(session, model, kind.example(), grid::requestFocus, new ColumnMenu(model), export);
        presets = new PresetPane(session, model, kind.presets());
        FacetPane facets = new FacetPane(session, model);
        chart = new ChartPane(session, model);
        grid.setPrefHeight(100);
        lanes = new LanesPane(session, model, kind.extras().lanes(kind.view()), grid, chart);
        results.setCenter(new VBox(lanes, chart, Widgets.grow(grid)));
        results.setMinWidth(0);
        detail = new DetailSide(session, kind.view().name(), results, this::closeDetail);
        if (!kind.presets().isEmpty()) {
            ScrollPane side = Widgets.scrolling(new VBox(12, presets, facets));
            side.getStyleClass().add("side-bar");
            root.setLeft(side);
        }
        root.setTop(
                new VBox(filterBar, new BusyLine(model.busy().or(framing.busy()).or(detail.busy()))));
        root.setCenter(detail);
        root.setId(kind.view().name());
        model.answer().subscribe(answer -> answer.ifPresent(this::show));
        model.context()
                .subscribe(context -> context.ifPresent(known -> {
                    known.overview()
                            .histogram()
                            .ifPresent(drawn ->
                                    chart.show(drawn, kind.extras().dailyBudget(known.question(), drawn.metric())));
                    facets.show(known.overview().facets(), known.question().filter());
                    grid.setPlaceholder(known.size() == 0 ? EmptyAnswer.of(session, model, known) : new Label());
                }));
        // Rows that do not answer the filter as typed must not look as if they did.
        model.mistake()
                .subscribe(
                        mistake -> Stream.of(results, facets).forEach(stale -> stale.setDisable(mistake.isPresent())));
        grid.focusedRow().subscribe((old, row) -> row.ifPresent(selected -> showDetail(selected, false)));
        grid.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2
                    && Grid.fieldAt(event.getPickResult().getIntersectedNode()).isPresent()) {
                openGroup();
            }
        });
        grid.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                openGroup();
            }
        });
        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && detail.isOpen()) {
                closeDetail();
                event.consume();
            }
        });
    }

    @Override
    public Node root() {
        return root;
    }

    /** For a screen that has a side bar of its own. */
    public Node savedFilters() {
        return presets;
    }

    @Override
    public Place place() {
        return model.place();
    }

    @Override
    public void show(Place place) {
        selectFirst = !place.get(Place.SELECT).isEmpty();
        model.setPlace(place.with(Place.SELECT, ""));
        filterBar.show(place);
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void focusSearch() {
        filterBar.focus();
    }

    @Override
    public List<Action> actions() {
        List<Action> own = List.of(
                Action.of("Clear the filter and grouping", "Shortcut+L", () -> session.open(kind.home())),
                Action.of("Copy selected rows", gridMenu::copySelection));
        Stream<Action> sorts = model.answer().get().stream()
                .flatMap(answer -> answer.columns().stream())
                .map(column -> Action.of("Sort by " + column.label(), () -> session.open(model.sortedBy(column))));
        return Stream.concat(
                        Stream.of(
                                        presets.actions(),
                                        export.actions(),
                                        own,
                                        chart.actions(),
                                        lanes.actions(),
                                        filterBar.actions())
                                .flatMap(List::stream),
                        sorts)
                .toList();
    }

    private void show(ExplorerModel.Answer answer) {
        Optional<Row> open = detail.shown().filter(row -> answer.isRepeat() && !selectFirst);
        grid.show(answer);
        Place place = model.place();
        lanes.show(answer, place);
        // The totals of the last question must not pass for those of these rows.
        Stream.of(results.getTop(), results.getBottom())
                .filter(Objects::nonNull)
                .forEach(old -> old.setDisable(!answer.isRepeat()));
        framing.run(
                work -> session.read(work, db -> kind.extras().frame(db, answer.question(), place)),
                built -> built.map(Supplier::get).ifPresent(frame -> {
                    results.setTop(frame.above());
                    results.setBottom(frame.below());
                }));
        if (place.get(Place.PANEL).equals(Place.CHANGED) && chart.isVisible()) {
            grid.getSelectionModel().clearSelection();
            detail.showPanel(
                    answer.isRepeat(), db -> ChangesPane.read(db, session, model, kind, answer.question(), place));
            return;
        }
        OptionalInt index = IntStream.range(0, answer.rows().size())
                .filter(i -> selectFirst
                        || open.flatMap(row -> answer.rows()
                                        .row(i)
                                        .get()
                                        .filter(other -> Pages.same(answer.question(), row, other)))
                                .isPresent())
                .findFirst();
        selectFirst = false;
        if (index.isPresent()) {
            grid.getSelectionModel().clearAndSelect(index.getAsInt());
        } else {
            grid.getSelectionModel().clearSelection();
            open.ifPresentOrElse(row -> showDetail(row, true), detail::close);
        }
    }

    private void showDetail(Row row, boolean again) {
        Question question = model.answer().get().orElseThrow().question();
        model.setPlace(model.place().with(Place.PANEL, ""));
        boolean same = again
                || detail.shown().filter(old -> Pages.same(question, old, row)).isPresent();
        detail.show(
                row,
                same,
                db -> question.isGrouped()
                        ? groupPane(db, question, row)
                        : Pages.whole(db, kind.view(), row)
                                .map(whole -> kind.detail().apply(db, whole))
                                .orElse(() -> Widgets.paragraph("This record is no longer stored.")));
    }

    private Supplier<Node> groupPane(Db db, Question question, Row group) {
        List<Lead> leads = kind.extras().leads(db, question.inside(group));
        return () -> new GroupPane(session, model, question, group, leads);
    }

    private void openGroup() {
        model.answer()
                .get()
                .map(ExplorerModel.Answer::question)
                .filter(Question::isGrouped)
                .ifPresent(question ->
                        grid.focusedRow().get().ifPresent(group -> session.open(model.inside(question, group))));
    }

    private void closeDetail() {
        model.setPlace(model.place().with(Place.PANEL, ""));
        grid.getSelectionModel().clearSelection();
        detail.close();
        grid.requestFocus();
    }
}
