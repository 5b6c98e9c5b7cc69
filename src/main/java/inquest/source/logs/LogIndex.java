package inquest.source.logs;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.text.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Where the records of some files lie, in blocks of a few hundred. No text is kept. One thread builds it, while others
 * read the blocks that it has so far.
 */
public final class LogIndex implements AutoCloseable {
    private static final int BLOCK_RECORDS = 512;
    private static final int BLOCK_BYTES = 128 << 10;
    private static final int MOST_BLOCKS = 400_000;
    private static final int LEVELS = Level.values().length;
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;

    /** Records that follow each other in one file. */
    static final class Block {
        private final LogPart part;
        private final long from;
        private final long line;
        private final short[] levels = new short[LEVELS];
        private long to;
        private int size;
        private long newest = LineHead.NO_TIME;

        private Block(LogPart part, long from, long line) {
            this.part = part;
            this.from = from;
            this.line = line;
        }

        LogFile file() {
            return part.file();
        }

        long line() {
            return line;
        }

        long bytes() {
            return to - from;
        }

        long newest() {
            return newest;
        }

        int atLeast(Level least) {
            int count = 0;
            for (int level = least.rank(); level < LEVELS; level++) {
                count += levels[level];
            }
            return count;
        }

        InputStream open() {
            return part.between(from, to);
        }

        List<LogRecord> read() throws IOException {
            List<LogRecord> records = new ArrayList<>(size);
            LogParser parser = new LogParser(part.file(), open(), line, true);
            while (parser.next()) {
                records.add(parser.record());
            }
            if (records.size() != size) {
                throw new IOException("it has changed since it was opened. Open it again.");
            }
            return records;
        }
    }

    private final List<LogFile> files;
    private final Path scratch;
    private final List<LogPart> parts = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private volatile long records;
    private volatile long errors;
    private boolean isClosed;
    private long bytesRead;
    private long lastReport;

    public LogIndex(List<LogFile> files, Path scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    /** Reads all files once. It reports progress as soon as there is a block, and then a few times a second. */
    public void build(Work work) {
        long before = 0;
        for (LogFile file : files) {
            long done = before;
            try {
                if (!add(new LogPart(file, scratch, work, bytes -> bytesRead = done + bytes), work)) {
                    notes.add("Only the first " + Formats.count(records, "record") + " are read.");
                    return;
                }
            } catch (IOException e) {
                work.checkCancelled();
                notes.add(InquestException.local("Cannot read " + file.fileName(), e)
                        .getMessage());
            }
            before += file.size();
        }
    }

    public long records() {
        return records;
    }

    public long errors() {
        return errors;
    }

    /** Sentences on what could not be read. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    synchronized int blocks() {
        return blocks.size();
    }

    synchronized Block block(int number) {
        return blocks.get(number);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            for (LogPart part : parts) {
                part.close();
            }
        } catch (IOException e) {
            throw InquestException.local("Cannot close a log", e);
        }
    }

    /** Returns whether there is room for more. */
    private boolean add(LogPart part, Work work) throws IOException {
        try (InputStream in = part.firstReading()) {
            keep(part);
            LogParser parser = new LogParser(part.file(), in, 1, false);
            Block block = new Block(part, 0, 1);
            while (parser.next()) {
                block.levels[parser.level().rank()]++;
                block.newest = Math.max(block.newest, parser.millis());
                block.to = parser.end();
                if (++block.size == BLOCK_RECORDS || block.bytes() >= BLOCK_BYTES) {
                    if (publish(block, work) >= MOST_BLOCKS) {
                        return false;
                    }
                    block = new Block(part, block.to, parser.lineAfter());
                }
            }
            if (block.size > 0) {
                publish(block, work);
            }
        }
        if (part.isDamaged()) {
            notes.add(part.file().fileName() + " is cut off or damaged, so its end is missing.");
        }
        return true;
    }

    private synchronized void keep(LogPart part) throws IOException {
        if (isClosed) {
            part.close();
            throw InquestException.cancelled();
        }
        parts.add(part);
    }

    private int publish(Block block, Work work) {
        int count;
        synchronized (this) {
            blocks.add(block);
            count = blocks.size();
            records += block.size;
            errors += block.atLeast(Level.ERROR);
        }
        work.checkCancelled();
        if (count == 1 || System.nanoTime() - lastReport > NANOS_BETWEEN_REPORTS) {
            lastReport = System.nanoTime();
            long total =
                    Math.max(bytesRead, files.stream().mapToLong(LogFile::size).sum());
            work.progress(
                    "Reading " + Formats.bytes(bytesRead) + " of " + Formats.bytes(total), (double) bytesRead / total);
        }
        return count;
    }
}
