package inquest.ui.saved;

import inquest.cost.Book;
import inquest.cost.SavedQuestion;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.View;
import inquest.runs.Questions;
import inquest.runs.RunQuestions;
import inquest.store.Db;
import inquest.text.Formats;
import inquest.ui.control.Action;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import inquest.ui.explorer.Explorer;
import inquest.ui.explorer.Extras;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** A tab of saved questions beside one explorer, which shows whichever view a question is of. */
public final class QuestionsScreen implements Screen {
    /**
     * What is particular to one such tab.
     *
     * @param tools what the side bar offers above the questions
     * @param detail reads the rest of a view's row in the background, and returns what builds its pane
     * @param none what stands in for the explorer where the source's platform has none of the questions
     */
    public record Kind(
            String tab,
            List<SavedQuestion> questions,
            List<Action> tools,
            Detail detail,
            Function<Book, Extras> extras,
            Supplier<Node> none) {}

    /** See {@link Kind#detail}. */
    public interface Detail {
        Supplier<Node> read(Db db, View view, Row row);
    }

    private static final Period MONTH = Period.last(Duration.ofDays(30));

    private final Session session;
    private final Kind kind;
    private final Tasks.Latest reading;
    private final QuestionList questions;
    private final VBox savedFilters = new VBox();
    private final BorderPane root = new BorderPane();
    private final Map<String, Explorer> explorers = new HashMap<>();
    private Optional<Book> book = Optional.empty();
    private Optional<Explorer> shown = Optional.empty();

    /** A place that waits for the book, or for its explorer. */
    private Optional<Place> wanted;

    public QuestionsScreen(Session session, Kind kind) {
        this.session = session;
        this.kind = kind;
        wanted = Optional.of(Place.of(kind.tab()));
        reading = session.tasks().latest();
        questions = new QuestionList(kind.questions(), question -> ask(session, question));
        questions.setId(kind.tab() + "-questions");
        VBox tools = new VBox(1);
        kind.tools().forEach(tool -> tools.getChildren().add(Widgets.link(tool.title(), tool.run())));
        ScrollPane side = Widgets.scrolling(new VBox(12, tools, questions, savedFilters));
        side.getStyleClass().add("side-bar");
        root.setId(kind.tab() + "-tab");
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
            root.setCenter(Widgets.emptyState(
                    Formats.upperFirst(kind.tab()) + " cannot be shown", List.of(failure.getMessage())));
        });
    }

    @Override
    public void focusSearch() {
        shown.ifPresent(Explorer::focusSearch);
    }

    @Override
    public List<Action> actions() {
        return Stream.of(shown.map(Explorer::actions).orElse(List.of()), questions.actions(), kind.tools())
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
        if (questions.isEmpty()) {
            root.setCenter(kind.none().get());
            return;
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
        return explorers.containsKey(name) || Questions.view(read, name).isPresent();
    }

    /** For a place that names no view, which may still ask for a panel or for bars. */
    private Place firstQuestion(Place place) {
        return placeOf(questions.first())
                .with(Place.PANEL, place.get(Place.PANEL))
                .with(Place.STEP, place.get(Place.STEP));
    }

    private Explorer explorer(Book read, String name) {
        View view = Questions.view(read, name).orElseThrow();
        return new Explorer(
                session,
                new Explorer.Kind(
                        Place.of(kind.tab()).with(Place.VIEW, name),
                        view,
                        exampleFor(view),
                        List.of(),
                        (db, row) -> kind.detail().read(db, view, row),
                        kind.extras().apply(read)));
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
        return Place.of(RunQuestions.ALL.contains(question) ? Place.RUNS : Place.COST)
                .with(Place.VIEW, question.view())
                .with(Place.QUESTION, question.name())
                .with(Place.FILTER, question.filter())
                .with(Place.GROUP, question.by())
                .with(Place.SORT, question.sort())
                .with(Place.COLUMNS, question.columns());
    }

    /** A place still asks its saved question while that is only sorted or narrowed. */
    public static Optional<SavedQuestion> askedAt(Place place) {
        return Questions.named(place.get(Place.QUESTION))
                .filter(question -> question.by().equals(place.get(Place.GROUP))
                        && place.get(Place.FILTER).contains(question.filter()));
    }
}
