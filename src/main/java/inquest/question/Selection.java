package inquest.question;

import com.fasterxml.jackson.databind.node.ArrayNode;
import inquest.model.Row;
import inquest.store.Json;
import inquest.store.Sql;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A whole answer, not yet run: a SELECT whose columns are named and ordered as the fields are. */
public record Selection(List<Field> fields, Sql sql) {
    public static Selection of(Question question) {
        List<Field> columns = question.columns();
        return new Selection(columns, question.isGrouped() ? groups(question) : rows(question, columns));
    }

    /** Rows that were worked out in Java. */
    public static Selection of(List<Field> fields, List<Row> rows) {
        ArrayNode records = Json.MAPPER.createArrayNode();
        for (Row row : rows) {
            ArrayNode record = records.addArray();
            fields.forEach(field -> record.add(row.text(field.name()).orElse(null)));
        }
        String columns = IntStream.range(0, fields.size())
                .mapToObj(
                        i -> "cells[" + (i + 1) + "]::" + sqlType(fields.get(i).type()) + " AS "
                                + Sql.name(fields.get(i).name()))
                .collect(Collectors.joining(", "));
        return new Selection(
                fields,
                Sql.of(
                        "SELECT " + columns
                                + " FROM (SELECT unnest(from_json(?::VARCHAR, '[[\"VARCHAR\"]]')) AS cells)",
                        records.toString()));
    }

    public Selection slice(long offset, long limit) {
        return new Selection(fields, Sql.compose("{} LIMIT {} OFFSET {}", sql, limit, offset));
    }

    public static String selectList(List<Field> fields) {
        return fields.stream()
                .map(field -> field.sql() + " AS " + Sql.name(field.name()))
                .collect(Collectors.joining(", "));
    }

    /** Unknown values go last whichever way it is sorted. */
    static String order(Question question, String column) {
        return column + (question.descending() ? " DESC" : " ASC") + " NULLS LAST";
    }

    private static Sql rows(Question question, List<Field> columns) {
        return Sql.compose(
                "SELECT {} FROM {} WHERE {} ORDER BY {}",
                selectList(columns),
                question.from(),
                question.where(),
                rowOrder(question));
    }

    /** It leaves no ties, so that pages never overlap. */
    static String rowOrder(Question question) {
        return Stream.concat(
                        Stream.of(order(question, question.sortColumn().key())),
                        question.view().key().stream()
                                .map(field -> field.key() + (field.type() == Field.Type.TIME ? " DESC" : "")))
                .collect(Collectors.joining(", "));
    }

    private static Sql groups(Question question) {
        View view = question.view();
        List<Field> sums = view.with(Field.Trait.SUMMED);
        List<Field> columns = question.columns().stream()
                .map(column -> sums.contains(column) ? column.computedAs(sum(view, column)) : column)
                .toList();
        String positions = IntStream.rangeClosed(1, question.dimensions().size())
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(", "));
        return Sql.compose(
                "SELECT {} FROM {} {} WHERE {} GROUP BY {} ORDER BY {}, {}, {}",
                selectList(columns),
                question.from(),
                joinParts(question, sums),
                question.where(),
                keys(question.dimensions()),
                orderByPosition(question),
                Stream.concat(
                                Stream.of(""),
                                sums.stream()
                                        .filter(sum -> sum.type() == Field.Type.MONEY)
                                        .map(sum -> "-" + sum.name()))
                        .map(tie -> orderByPosition(question.sortedBy(tie)))
                        .collect(Collectors.joining(", ")),
                positions);
    }

    private static String orderByPosition(Question question) {
        return order(question, String.valueOf(question.columns().indexOf(question.sortColumn()) + 1));
    }

    /** What follows GROUP BY. */
    public static String keys(List<Field> dimensions) {
        return dimensions.stream().map(Field::key).collect(Collectors.joining(", "));
    }

    /** A parent adds only what its matching parts do not, so that a script counts once whichever of them match. */
    private static String sum(View view, Field field) {
        return view.rows()
                .parts()
                .map(parts ->
                        "sum(CASE WHEN %3$s THEN NULL WHEN part_%2$s > %1$s THEN 0 ELSE %1$s - coalesce(part_%2$s, 0) END)::BIGINT"
                                .formatted(field.sql(), field.name(), parts.unlinked()))
                .orElseGet(field::total);
    }

    /** Parts outside the window count as parts too, or two windows would each count them. */
    private static Sql joinParts(Question question, List<Field> sums) {
        View view = question.view();
        if (view.rows().parts().isEmpty()) {
            return Sql.of("");
        }
        String totals = sums.stream()
                .map(field -> "sum(" + field.sql() + ")::BIGINT AS part_" + field.name())
                .collect(Collectors.joining(", "));
        return Sql.compose(
                "LEFT JOIN (SELECT parent_id AS whole, project AS whole_project, {} FROM {} WHERE {} AND {} GROUP BY ALL)"
                        + " ON whole = id AND whole_project IS NOT DISTINCT FROM project",
                totals,
                view.topic().table(),
                view.rows().parts().get().linked(),
                Conditions.of(question, question.filter().terms()));
    }

    private static String sqlType(Field.Type type) {
        return switch (type) {
            case NAME, TEXT, STATUS -> "VARCHAR";
            case COUNT, DURATION, BYTES -> "BIGINT";
            case MONEY, AMOUNT -> "DECIMAL(38, 18)";
            case RATIO -> "DOUBLE";
            case TIME -> "TIMESTAMP";
            case BOOL -> "BOOLEAN";
        };
    }
}
