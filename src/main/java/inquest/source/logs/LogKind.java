package inquest.source.logs;

import com.fasterxml.jackson.databind.JsonNode;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.text.StackTraces;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/** The two kinds of log that can be stored, and how each is known and read. */
public enum LogKind {
    RECORDS,
    EVENTS;

    private static final int LINES_SEARCHED = 200;
    private static final int BYTES_SEARCHED = 1 << 16;

    /** For a file whose name or first line leaves no doubt. */
    public static Optional<LogKind> of(LogFile file, Work work) throws IOException {
        Lines lines = headOf(file, work);
        boolean hasLine = lines.next();
        while (hasLine && lines.isBlank()) {
            hasLine = lines.next();
        }
        if (SparkEvents.isEvent(lines.head(BYTES_SEARCHED))
                || (!hasLine && file.name().isEventLog())) {
            return Optional.of(EVENTS);
        }
        boolean isLogged = LineHead.timed(lines.bytes(), lines.length()).level() != Level.NONE;
        return isLogged || file.name().isDelivered() ? Optional.of(RECORDS) : Optional.empty();
    }

    /**
     * For a file that is nothing else: whether it is called a log and has a record with a time or a level, is called
     * plain text and has a stack trace, or has many records after a banner.
     */
    public static boolean looksLogged(LogFile file, Work work) throws IOException {
        Lines lines = headOf(file, work);
        int read = 0;
        int logged = 0;
        boolean isHinted = false;
        boolean hasTrace = false;
        while (read++ < LINES_SEARCHED && lines.next()) {
            LineHead head = LineHead.timed(lines.bytes(), lines.length());
            String text = lines.head(200);
            logged += head.level() == Level.NONE ? 0 : 1;
            hasTrace |= StackTraces.begins(text);
            isHinted |= head.hasTime() || LineHead.bareLevel(text) != Level.NONE;
        }
        String stem = file.name().stem();
        return (isHinted && stem.endsWith(".log"))
                || (hasTrace && stem.matches("[^.]*|.*\\.(log|txt|out|err)"))
                || (logged >= 2 && 3 * logged >= read);
    }

    public Feed feed() {
        return this == RECORDS ? LogFeeds.RECORDS : LogFeeds.EVENTS;
    }

    /** Gives all of a file's native rows, and returns sentences on what the user might not expect. */
    public List<String> read(LogFile file, Consumer<JsonNode> rows, DoubleConsumer progress, Work work)
            throws IOException {
        try (InputStream in = file.open(work, new Steps(file.size(), progress))) {
            return this == RECORDS
                    ? RecordRows.read(file, in, record -> true, rows)
                    : new SparkEvents(file, rows, work).read(in);
        }
    }

    /** Gives only what may be trouble. */
    public static void readTrouble(LogFile file, Consumer<JsonNode> rows, Work work) throws IOException {
        try (InputStream in = file.open(work, bytes -> {})) {
            RecordRows.read(file, in, LogRecord::mayBeTrouble, rows);
        }
    }

    private static Lines headOf(LogFile file, Work work) throws IOException {
        try (InputStream in = file.open(work, bytes -> {})) {
            return new Lines(new ByteArrayInputStream(in.readNBytes(BYTES_SEARCHED)), BYTES_SEARCHED);
        }
    }

    /** Reports each hundredth. */
    private static final class Steps implements LongConsumer {
        private final long size;
        private final DoubleConsumer progress;
        private long reported;

        Steps(long size, DoubleConsumer progress) {
            this.size = size;
            this.progress = progress;
        }

        @Override
        public void accept(long bytes) {
            if (bytes - reported > size / 100) {
                reported = bytes;
                progress.accept(Math.min(1, (double) bytes / size));
            }
        }
    }
}
