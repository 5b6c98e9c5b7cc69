package inquest.source.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import inquest.model.TimeWindow;
import inquest.text.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Turns a log's records into rows of {@link LogFeeds#RECORDS}.
 *
 * <p>A record's id is a hash of the first lines of all records up to it. It therefore stays as the file grows, is
 * renamed or is gzipped, and differs between lines that are alike.
 */
final class RecordRows {
    private RecordRows() {}

    static List<String> read(LogFile file, InputStream in, Predicate<LogRecord> wanted, Consumer<JsonNode> rows)
            throws IOException {
        LogName name = file.name();
        boolean isPlaced = name.origin() != LogName.Origin.UNKNOWN;
        // Plain output is often the same on every node, so until a time stamp comes the place is a part of the id.
        long place = mix(0, name.cluster().orElse("") + "/" + name.title());
        Optional<Instant> near = name.stamp().map(TimeWindow::from).or(file::delivered);
        LogParser parser = new LogParser(file, in, 1, true);
        boolean hasTime = false;
        long chain = 0;
        long cut = 0;
        while (parser.next()) {
            LogRecord record = parser.record();
            hasTime |= record.time().isPresent();
            near = record.time().isPresent() ? record.time() : near;
            long before = chain;
            chain = mix(chain, record.text());
            cut += record.isCut() ? 1 : 0;
            if (wanted.test(record)) {
                rows.accept(JsonNodeFactory.instance
                        .objectNode()
                        .put("id", hex(before) + hex(hasTime ? chain : chain ^ place))
                        .put("time", record.time().map(RecordRows::micros).orElse(null))
                        .put("near_time", near.map(RecordRows::micros).orElse(null))
                        .put(
                                "level",
                                record.level() == Level.NONE
                                        ? null
                                        : record.level().name())
                        .put("message", record.message())
                        .put("root_cause", record.rootCause().orElse(null))
                        .put("cluster_id", name.cluster().orElse(null))
                        .put("origin", isPlaced ? name.origin().name().toLowerCase(Locale.ROOT) : null)
                        .put("log", isPlaced ? name.title() : null)
                        .put("part", hasTime || name.stamp().isEmpty() ? null : name.stem() + name.rotation())
                        .put("file", file.path())
                        .put("line", record.line())
                        .put("is_cut", record.isCut())
                        .put("is_unfinished", parser.isUnfinished())
                        .put(
                                "wholeness",
                                2 * parser.wholeness() + (name.rotation().isEmpty() ? 0 : 1)));
            }
        }
        return cut == 0 ? List.of() : List.of("Too long: " + Formats.count(cut, "record") + ". " + LogRecord.CUT);
    }

    /** FNV-1a, over the first line. */
    private static long mix(long hash, String text) {
        int end = text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n');
        while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        long mixed = Long.rotateLeft(hash, 29) ^ 0xcbf29ce484222325L;
        for (int i = 0; i < end; i++) {
            mixed = (mixed ^ text.charAt(i)) * 0x100000001b3L;
        }
        return mixed;
    }

    private static String hex(long hash) {
        return HexFormat.of().toHexDigits(hash);
    }

    private static String micros(Instant time) {
        return Long.toString(time.toEpochMilli() * 1_000);
    }
}
