package inquest.ui.cost;

import inquest.cost.Book;
import inquest.cost.CostQuestions;
import inquest.cost.SavedQuestion;
import inquest.question.Field;
import inquest.question.View;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import inquest.ui.explorer.Explorer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The Cost tab: saved questions beside one explorer, which shows whichever view a question is of. */
public final class CostScreen implements Screen {
    private static final Period MONTH = Period.last(Duration.ofDays(30));

    private final Session session;
    private final Tasks.Latest reading;
    private final QuestionList questions;
    private final VBox savedFilters = new VBox();
    private final BorderPane root = new BorderPane();
    private final Map<String, Explorer> explorers = new HashMap<>();
    private Optional<Book> book = Optional.empty();
    private Optional<Explorer> shown = Optional.empty();

    /** A place that waits for the book, or for its explorer. */
    private Optional<Place> wanted = Optional.of(Place.of(Place.COST));

    public CostScreen(Session session) {
        this.session = session;
        reading = session.tasks().latest();
        questions = new QuestionList(question -> ask(session, question));
        ScrollPane side = Widgets.scrolling(
                new VBox(12, Widgets.link("Prices and budget…", this::editPrices), questions, savedFilters));
        side.getStyleClass().add("side-bar");
        root.setId("cost-tab");
        root.setLeft(side);
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public Place place() {
        return wanted.or(() -> shown.map(Explorer::place)).orElseThrow();
    }

    @Override
    public void show(Place place) {
        wanted = Optional.of(place);
    }

    @Override
    public void refresh() {
        reading.run(session::book, this::explore, failure -> {
            wanted = Optional.of(place());
            root.setCenter(Widgets.emptyState("Cost cannot be shown", List.of(failure.getMessage())));
        });
    }

    @Override
    public void focusSearch() {
        shown.ifPresent(Explorer::focusSearch);
    }

    @Override
    public List<Action> actions() {
        return Stream.of(
                        shown.map(Explorer::actions).orElse(List.of()),
                        questions.actions(),
                        List.of(Action.of("Prices and budget…", this::editPrices)))
                .flatMap(List::stream)
                .toList();
    }

    private void explore(Book read) {
        if (book.filter(read::equals).isEmpty()) {
            wanted = Optional.of(place());
            book = Optional.of(read);
            explorers.clear();
            questions.list(read);
        }
        wanted.map(place -> hasView(read, place.get(Place.VIEW)) ? place : firstQuestion(place))
                .ifPresent(place -> {
                    Explorer explorer = explorers.computeIfAbsent(place.get(Place.VIEW), name -> explorer(read, name));
                    shown = Optional.of(explorer);
                    root.setCenter(explorer.root());
                    savedFilters.getChildren().setAll(explorer.savedFilters());
                    explorer.show(place);
                    questions.mark(place);
                });
        wanted = Optional.empty();
        shown.ifPresent(Explorer::refresh);
    }

    /** Looking a view up builds them all, which one that was shown already need not wait for. */
    private boolean hasView(Book read, String name) {
        return explorers.containsKey(name) || CostQuestions.view(read, name).isPresent();
    }

    /** For a place that names no view, which may still ask for a panel or for bars. */
    private Place firstQuestion(Place place) {
        return placeOf(questions.first())
                .with(Place.PANEL, place.get(Place.PANEL))
                .with(Place.STEP, place.get(Place.STEP));
    }

    private Explorer explorer(Book read, String name) {
        View view = CostQuestions.view(read, name).orElseThrow();
        return new Explorer(
                session,
                new Explorer.Kind(
                        Place.cost(name),
                        view,
                        exampleFor(view),
                        List.of(),
                        (db, row) -> RecordPane.read(db, session, view, row),
                        new CostExtras(session, read)));
    }

    private static String exampleFor(View view) {
        return Stream.concat(
                        view.with(Field.Trait.DIMENSION).stream().limit(1).map(field -> field.name() + ":*part*"),
                        view.fields().stream()
                                .filter(field -> field.type().isNumber() && field.is(Field.Trait.SHOWN))
                                .limit(1)
                                .map(field -> field.name() + ">5"))
                .collect(Collectors.joining(" "));
    }

    /** A trend widens a short window. */
    public static void ask(Session session, SavedQuestion question) {
        boolean isShort = session.window().length().compareTo(MONTH.last().orElseThrow()) < 0;
        session.open(
                placeOf(question),
                question.needsAMonth() && isShort
                        ? (session.hasWarehouse() ? MONTH : Period.ALL)
                        : session.period().get());
    }

    public static Place placeOf(SavedQuestion question) {
        return Place.cost(question.view())
                .with(Place.QUESTION, question.name())
                .with(Place.FILTER, question.filter())
                .with(Place.GROUP, question.by())
                .with(Place.SORT, question.sort())
                .with(Place.COLUMNS, question.columns());
    }

    private void editPrices() {
        PricesDialog.open(session);
    }
}
