package inquest.ingest;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.NativeColumn;
import inquest.source.files.CsvFile;
import inquest.source.files.SnapshotFeeds;
import inquest.store.BadValueException;
import inquest.store.Sql;
import inquest.store.Staged;
import inquest.store.Store;
import inquest.text.Formulas;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * DuckDB reads a regular CSV file on all cores, but cannot tell a row's line. So a file that is irregular, or that it
 * refuses, is read row by row, which either succeeds or finds the line.
 */
record ImportCsv(CsvFile file) implements ImportReader {
    @Override
    public Feed feed() {
        return file.feed();
    }

    @Override
    public <T> T read(Store store, Work work, DoubleConsumer progress, Function<Staged, T> load) throws IOException {
        if (file.isRegular()) {
            try {
                return load.apply(checked(unescaped(Staged.ofRelation(feed(), relation(), file.usedNames()))));
            } catch (InquestException e) {
                if (!(e instanceof BadValueException) && !e.getMessage().contains("CSV")) {
                    throw e;
                }
            }
        }
        try (Staged staged =
                ImportReader.collect(store, feed(), file.usedNames(), work, sink -> file.read(sink, progress))) {
            return load.apply(checked(unescaped(staged)));
        }
    }

    @Override
    public String format() {
        return "CSV";
    }

    @Override
    public List<String> notes() throws IOException {
        return file.endsInValue()
                ? List.of("It ends without a line break: if it was cut off, its last value is incomplete.")
                : List.of();
    }

    /** Takes off the quotes that an export put before formulas. */
    private Staged unescaped(Staged staged) {
        return SnapshotFeeds.includes(feed())
                ? staged.withEachValue(cell -> "if(regexp_matches(%1$s, %2$s), substr(%1$s, 2), %1$s)"
                        .formatted(cell, Sql.literal(Formulas.HAS_QUOTE)))
                : staged;
    }

    /** In a column with decimal commas, 3.000 is more likely thousands than three. */
    private Staged checked(Staged staged) {
        Set<String> decimals = feed().columns().stream()
                .filter(column -> column.type() == NativeColumn.Type.DECIMAL)
                .flatMap(column -> column.paths().stream())
                .map(Sql::name)
                .collect(Collectors.toSet());
        return file.separator() == ',' || decimals.isEmpty()
                ? staged
                : staged.withEachValue(cell -> decimals.contains(cell.toLowerCase(Locale.ROOT))
                        ? "beside_commas(%1$s, (SELECT bool_or(has_decimal_comma(%1$s)) FROM %2$s), %3$s, %4$s)"
                                .formatted(
                                        cell,
                                        staged.relation(),
                                        Sql.literal(cell.replace("\"", "")),
                                        staged.columns().contains(Staged.LINE) ? Staged.LINE : "NULL")
                        : cell);
    }

    private String relation() {
        List<String> names = file.header().names();
        List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
        return """
                (SELECT %s FROM read_csv(%s, auto_detect = false, header = true, delim = %s, quote = '"', escape = '"',
                    nullstr = [%s], strict_mode = true, compression = 'none', hive_partitioning = false, columns = {%s})
                WHERE coalesce(%s) IS NOT NULL AND (%s))""".formatted(
                join(file.positions(), ", ", i -> "c" + i + " AS " + Sql.name(names.get(i))),
                Staged.fileLiteral(file.path()),
                Sql.literal(String.valueOf(file.separator())),
                join(file.nullWords(), ", ", Sql::literal),
                join(all, ", ", i -> "c" + i + ": 'VARCHAR'"),
                join(all, ", ", i -> "c" + i),
                join(file.positions(), " OR ", i -> "c" + i + " IS DISTINCT FROM " + Sql.literal(names.get(i))));
    }

    private static <T> String join(List<T> items, String separator, Function<T, String> sql) {
        return items.stream().map(sql).collect(Collectors.joining(separator));
    }
}
