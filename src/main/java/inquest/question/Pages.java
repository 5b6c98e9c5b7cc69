package inquest.question;

import inquest.model.Row;
import inquest.store.Db;
import inquest.store.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers a question one page at a time, for a grid. */
public final class Pages {
    private Pages() {}

    /** Single rows come with their key and the {@code shown} fields, and with the preview in place of the text. */
    public static List<Row> read(Db db, Question question, List<Field> shown, long offset, int limit) {
        Stream<Field> hints = Stream.of("text_state", "destination")
                .filter(question.view()::has)
                .map(question.view()::field);
        return slice(
                db,
                question,
                Stream.of(question.view().key().stream(), hints, shown.stream().map(Pages::forGrid))
                        .flatMap(fields -> fields)
                        .distinct()
                        .toList(),
                offset,
                limit);
    }

    /** The fields that are quick to work out. */
    public static List<Field> quick(Question question, List<Field> shown) {
        return shown.stream()
                .filter(field -> !field.is(Field.Trait.SLOW) || field.equals(question.sortColumn()))
                .toList();
    }

    /** The rows at some positions of the grid, with their whole text. */
    public static List<Row> at(Db db, Question question, List<Field> fields, List<Integer> positions) {
        List<Integer> sorted = positions.stream().sorted().toList();
        List<Row> rows = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= sorted.size(); next++) {
            if (next == sorted.size() || sorted.get(next) != sorted.get(next - 1) + 1) {
                rows.addAll(slice(db, question, fields, sorted.get(first), next - first));
                first = next;
            }
        }
        return rows;
    }

    private static List<Row> slice(Db db, Question question, List<Field> fields, long offset, int limit) {
        if (question.isGrouped()) {
            // A measure that is not selected here is not worked out.
            String wanted = question.columns().stream()
                    .filter(column -> question.dimensions().contains(column)
                            || !question.view().measures().contains(column)
                            || question.view().isStored()
                            || column.name().equals(Field.CURRENCY)
                            || fields.contains(column))
                    .map(column -> Sql.name(column.name()))
                    .collect(Collectors.joining(", "));
            return db.rows(Sql.compose(
                    "SELECT {} FROM ({})",
                    wanted,
                    Selection.of(question).slice(offset, limit).sql()));
        }
        if (!question.view().isStored()) {
            // Only the page's rows get their computed values. They get all of them, which serves as their detail.
            String order = Selection.rowOrder(question);
            return db.rows(Sql.compose(
                    "SELECT {} FROM (FROM {} WHERE {} ORDER BY {} LIMIT {} OFFSET {}) ORDER BY {}",
                    Selection.selectList(question.columns()),
                    question.from(),
                    question.where(),
                    order,
                    limit,
                    offset,
                    order));
        }
        String table = question.view().topic().table();
        // Sorting only row numbers, and then reading those rows, is many times faster than sorting whole rows.
        List<Long> positions = db
                .rows(Sql.compose(
                        "SELECT rowid AS position FROM {} WHERE {} ORDER BY {}, rowid DESC LIMIT {} OFFSET {}",
                        table,
                        question.where(),
                        Selection.order(question, forGrid(question.sortColumn()).sql()),
                        limit,
                        offset))
                .stream()
                .map(row -> row.number("position").orElseThrow())
                .toList();
        if (positions.isEmpty()) {
            return List.of();
        }
        Map<Long, Row> rows = db
                .rows(Sql.compose(
                        "SELECT rowid AS position, {} FROM {} WHERE rowid BETWEEN {} AND {} AND rowid IN ({})",
                        Selection.selectList(fields),
                        table,
                        Collections.min(positions),
                        Collections.max(positions),
                        positions.stream().map(String::valueOf).collect(Collectors.joining(","))))
                .stream()
                .collect(Collectors.toMap(row -> row.number("position").orElseThrow(), row -> row));
        return positions.stream()
                .map(position -> Objects.requireNonNull(rows.get(position)))
                .toList();
    }

    /** The number of rows or groups. */
    public static long count(Db db, Question question) {
        return db.number(Sql.compose(
                "SELECT count(*) FROM (SELECT 1 FROM {} WHERE {} {})",
                question.from(),
                question.where(),
                question.isGrouped() ? "GROUP BY " + Selection.keys(question.dimensions()) : ""));
    }

    /** Every stored column of the record that a page's row stands for; empty if it is no longer stored. */
    public static Optional<Row> whole(Db db, View view, Row row) {
        if (!view.isStored()) {
            return Optional.of(row);
        }
        List<Sql> same = new ArrayList<>();
        for (Field field : view.key()) {
            Object value = row.get(field.name());
            if (value != null) {
                same.add(Sql.of(field.sql() + " = ?", value));
            }
        }
        String table = view.topic().table();
        return db
                .rows(Sql.compose(
                        "SELECT * EXCLUDE (rank, borrowed) FROM {} WHERE {} LIMIT 1", table, Sql.join(" AND ", same)))
                .stream()
                .findFirst();
    }

    /** Whether two rows of pages stand for one record or group. */
    public static boolean same(Question question, Row one, Row other) {
        return (question.isGrouped() ? question.dimensions() : question.view().key())
                .stream().allMatch(field -> Objects.equals(one.get(field.name()), other.get(field.name())));
    }

    private static Field forGrid(Field field) {
        return field.name().equals("text") ? field.computedAs("preview") : field;
    }
}
