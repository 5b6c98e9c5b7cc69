package inquest.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.bigquery.TokenCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;

/**
 * A JSON file that holds records of a feed.
 *
 * @param first the columns of the record that it was recognised by
 */
public record JsonFile(Path path, Header first, Feed feed) {
    private static final int RECORDS_SEARCHED = 1000;
    private static final int SHAPES_REMEMBERED = 10_000;

    /**
     * What reading a whole file showed.
     *
     * @param dottedNames the feed's nested values that stand at the top level, under their paths
     */
    public record Layout(boolean isLines, boolean hasMorePages, List<String> dottedNames) {}

    public static Optional<JsonFile> recognise(Path path) throws IOException {
        try (JsonRecords records = new JsonRecords(path)) {
            for (int i = 0; i < RECORDS_SEARCHED; i++) {
                ObjectNode record = records.next();
                if (record == null) {
                    break;
                }
                Header header = new Header(namesOf(record));
                Optional<Feed> feed = header.feed().filter(known -> !TokenCounts.isOtherMetric(known, record));
                if (feed.isPresent()) {
                    return Optional.of(new JsonFile(path, header, feed.get()));
                }
            }
            return Optional.empty();
        }
    }

    public Layout read(RowSink sink, DoubleConsumer progress) throws IOException {
        Set<List<String>> checked = new HashSet<>();
        Set<String> dotted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        try (JsonRecords records = new JsonRecords(path)) {
            long count = 0;
            for (ObjectNode record = records.next(); record != null; record = records.next()) {
                List<String> names = namesOf(record);
                if (checked.size() >= SHAPES_REMEMBERED) {
                    checked.clear();
                }
                if (checked.add(names)) {
                    Header header = new Header(names);
                    check(header, records.line());
                    header.positionsUsedBy(feed).stream()
                            .map(header.names()::get)
                            .filter(name -> name.contains("."))
                            .forEach(dotted::add);
                }
                sink.add(records.line(), record);
                if (++count % 2000 == 0) {
                    progress.accept(records.fractionRead());
                }
            }
            return new Layout(records.isJsonLines(), records.hasMorePages(), List.copyOf(dotted));
        }
    }

    private void check(Header header, long line) {
        if (!header.fits(feed, first)) {
            String other = header.feed().map(Feed::title).orElse("something else");
            throw new BadFileException(
                    line,
                    "this record is from " + other + ", in a file of " + feed.title() + ". Give each its own file.");
        }
        header.checkNoRepeats(feed, line);
    }

    private static List<String> namesOf(JsonNode record) {
        List<String> names = new ArrayList<>(record.size());
        record.fieldNames().forEachRemaining(names::add);
        return names;
    }
}
