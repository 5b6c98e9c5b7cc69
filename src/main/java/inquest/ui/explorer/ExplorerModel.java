package inquest.ui.explorer;

import inquest.model.InquestException;
import inquest.model.Row;
import inquest.question.Chart;
import inquest.question.Completeness;
import inquest.question.Field;
import inquest.question.Filter;
import inquest.question.Overview;
import inquest.question.Pages;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.CoverageLog;
import inquest.store.Store;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The state of an explorer: what is asked, and the newest answers. It holds no controls. */
final class ExplorerModel {
    /** A question with its rows. {@code isRepeat} means that only the stored rows or the clock have moved since the last. */
    record Answer(Question question, List<Field> columns, PagedRows rows, long revision, boolean isRepeat) {}

    /** What is known of an answer besides its rows. */
    record Context(Question question, Overview overview, long size, Completeness completeness) {}

    private final Session session;
    private final View view;
    private final Place home;
    private final Tasks.Latest paging;
    private final Tasks.Latest counting;
    private final ObjectProperty<Optional<Answer>> answer = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Context>> context = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<InquestException>> mistake = new SimpleObjectProperty<>(Optional.empty());
    private Place place;
    private List<Object> lastAsked = List.of();

    ExplorerModel(Session session, View view, Place home) {
        this.home = home;
        this.session = session;
        this.view = view;
        paging = session.tasks().latest();
        counting = session.tasks().latest();
        place = home;
    }

    View view() {
        return view;
    }

    Place home() {
        return home;
    }

    Place place() {
        return place;
    }

    /** Call {@link #refresh} next. */
    void setPlace(Place other) {
        place = other;
    }

    ReadOnlyObjectProperty<Optional<Answer>> answer() {
        return answer;
    }

    ReadOnlyObjectProperty<Optional<Context>> context() {
        return context;
    }

    /** Why the rows on show are not those of the filter as typed. */
    ReadOnlyObjectProperty<Optional<InquestException>> mistake() {
        return mistake;
    }

    BooleanBinding busy() {
        return paging.busy().or(counting.busy());
    }

    /** Throws if the filter, the grouping or the sort has a mistake. */
    Question question() {
        List<String> groups = Pattern.compile(",")
                .splitAsStream(place.get(Place.GROUP))
                .filter(name -> !name.isEmpty())
                .toList();
        Question question = new Question(
                view,
                session.window(),
                Filter.parse(place.get(Place.FILTER)),
                groups,
                place.get(Place.SORT),
                session.zone());
        Objects.requireNonNull(Selection.of(question));
        return question;
    }

    void refresh() {
        Question question;
        try {
            question = question();
        } catch (InquestException e) {
            paging.cancel();
            counting.cancel();
            mistake.set(Optional.of(e));
            return;
        }
        mistake.set(Optional.empty());
        List<Field> columns = shownColumns(question);
        List<Field> quick = Pages.quick(question, columns);
        PagedRows.Reader reader =
                (work, offset, limit) -> session.read(work, db -> Pages.read(db, question, columns, offset, limit));
        List<Object> asked = List.of(
                question.filter().text(),
                question.groupBy(),
                question.sort(),
                session.period().get());
        counting.cancel();
        paging.run(
                work -> session.read(
                        work, db -> Map.entry(Store.revision(db), Pages.read(db, question, quick, 0, PagedRows.PAGE))),
                firstPage -> {
                    PagedRows rows = new PagedRows(session.tasks(), reader, firstPage.getValue(), session.desk()::fail);
                    answer.get().ifPresent(old -> old.rows().discard());
                    count(question, rows);
                    if (!quick.equals(columns)) {
                        rows.completeFirstPage();
                    }
                    boolean isRepeat = asked.equals(lastAsked);
                    lastAsked = asked;
                    answer.set(Optional.of(new Answer(question, columns, rows, firstPage.getKey(), isRepeat)));
                },
                failure -> mistake.set(Optional.of(failure)));
    }

    /** The place for a click on a column's header: largest or newest first, then the other way. */
    Place sortedBy(Field column) {
        return place.with(Place.SORT, sortAfterClick(answer.get().map(Answer::question), column));
    }

    static String sortAfterClick(Optional<Question> shown, Field column) {
        boolean descending = shown.filter(
                        question -> question.sortColumn().name().equals(column.name()))
                .map(question -> !question.descending())
                .orElse(!column.type().isText());
        return (descending ? "-" : "") + column.name();
    }

    Place toggled(String term) {
        Filter filter = answer.get().map(shown -> shown.question().filter()).orElse(Filter.NONE);
        return place.with(Place.FILTER, filter.toggle(term));
    }

    /** The place that lists the rows of a group. */
    Place inside(Question question, Row group) {
        return rowsOf(question.inside(group).filter().text());
    }

    /** The place that lists what a filter keeps, the dearest first where rows have a cost. */
    Place rowsOf(String filter) {
        return home.with(Place.FILTER, filter)
                .with(Place.SORT, view.has("cost") ? "-cost" : "")
                .with(Place.METRIC, place.get(Place.METRIC));
    }

    void setShown(Question question, Field column, boolean shown) {
        session.desk().settings().put(columnKey(question, column), String.valueOf(shown));
        refresh();
    }

    private List<Field> shownColumns(Question question) {
        String named = place.get(Place.COLUMNS);
        List<Field> usual = question.shown(named.isEmpty() ? List.of() : List.of(named.split(",", -1)));
        return question.columns().stream()
                .filter(column -> !column.is(Field.Trait.BULKY) || question.isGrouped())
                .filter(column -> question.dimensions().contains(column)
                        || column.equals(question.sortColumn())
                        || session.desk()
                                .settings()
                                .get(columnKey(question, column))
                                .map(Boolean::parseBoolean)
                                .orElse(usual.contains(column)))
                .toList();
    }

    private String columnKey(Question question, Field column) {
        return "column." + view.name() + (question.isGrouped() ? ".groups." : ".rows.") + column.name();
    }

    private void count(Question question, PagedRows rows) {
        long firstPage = rows.size();
        Chart chart =
                new Chart(place.get(Place.METRIC), Optional.ofNullable(ChartPane.STEPS.get(place.get(Place.STEP))));
        counting.run(
                work -> session.read(work, db -> {
                    Overview overview = Overview.of(db, question, chart);
                    long size = !question.isGrouped()
                            ? overview.matches()
                            : firstPage < PagedRows.PAGE ? firstPage : Pages.count(db, question);
                    return new Context(question, overview, size, Completeness.of(CoverageLog.all(db), question));
                }),
                counted -> {
                    rows.growTo(counted.size());
                    context.set(Optional.of(counted));
                },
                failure -> mistake.set(Optional.of(failure)));
    }
}
