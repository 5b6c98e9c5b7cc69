package inquest.store;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.InquestException;
import inquest.source.NativeColumn;
import inquest.source.live.CatalogObject.Kind;
import inquest.text.Preview;
import inquest.text.SavedNumbers;
import inquest.text.SecretMask;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A staged value is present and not of its column's type. */
public final class BadValueException extends InquestException {
    private static final Pattern REPORT = Pattern.compile("bad value ([A-Za-z0-9+/=]+) ends");
    private static final Pattern EITHER_ORDER =
            Pattern.compile("\\s*(\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d\\b|(0?[1-9]|1[0-2])[-/](0?[1-9]|1[0-2])[-/]\\d{4})");

    private final String path;
    private final String value;
    private final long line;

    private BadValueException(String message, String path, String value, long line) {
        super(Kind.INPUT, message);
        this.path = path;
        this.value = value;
        this.line = line;
    }

    /** Recognises the failure that the macro {@code bad_value} raises; any other is returned as it is. */
    static InquestException from(InquestException failure) {
        Matcher matcher = REPORT.matcher(failure.getMessage());
        if (!matcher.find()) {
            return failure;
        }
        JsonNode report = Json.parse(new String(Base64.getDecoder().decode(matcher.group(1)), StandardCharsets.UTF_8));
        String path = report.path("path").asText();
        String value = report.path("value").asText("");
        String message = report.hasNonNull("type")
                ? path + " is \"" + Preview.shorten(SecretMask.apply(value), 200) + "\", which "
                        + fault(report.path("type").asText(), value)
                : value.isEmpty()
                        ? "the record has neither " + path
                        : path + " is \"" + value + "\": remove the row of totals";
        return new BadValueException(message, path, value, report.path("line").asLong());
    }

    private static String fault(String expected, String value) {
        if (expected.equals("LIMIT")) {
            return "is beyond the limit of 9 billion";
        }
        NativeColumn.Type type = NativeColumn.Type.valueOf(expected);
        if (type == NativeColumn.Type.TIME && EITHER_ORDER.matcher(value).lookingAt()) {
            return "can be read as more than one date. Save times as 2026-03-25 14:00:00";
        }
        if (type == NativeColumn.Type.LONG && SavedNumbers.isAmbiguous(value)) {
            return "may be a fraction or thousands. Save numbers without separators";
        }
        if (type == NativeColumn.Type.LONG && value.contains("E+")) {
            return "a spreadsheet has rounded. Export the file again, or save numbers with all their digits";
        }
        return "is not " + type.expectation();
    }

    /** The native column, dotted if it is nested. */
    public String path() {
        return path;
    }

    /** The first 200 characters of the value; empty for a record that has neither key nor time. */
    public String value() {
        return value;
    }

    /** The line that the reader gave for the row, or 0 if it gave none. */
    public long line() {
        return line;
    }
}
