package inquest.question.export;

import inquest.question.Field;
import inquest.question.LocalTimes;
import inquest.question.Selection;
import inquest.store.Db;
import inquest.store.PrivateFiles;
import inquest.store.Sql;
import inquest.text.Formulas;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a whole answer to a file, with secrets masked. DuckDB streams the rows, so their number does not matter. */
public final class Exporter {
    /** A kind of file. */
    public enum Format {
        CSV("CSV", "FORMAT csv, HEADER true, NEW_LINE '\\r\\n'"),
        JSONL("JSON Lines", "FORMAT json"),
        PARQUET("Parquet", "FORMAT parquet, COMPRESSION zstd");

        private final String title;
        private final String options;

        Format(String title, String options) {
            this.title = title;
            this.options = options;
        }

        public String title() {
            return title;
        }

        public String extension() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private Exporter() {}

    /** Returns the number of rows. If it fails or is cancelled, a file already at {@code target} stays as it was. */
    public static long write(Db db, Selection selection, Format format, ZoneId zone, Path target) {
        String cells = eachField(selection, field -> cell(field, format, zone));
        AtomicLong rows = new AtomicLong();
        PrivateFiles.replace(
                target,
                draft -> rows.set(db.showingProgress(
                        "Exporting",
                        () -> db.update(Sql.compose(
                                "COPY (SELECT {} FROM ({})) TO {} ({}, USE_TMP_FILE false)",
                                cells,
                                masked(selection).sql(),
                                Sql.literal(draft.toString()),
                                format.options)))));
        return rows.get();
    }

    /** The same answer with its secrets masked. */
    public static Selection masked(Selection selection) {
        String columns = eachField(
                selection,
                field -> field.type() == Field.Type.TEXT
                        ? "mask(" + Sql.name(field.name()) + ")"
                        : Sql.name(field.name()));
        return new Selection(selection.fields(), Sql.compose("SELECT {} FROM ({})", columns, selection.sql()));
    }

    private static String cell(Field field, Format format, ZoneId zone) {
        String column = Sql.name(field.name());
        if (field.type() == Field.Type.TIME) {
            return format == Format.PARQUET ? column + "::TIMESTAMPTZ" : isoTime(column, zone);
        }
        if (format == Format.CSV && field.type().hasFraction()) {
            return "regexp_replace(" + column + "::VARCHAR, '\\.0*$|(\\.\\d*[1-9])0+$', '\\1')";
        }
        return format == Format.CSV && field.type().isText()
                ? "CASE WHEN regexp_matches(%1$s, %2$s) THEN '''' || %1$s ELSE %1$s END"
                        .formatted(column, Sql.literal(Formulas.NEEDS_QUOTE))
                : column;
    }

    private static String isoTime(String column, ZoneId zone) {
        String local = LocalTimes.of(column, zone);
        return "CASE WHEN epoch_us(%s) %% 1000 = 0 THEN strftime(%2$s, '%%Y-%%m-%%dT%%H:%%M:%%S.%%g') ELSE strftime(%2$s, '%%Y-%%m-%%dT%%H:%%M:%%S.%%f') END || %3$s"
                .formatted(column, local, LocalTimes.offset(column, zone));
    }

    private static String eachField(Selection selection, Function<Field, String> value) {
        return selection.fields().stream()
                .map(field -> value.apply(field) + " AS " + Sql.name(field.name()))
                .collect(Collectors.joining(", "));
    }
}
