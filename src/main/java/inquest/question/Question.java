package inquest.question;

import inquest.model.InquestException;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.store.Sql;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is asked of a store.
 *
 * @param groupBy dimensions, or none for single rows
 * @param sort a column, with {@code -} before it for descending; empty for the view's usual order
 * @param zone where days begin, and how times in the filter are read
 */
public record Question(View view, TimeWindow window, Filter filter, List<String> groupBy, String sort, ZoneId zone) {
    public static final Field COUNT =
            Field.of("count", "Count", Field.Type.COUNT, Field.Trait.SHOWN).computedAs("count(*)");

    public static Question of(View view, TimeWindow window, String filter) {
        return new Question(view, window, Filter.parse(filter), List.of(), "", ZoneOffset.UTC);
    }

    public Question groupedBy(List<String> dimensions) {
        return new Question(view, window, filter, dimensions, sort, zone);
    }

    public Question sortedBy(String column) {
        return new Question(view, window, filter, groupBy, column, zone);
    }

    public Question inZone(ZoneId other) {
        return new Question(view, window, filter, groupBy, sort, other);
    }

    public boolean isGrouped() {
        return !groupBy.isEmpty();
    }

    /** With further terms, which may be none. */
    public Question narrowedBy(String terms) {
        return new Question(view, window, Filter.parse((filter.text() + " " + terms).strip()), groupBy, sort, zone);
    }

    /** The rows of one of its groups. */
    public Question inside(Row group) {
        Filter kept = filter;
        for (Field dimension : dimensions()) {
            String term = dimension.term(group.get(dimension.name()));
            kept = kept.has(term) ? kept : Filter.parse(kept.toggle(term));
        }
        return new Question(view, window, kept, List.of(), "", zone);
    }

    public Question over(TimeWindow other) {
        return new Question(view, other, filter, groupBy, sort, zone);
    }

    public Field field(String name) {
        return view.field(name, zone, window);
    }

    /** A dimension, and those that it needs to tell one thing from another. */
    public Stream<Field> identifying(String dimension) {
        Field field = field(dimension);
        return Stream.concat(
                Stream.of(field), field.grouping().within().stream().map(this::field));
    }

    public List<Field> dimensions() {
        List<Field> dimensions = Stream.concat(
                        groupBy.stream().flatMap(this::identifying),
                        isGrouped() ? view.with(Field.Trait.UNIT).stream() : Stream.empty())
                .distinct()
                .toList();
        if (dimensions.stream()
                        .map(dimension -> dimension.name().toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < dimensions.size()) {
            throw InquestException.input("Two tags that differ only in case cannot be columns of one answer.");
        }
        for (Field dimension : dimensions) {
            if (dimension.is(Field.Trait.FILTER_ONLY) || dimension.is(Field.Trait.SUMMED)) {
                throw InquestException.input("Rows cannot be grouped by " + dimension.name() + ".");
            }
        }
        return dimensions;
    }

    /** The columns of the answer. */
    public List<Field> columns() {
        if (!isGrouped()) {
            return view.columns();
        }
        Set<String> names = new HashSet<>();
        return Stream.of(dimensions(), List.of(COUNT), view.measures(), view.with(Field.Trait.SUMMED))
                .flatMap(List::stream)
                .filter(column -> names.add(column.name()))
                .toList();
    }

    /** The columns for a table on screen: the named ones, or if there are none the usual ones; and the sorted one. */
    public List<Field> shown(List<String> named) {
        return columns().stream()
                .filter(column -> dimensions().contains(column)
                        || column.equals(sortColumn())
                        || (named.isEmpty() ? highlights(column) : named.contains(column.name())))
                .toList();
    }

    /** Whether a column is worth its room: whoever filters by a figure wants it, and with failures their errors. */
    public boolean highlights(Field column) {
        Stream<Filter.Term> asked =
                isGrouped() ? Stream.empty() : filter.terms().stream().filter(term -> !term.negated());
        return (column.is(Field.Trait.SHOWN) && !(column.name().equals("users") && groupBy.contains("user")))
                || (column.name().equals("example") && groupBy.contains("fingerprint"))
                || asked.anyMatch(term -> column.name().equals("error")
                        ? term.field().startsWith("error")
                                || (term.field().equals("status")
                                        && term.values().get(0).text().matches("failed|denied"))
                        : column.type().isNumber() && term.field().equals(column.name()));
    }

    public boolean descending() {
        return order().startsWith("-");
    }

    public Field sortColumn() {
        String name = order().replaceFirst("^[-+]", "");
        return columns().stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> InquestException.input("There is no column \"" + name + "\" to sort by."
                        + Spelling.suggestion(
                                name, columns().stream().map(Field::name).toList())));
    }

    private String order() {
        return !sort.isEmpty()
                ? sort
                : isGrouped() ? view.rows().groupOrder() : view.rows().order();
    }

    /** What follows FROM. */
    public Sql from() {
        return view.from(window, zone);
    }

    /** The condition on {@link #from}. */
    public Sql where() {
        return where(filter.terms());
    }

    Sql where(List<Filter.Term> terms) {
        return Sql.compose("{} AND {}", view.within(window), Conditions.of(this, terms));
    }
}
