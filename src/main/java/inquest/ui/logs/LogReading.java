package inquest.ui.logs;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.logs.Level;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogIndex;
import inquest.source.logs.LogMatches;
import inquest.source.logs.LogRecord;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.ui.control.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The state of an open log: its filter, the rows in view and the selected one. Use it on the UI thread. */
final class LogReading {
    private static final Duration SLICE = Duration.ofMillis(60);
    private static final int LONGEST_SUMMARY = 400;

    /** A record, with what is worked out for it off the UI thread. */
    record Shown(LogRecord record, String summary, Optional<String> cause, long lines) {
        static Shown of(LogRecord record) {
            Optional<String> cause = record.rootCause();
            String first = Preview.shorten(record.firstLine(), LONGEST_SUMMARY);
            return new Shown(
                    record,
                    cause.filter(found -> !first.contains(found))
                            .map(found -> Preview.shorten(first, 60) + "  →  " + found)
                            .orElse(first),
                    cause,
                    record.text().lines().count());
        }
    }

    /** A row to go to, which may lie in what is not read yet. */
    private record Goal(BiFunction<LogMatches, Work, OptionalLong> find, String ifMissed) {}

    private record Page(LogMatches matches, long top, int size) {}

    private final Tasks tasks;
    private final LogIndex index;
    private final Runnable onChange;
    private final Tasks.Latest counting;
    private final Tasks.Latest paging;
    private Optional<Tasks.Running> indexing;
    private LogMatches matches;
    private boolean isSearch;
    private boolean isSearchStopped;
    private boolean isPartlyRead;
    private boolean isStale;
    private boolean followsEnd;
    private boolean isClosed;
    private Optional<Goal> goal = Optional.empty();
    private Optional<Page> asked = Optional.empty();
    private List<Shown> rows = List.of();
    private Optional<Shown> chosen = Optional.empty();
    private String remark = "";
    private long firstRow;
    private long top;
    private long selected = -1;
    private int height = 40;

    LogReading(Tasks tasks, List<LogFile> files, Path scratch, Runnable onChange) {
        this.tasks = tasks;
        this.onChange = onChange;
        index = new LogIndex(files, scratch);
        matches = new LogMatches(index, Level.NONE, "");
        counting = tasks.latest();
        paging = tasks.latest();
        Tasks.Running running = tasks.start(
                "Opening the log",
                work -> {
                    index.build(work);
                    return true;
                },
                done -> indexed(),
                failure -> {
                    isPartlyRead = true;
                    remark = failure.kind() == InquestException.Kind.CANCELLED ? "" : failure.getMessage();
                    indexed();
                });
        indexing = Optional.of(running);
        running.message().subscribe(this::catchUp);
    }

    /** Keeps the selected record in view, or the next one that matches. */
    void filter(Level least, String text) {
        matches = new LogMatches(index, least, text);
        isSearch = !text.isEmpty();
        isSearchStopped = false;
        Optional<LogRecord> kept = chosen.map(Shown::record);
        counting.cancel();
        paging.cancel();
        rows = List.of();
        chosen = Optional.empty();
        top = 0;
        selected = -1;
        seek(kept.filter(record -> !isSearch)
                .map(record -> new Goal((found, work) -> found.at(record.file().path(), record.line()), "")));
    }

    void goToError(boolean isAfter) {
        long from = selected >= 0 ? selected : isAfter ? top - 1 : top;
        seek(Optional.of(new Goal(
                (found, work) -> found.error(from, isAfter, work),
                "No " + (isAfter ? "later" : "earlier") + " error.")));
    }

    void goTo(Instant time) {
        seek(Optional.of(new Goal((found, work) -> found.at(time), "No record is of that time or later.")));
    }

    void goTo(LogMark mark) {
        seek(Optional.of(new Goal(mark::findIn, mark.line() > 0 ? "That record is no longer in this log." : "")));
    }

    /** Stays at the end while more is read. */
    void goToEnd() {
        seek(Optional.empty());
        followsEnd = true;
    }

    void select(long row) {
        goal = Optional.empty();
        followsEnd = false;
        remark = "";
        reveal(row);
    }

    void scrollTo(long row) {
        followsEnd = false;
        top = row;
        page();
    }

    void setHeight(int lines) {
        height = Math.max(1, lines);
        if (selected >= top + height && selected < firstRow + rows.size()) {
            top = selected - height + 1;
        }
        page();
    }

    /** Keeps what has been read. */
    void stop() {
        isSearchStopped = isSearch && matches.isBehind();
        indexing.ifPresent(Tasks.Running::cancel);
        catchUp();
    }

    void close() {
        isClosed = true;
        indexing.ifPresent(Tasks.Running::cancel);
        counting.cancel();
        paging.cancel();
        tasks.run(
                work -> {
                    index.close();
                    return true;
                },
                closed -> {});
    }

    LogMatches matches() {
        return matches;
    }

    /** Those from {@link #firstRow} on. */
    List<Shown> rows() {
        return rows;
    }

    long firstRow() {
        return firstRow;
    }

    long top() {
        return top;
    }

    int height() {
        return height;
    }

    long selected() {
        return selected;
    }

    Optional<Shown> chosen() {
        return chosen;
    }

    boolean isBusy() {
        return indexing.isPresent() || (matches.isBehind() && !isSearchStopped);
    }

    String progress() {
        return indexing.map(running -> running.message().get()).orElse("Searching");
    }

    double fractionDone() {
        return indexing.map(running -> running.fraction().get()).orElse(matches.fractionDone());
    }

    String count() {
        long all = index.records();
        return (matches.size() == all || (isBusy() && !isSearch) ? "" : Formats.count(matches.size()) + " of ")
                + Formats.count(all, "record") + ", " + Formats.count(index.errors(), "error")
                + (isBusy() ? " so far" : "");
    }

    /** What the rows leave out, and what became of the last jump. */
    List<String> remarks() {
        return Stream.concat(
                        Stream.of(
                                remark,
                                isPartlyRead ? "Reading was stopped, so the rest of the log is not shown." : "",
                                isSearchStopped ? "The search was stopped before the end." : ""),
                        index.notes().stream().limit(3))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    private void indexed() {
        indexing = Optional.empty();
        catchUp();
    }

    private void seek(Optional<Goal> next) {
        goal = next;
        followsEnd = false;
        remark = "";
        catchUp();
    }

    /** Counts in short slices, so that matches show as they are found. */
    private void catchUp() {
        isStale = counting.busy().get();
        if (isStale || isClosed) {
            return;
        }
        LogMatches counted = matches;
        Optional<Goal> sought = goal;
        boolean goesOn = !isSearchStopped;
        counting.run(
                work -> {
                    counted.advance(goesOn ? SLICE : Duration.ZERO, work);
                    return sought.map(wanted -> wanted.find().apply(counted, work))
                            .orElse(OptionalLong.empty());
                },
                found -> arrive(sought, found),
                this::fail);
    }

    private void arrive(Optional<Goal> sought, OptionalLong found) {
        if (sought.isPresent() && sought.equals(goal) && (found.isPresent() || !(isBusy() || isStale))) {
            goal = Optional.empty();
            remark = found.isPresent() ? "" : sought.get().ifMissed();
            found.ifPresent(row -> {
                top = row >= top && row < top + height ? top : row - height / 3;
                selected = row;
            });
        }
        if (followsEnd) {
            reveal(matches.size() - 1);
        } else {
            page();
        }
        if (isStale || (matches.isBehind() && !isSearchStopped)) {
            catchUp();
        }
    }

    private void reveal(long row) {
        selected = Math.min(Math.max(0, row), matches.size() - 1);
        top = Math.max(Math.min(top, selected), selected - height + 1);
        page();
    }

    private void page() {
        top = Math.max(0, Math.min(top, matches.size() - height));
        Page wanted = new Page(matches, top, (int) Math.min(height, matches.size() - top));
        if (!isClosed && !asked.equals(Optional.of(wanted))) {
            asked = Optional.of(wanted);
            paging.run(
                    work -> wanted.matches().rows(wanted.top(), wanted.size(), work).stream()
                            .map(Shown::of)
                            .toList(),
                    read -> {
                        rows = read;
                        firstRow = wanted.top();
                        changed();
                    },
                    this::fail);
        }
        changed();
    }

    private void changed() {
        if (selected >= firstRow && selected < firstRow + rows.size()) {
            chosen = Optional.of(rows.get((int) (selected - firstRow)));
        }
        onChange.run();
    }

    private void fail(InquestException failure) {
        isSearchStopped = isSearch;
        goal = Optional.empty();
        remark = failure.getMessage();
        changed();
    }
}
