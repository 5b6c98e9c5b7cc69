package inquest.question;

import inquest.model.Row;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sums a metric by every dimension, in a window and in its baseline, with one scan of each. */
record Shifts(Shift total, List<Shift> values) {
    static final Shifts NONE =
            new Shifts(new Shift("", "", "", "", BigDecimal.ZERO, BigDecimal.ZERO, 0, 0, 0), List.of());

    private static final int PER_DIMENSION = 10;
    private static final String SQL = Resources.text("sql/shifts.sql");
    private static final int TOTAL = -1;
    private static final int TAGS = -2;

    /** The values are those of each dimension that rose and that fell furthest. */
    static Shifts of(
            Db db, Question question, Field metric, Baseline baseline, List<Field> dimensions, boolean withTags) {
        List<List<Field>> sets = dimensions.stream()
                .map(dimension -> question.identifying(dimension.name()).toList())
                .toList();
        Sql inBaseline = Sql.join(
                " OR ",
                baseline.spans().stream()
                        .map(span -> Sql.compose("({})", question.view().within(span)))
                        .toList());
        Sql sql = Sql.compose(
                SQL,
                sums(question.over(baseline.window()), Sql.TRUE, metric, sets, withTags),
                sums(
                        question.over(baseline.hull()),
                        baseline.spans().size() > 1 ? inBaseline : Sql.TRUE,
                        metric,
                        sets,
                        withTags),
                Sql.of("?::DOUBLE", baseline.scale()),
                PER_DIMENSION);
        Shift total = NONE.total;
        List<Shift> values = new ArrayList<>();
        for (Row row : db.rows(sql)) {
            int set = row.number("dimension").orElseThrow().intValue();
            if (set == TOTAL) {
                total = shift(row, List.of(), baseline);
            } else if (set != TAGS) {
                values.add(shift(row, sets.get(set), baseline));
            } else if (row.text("tag").filter(Tags::isOffered).isPresent()) {
                values.add(shift(row, List.of(question.field(View.TAG + row.get("tag"))), baseline));
            }
        }
        return new Shifts(total, values);
    }

    private static Shift shift(Row row, List<Field> fields, Baseline baseline) {
        List<?> values = row.get("vals") instanceof List<?> list ? list : List.of();
        String filter = IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).term(values.get(i)))
                .collect(Collectors.joining(" "));
        BigDecimal before = baseline.scaled(amount(row, "before"));
        return new Shift(
                fields.isEmpty() ? "" : fields.get(0).name(),
                fields.isEmpty() ? "" : fields.get(0).inSentence(),
                fields.isEmpty() ? "" : String.valueOf(values.get(0)),
                filter,
                before,
                amount(row, "after"),
                row.number("rows_before").orElseThrow(),
                row.number("rows_after").orElseThrow(),
                amount(row, "against").doubleValue());
    }

    /** What {@code grouping} gives for a set: a bit for each field that is not in it. */
    private static long maskOf(List<Field> set, List<Field> all) {
        return all.stream().mapToLong(field -> set.contains(field) ? 0 : 1).reduce(0, (bits, next) -> bits << 1 | next);
    }

    private static BigDecimal amount(Row row, String column) {
        return new BigDecimal(row.text(column).orElse("0"));
    }

    /** A row for each value of each set of fields, one for each distinct text of tags, and one for the total. */
    private static Sql sums(Question question, Sql condition, Field metric, List<List<Field>> sets, boolean withTags) {
        Map<Integer, List<Field>> numbered = new LinkedHashMap<>();
        sets.forEach(set -> numbered.put(numbered.size(), set));
        if (withTags) {
            numbered.put(TAGS, List.of(question.field("tags")));
        }
        numbered.put(TOTAL, List.of());
        List<Field> fields =
                numbered.values().stream().flatMap(List::stream).distinct().toList();
        Function<List<Field>, String> columns =
                set -> set.stream().map(field -> "d" + fields.indexOf(field)).collect(Collectors.joining(", "));
        Function<Function<Map.Entry<Integer, List<Field>>, String>, String> bySet =
                value -> numbered.entrySet().stream()
                        .map(set -> " WHEN " + maskOf(set.getValue(), fields) + " THEN " + value.apply(set))
                        .collect(Collectors.joining("", "CASE grouping(" + columns.apply(fields) + ")", " END"));
        // A list of choices is made far faster than a choice of lists.
        String values = IntStream.range(
                        0, sets.stream().mapToInt(List::size).max().orElse(1))
                .mapToObj(i -> bySet.apply(set -> i < set.getValue().size()
                        ? columns.apply(List.of(set.getValue().get(i)))
                        : "NULL"))
                .collect(Collectors.joining(", "));
        return Sql.compose(
                "SELECT {} AS dimension, [{}] AS vals, {} AS amount, count(*) AS size"
                        + " FROM (SELECT *, {} FROM {} WHERE {} AND ({})) GROUP BY GROUPING SETS ({})",
                bySet.apply(set -> set.getKey().toString()),
                values,
                metric.sql(),
                fields.stream()
                        .map(field -> "(" + field.sql() + ")::VARCHAR AS d" + fields.indexOf(field))
                        .collect(Collectors.joining(", ")),
                question.from(),
                question.where(),
                condition,
                numbered.values().stream()
                        .map(set -> "(" + columns.apply(set) + ")")
                        .collect(Collectors.joining(", ")));
    }
}
