package inquest.cost;

import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Question;
import inquest.question.Selection;
import inquest.question.View;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the rows of a cost question add up to, and the parts that a grid could hide.
 *
 * @param cost of all priced rows; empty if none is
 * @param unattributed the part of it that has no value of the first dimension grouped by
 * @param unpriced how many rows have no cost, by the reason
 * @param bases the parts of the cost by what they rest on, where the view tells that
 */
public record Totals(
        Field field,
        String currency,
        long rows,
        Optional<BigDecimal> cost,
        Optional<BigDecimal> unattributed,
        SortedMap<String, Long> unpriced,
        SortedMap<String, BigDecimal> bases) {

    /** One for each unit that the rows are in; none if the view has no cost to add. */
    public static List<Totals> of(Db db, Question question) {
        View view = question.view();
        if (!view.has("cost") || !view.field("cost").is(Field.Trait.SUMMED)) {
            return List.of();
        }
        Field cost = view.field("cost");
        Function<String, String> optional =
                name -> view.has(name) ? view.field(name).sql() : "NULL::VARCHAR";
        List<Field> units = view.with(Field.Trait.UNIT);
        List<Row> parts = db.rows(Sql.compose(
                """
                SELECT {} AS total_unit, {} AS total_currency, {} AS is_unattributed, {} AS total_basis,
                    CASE WHEN {} IS NULL THEN {} END AS total_gap, {} AS total, count(*) AS size,
                    {} AS size_unpriced
                FROM {} WHERE {} GROUP BY 1, 2, 3, 4, 5 ORDER BY 1""",
                units.isEmpty() ? "''" : "concat_ws(' ', " + Selection.keys(units) + ")",
                optional.apply(Field.CURRENCY),
                question.isGrouped() ? "(" + question.dimensions().get(0).key() + ") IS NULL" : "false",
                optional.apply("basis"),
                cost.key(),
                optional.apply("why_unpriced"),
                cost.total(),
                // A row that sums up records, such as a day, has a cost though some of them have none.
                view.has("unpriced") ? view.field("unpriced").total() : "count(*) - count(" + cost.key() + ")",
                question.from(),
                question.where()));
        return parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.text("total_unit").orElse(""), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ofUnit -> of(cost, ofUnit))
                .toList();
    }

    public String format(BigDecimal amount) {
        return Formats.money(amount, currency);
    }

    public long unpricedRows() {
        return unpriced.values().stream().mapToLong(Long::longValue).sum();
    }

    private static Totals of(Field cost, List<Row> parts) {
        SortedMap<String, Long> unpriced = new TreeMap<>();
        SortedMap<String, BigDecimal> bases = new TreeMap<>();
        for (Row part : parts) {
            part.number("size_unpriced")
                    .filter(size -> size > 0)
                    .ifPresent(size -> unpriced.merge(part.text("total_gap").orElse("not known"), size, Long::sum));
            part.text("total_basis")
                    .ifPresent(
                            basis -> amountOf(part).ifPresent(amount -> bases.merge(basis, amount, BigDecimal::add)));
        }
        return new Totals(
                cost,
                parts.get(0).text("total_currency").orElse(Formats.DOLLARS),
                parts.stream()
                        .mapToLong(part -> part.number("size").orElseThrow())
                        .sum(),
                sum(parts.stream()),
                sum(parts.stream().filter(part -> part.isTrue("is_unattributed"))),
                unpriced,
                bases);
    }

    private static Optional<BigDecimal> sum(Stream<Row> parts) {
        return parts.flatMap(part -> amountOf(part).stream()).reduce(BigDecimal::add);
    }

    private static Optional<BigDecimal> amountOf(Row part) {
        return part.text("total").map(BigDecimal::new);
    }
}
