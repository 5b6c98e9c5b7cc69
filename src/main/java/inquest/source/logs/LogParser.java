package inquest.source.logs;

import inquest.text.StackTraces;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Optional;

/**
 * Steps through the records of a log. Nothing carries over from one record to the next, so reading can start at any.
 *
 * <p>In a logger's file, a record runs until the next time stamp. On a console, where loggers and plain output mix,
 * only what looks like a stack trace joins the line before it.
 */
final class LogParser {
    static final int LONGEST_LINE = 64 << 10;
    static final int LONGEST_RECORD = 256 << 10;

    /** Enough of a line to tell what kind it is. */
    private static final int TELLING = 400;

    private static final String UNCAUGHT = "Exception in thread \"";

    private enum Within {
        PLAIN,
        TRACEBACK,
        /** After a sentence that joins two of Python's tracebacks. */
        CHAIN,
        /** A private key, which is masked only if it stays in one piece. */
        KEY
    }

    private final LogFile file;
    private final boolean isConsole;
    private final Lines lines;
    private final boolean keepsText;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private boolean hasLine;
    private long nextLine;
    private LineHead nextHead = LineHead.NONE;

    private LineHead head = LineHead.NONE;
    private Level level = Level.NONE;
    private Within within = Within.PLAIN;
    private long line;
    private long size;
    private long endedSize;
    private boolean isCut;
    private boolean isFirstLineEnded;

    /** Without {@code keepsText}, it only finds where records are, which is several times quicker. */
    LogParser(LogFile file, InputStream in, long firstLine, boolean keepsText) throws IOException {
        this.file = file;
        this.keepsText = keepsText;
        isConsole = file.name().isConsole();
        lines = new Lines(in, LONGEST_LINE);
        nextLine = firstLine - 1;
        advance();
    }

    boolean next() throws IOException {
        while (hasLine && lines.isBlank()) {
            advance();
        }
        if (!hasLine) {
            return false;
        }
        head = nextHead;
        line = nextLine;
        level = head.level() != Level.NONE ? head.level() : levelOfPlain();
        within = Within.PLAIN;
        size = 0;
        endedSize = 0;
        isCut = false;
        isFirstLineEnded = lines.isEnded();
        text.reset();
        do {
            take();
        } while (hasLine && size < LONGEST_RECORD && continues());
        return true;
    }

    /** Only if the text is kept. */
    LogRecord record() {
        return new LogRecord(
                file,
                line,
                head.hasTime() ? Optional.of(Instant.ofEpochMilli(head.millis())) : Optional.empty(),
                level,
                StackTraces.withoutColours(text.toString(StandardCharsets.UTF_8))
                        .stripTrailing(),
                head.length(),
                isCut || size >= LONGEST_RECORD);
    }

    Level level() {
        return level;
    }

    /** {@link LineHead#NO_TIME} if the record has none. */
    long millis() {
        return head.millis();
    }

    /** The bytes up to the end of this record. */
    long end() {
        return lines.start();
    }

    long lineAfter() {
        return nextLine;
    }

    /** Whether the file ends within the record's first line. */
    boolean isUnfinished() {
        return !isFirstLineEnded;
    }

    /** Of two readings of one record in a growing file, the later has more. */
    long wholeness() {
        return 2 * endedSize + (size == endedSize ? 1 : 0);
    }

    private void advance() throws IOException {
        hasLine = lines.next();
        nextLine++;
        nextHead = hasLine ? LineHead.timed(lines.bytes(), lines.length()) : LineHead.NONE;
    }

    private void take() throws IOException {
        if (keepsText) {
            text.write(lines.bytes(), 0, lines.length());
            text.write('\n');
        }
        if (!runsToNextTime()) {
            follow(telling());
        }
        size += lines.length() + 1;
        endedSize = lines.isEnded() ? size : endedSize;
        isCut |= lines.isCut();
        advance();
    }

    private boolean runsToNextTime() {
        return head.isSparks() || (!isConsole && head.level() != Level.NONE);
    }

    private void follow(String taken) {
        if (taken.contains("-----BEGIN ") || within == Within.KEY) {
            within = taken.contains("-----END ") ? Within.PLAIN : Within.KEY;
        } else if (taken.contains(StackTraces.TRACEBACK)) {
            within = Within.TRACEBACK;
        } else if (StackTraces.chains(taken) || StackTraces.announcesWorker(taken)) {
            within = Within.CHAIN;
        } else if (within == Within.TRACEBACK && StackTraces.endsTraceback(taken)) {
            within = Within.PLAIN;
        }
    }

    private boolean continues() {
        if (nextHead.hasTime()) {
            return false;
        }
        if (lines.isBlank() || lines.bytes()[0] == ' ' || lines.bytes()[0] == '\t' || within != Within.PLAIN) {
            return true;
        }
        String next = telling();
        boolean isSecondLine = nextLine == line + 1;
        if (next.startsWith(UNCAUGHT)) {
            return false;
        }
        if (next.contains(StackTraces.TRACEBACK) && (isSecondLine || !runsToNextTime())) {
            // A logger writes the traceback under its own line. Under any other, it would be hidden from the errors.
            return isSecondLine && level.isAtLeast(runsToNextTime() ? Level.WARN : Level.ERROR);
        }
        return runsToNextTime()
                || next.startsWith("Caused by: ")
                || next.startsWith(": ")
                || next.startsWith("Driver stacktrace:")
                || StackTraces.chains(next)
                || (isSecondLine && level.isAtLeast(Level.WARN) && StackTraces.isThrown(next));
    }

    private Level levelOfPlain() {
        String plain = telling();
        return StackTraces.begins(plain) ? Level.ERROR : LineHead.bareLevel(plain);
    }

    private String telling() {
        return StackTraces.withoutColours(lines.head(TELLING));
    }
}
