package inquest.question.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import inquest.model.Row;
import inquest.question.Field;
import inquest.text.Formulas;
import inquest.text.Preview;
import inquest.text.SecretMask;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as text for a clipboard or a terminal, with secrets masked. */
public final class PlainText {
    private static final int WIDEST_CELL = 56;

    private PlainText() {}

    /** Tab-separated and unrounded, as a spreadsheet takes it on paste. */
    public static String forClipboard(List<Field> fields, List<Row> rows, ZoneId zone) {
        StringWriter text = new StringWriter();
        try (CsvWriter writer = CsvWriter.builder().fieldSeparator('\t').build(text)) {
            writer.writeRecord(fields.stream().map(Field::name).toList());
            for (Row row : rows) {
                writer.writeRecord(fields.stream()
                        .map(field -> exact(row.get(field.name()), zone))
                        .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Aligned columns, with numbers rounded and long text cut. */
    public static String table(List<Field> fields, List<Row> rows, ZoneId zone) {
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
        for (Field field : fields) {
            List<String> cells = Stream.concat(
                            Stream.of(field.name()), rows.stream().map(row -> rounded(field, row, zone)))
                    .toList();
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            for (int i = 0; i < cells.size(); i++) {
                String padding = " ".repeat(width - cells.get(i).length());
                lines.get(i)
                        .append(field.type().isNumber() ? padding + cells.get(i) : cells.get(i) + padding)
                        .append("  ");
            }
        }
        return lines.stream()
                .map(line -> line.toString().stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    private static String exact(@Nullable Object value, ZoneId zone) {
        if (value instanceof String text) {
            return Formulas.escape(SecretMask.apply(text));
        }
        if (value instanceof Instant time) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : value.toString();
    }

    private static String rounded(Field field, Row row, ZoneId zone) {
        Object value = row.get(field.name());
        if (value instanceof String text) {
            String line = field.name().equals("text") ? Preview.of(text) : SecretMask.apply(text);
            return Preview.shorten(line, field.type() == Field.Type.TEXT ? WIDEST_CELL : Integer.MAX_VALUE);
        }
        return field.formatIn(row, zone);
    }
}
