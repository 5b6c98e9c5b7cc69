package inquest.source.logs;

import inquest.text.Formats;
import inquest.text.StackTraces;
import java.time.Instant;
import java.util.Optional;

/**
 * One entry of a log, with all of its lines.
 *
 * @param line where it starts in its file, from 1
 * @param text as it was written, less its colours
 * @param headLength the characters of the time and the level, before the message
 * @param isCut whether a line of it was too long, or it goes on in the next records
 */
public record LogRecord(
        LogFile file, long line, Optional<Instant> time, Level level, String text, int headLength, boolean isCut) {
    public static final String CUT = "Of a line only the first " + Formats.bytes(LogParser.LONGEST_LINE)
            + " are read, and a record over " + Formats.bytes(LogParser.LONGEST_RECORD) + " goes on in the next ones.";

    public String message() {
        return text.substring(Math.min(headLength, text.length()));
    }

    public String firstLine() {
        return message().lines().findFirst().orElse("");
    }

    public Optional<String> rootCause() {
        return text.indexOf('\n') < 0 && level != Level.ERROR ? Optional.empty() : StackTraces.rootCause(message());
    }

    public boolean isError() {
        return level.isAtLeast(Level.ERROR);
    }

    /** A trace counts under any level, since a program may print one right after a line of the logger's. */
    boolean mayBeTrouble() {
        return level == Level.NONE || level.isAtLeast(Level.WARN) || rootCause().isPresent();
    }
}
