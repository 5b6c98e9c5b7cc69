package inquest.ui.logs;

import inquest.model.Row;
import inquest.model.Work;
import inquest.source.logs.LogMatches;
import inquest.source.logs.LogRecord;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Where the viewer should open.
 *
 * @param path of a file; empty for the first log
 * @param line 0 for no record in particular
 * @param start what that record's message starts with
 */
record LogMark(String path, long line, Optional<Instant> time, String start) {
    private static final int SEARCHED = 5_000;

    static LogMark at(Instant time) {
        return new LogMark("", 0, Optional.of(time), "");
    }

    static LogMark of(Row stored) {
        return new LogMark(
                stored.text("file").orElse(""),
                stored.number("line").orElse(0L),
                stored.time("time"),
                stored.text("message").orElse("").lines().findFirst().orElse(""));
    }

    /** A time is trusted over a line, since the file may have been rotated after the record was stored. */
    OptionalLong findIn(LogMatches matches, Work work) {
        OptionalLong near = time.isPresent() ? matches.at(time.get()) : matches.at(path, line);
        if (near.isEmpty() || line == 0) {
            return near;
        }
        List<LogRecord> rows = matches.rows(near.getAsLong(), time.isPresent() ? SEARCHED : 1, work);
        return IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).time().equals(time)
                        && rows.get(i).firstLine().startsWith(start))
                .mapToLong(i -> near.getAsLong() + i)
                .findFirst();
    }
}
