package inquest.source.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.text.Formats;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams the records of a JSON file, however they are laid out: in lines, arrays, or the pages of an API's reply. */
final class JsonRecords implements Closeable {
    private static final int DEEPEST = 1000;

    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(FileFormat.LONGEST_VALUE)
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Where the replies of APIs keep their records. */
    private static final Set<String> LISTS =
            Set.of("jobs", "entries", "res", "timeSeries", "events", "clusters", "runs");

    /** A page with no records has nothing but these. */
    private static final Set<String> PAGE_FIELDS = Set.of(
            "kind",
            "etag",
            "unit",
            "unreachable",
            "has_more",
            "nextPageToken",
            "next_page_token",
            "has_next_page",
            "prev_page_token",
            "total_count");

    private final JsonParser parser;
    private final long size;
    private long line = 1;
    private long lastEnd;
    private boolean oneToALine = true;
    private boolean morePages;

    JsonRecords(Path path) throws IOException {
        size = Files.size(path);
        parser = MAPPER.createParser(path.toFile());
    }

    /** Returns null after the last record. */
    @Nullable
    ObjectNode next() throws IOException {
        try {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = parser.currentTokenLocation().getLineNr();
                ObjectNode fields = MAPPER.createObjectNode();
                if (token == JsonToken.START_OBJECT) {
                    if (readFields(fields) && !endsPage(fields)) {
                        long end = parser.currentTokenLocation().getLineNr();
                        oneToALine &= parser.getParsingContext().inRoot() && line == end && line > lastEnd;
                        lastEnd = end;
                        return fields;
                    }
                    morePages = hasPageToken(fields);
                } else if (token == JsonToken.END_ARRAY
                        && parser.getParsingContext().inObject()) {
                    readFields(fields);
                    morePages |= hasPageToken(fields);
                } else if (token.isScalarValue()) {
                    throw new BadFileException(line, "there is a bare value where a record in braces should be.");
                }
            }
            return null;
        } catch (JsonProcessingException | CharConversionException e) {
            throw explain(e);
        }
    }

    /** Where the last record starts. */
    long line() {
        return line;
    }

    double fractionRead() {
        return (double) parser.currentLocation().getByteOffset() / size;
    }

    boolean isJsonLines() {
        return oneToALine;
    }

    /** Whether the last page so far points to another. */
    boolean hasMorePages() {
        return morePages;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    /** Reads to the object's end and returns true, or into its list of records and returns false. */
    private boolean readFields(ObjectNode fields) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && LISTS.contains(name)) {
                return false;
            }
            JsonNode value = MAPPER.readTree(parser);
            fields.set(name, value);
        }
        return true;
    }

    private static boolean endsPage(ObjectNode fields) {
        return fields.propertyStream().allMatch(field -> PAGE_FIELDS.contains(field.getKey()));
    }

    private static boolean hasPageToken(ObjectNode page) {
        return !page.path("nextPageToken").asText("").isEmpty()
                || page.path("has_more").asBoolean()
                || page.path("has_next_page")
                        .asBoolean(!page.path("next_page_token").asText("").isEmpty());
    }

    private BadFileException explain(IOException failure) {
        long at = parser.currentLocation().getLineNr();
        if (failure instanceof StreamConstraintsException) {
            return new BadFileException(
                    at,
                    "a value is too large. The limits are " + Formats.bytes(FileFormat.LONGEST_VALUE) + " of text and "
                            + DEEPEST + " levels of nesting.");
        }
        String cause =
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage();
        if (String.valueOf(cause).contains("end-of-input")) {
            return new BadFileException(at, "the JSON is cut off. Export or download the file again.");
        }
        String start = at == line ? "" : " The record starts on line " + line + ".";
        return new BadFileException(at, "this is not valid JSON: " + cause + "." + start);
    }
}
