package inquest.source.logs;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.text.SecretMask;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * The records of an index that are grave enough and hold a text, numbered as rows from 0. Only their number in each
 * block is kept. One thread may {@link #advance} while others read.
 */
public final class LogMatches {
    private static final int LARGEST_SKIMMED = 4 << 20;

    private final LogIndex index;
    private final Level least;
    private final String sought;
    private final boolean isAscii;
    /** By block, the rows before it. */
    private long[] before = new long[1024];

    private int counted;

    /** {@code text} is sought in any case. */
    public LogMatches(LogIndex index, Level least, String text) {
        this.index = index;
        this.least = least;
        sought = text.toLowerCase(Locale.ROOT);
        isAscii = sought.chars().allMatch(sign -> sign < 128);
    }

    /** Counts the blocks that the index has gained, for about this long at most. */
    public void advance(Duration most, Work work) {
        long start = System.nanoTime();
        while (isBehind() && System.nanoTime() - start < most.toNanos()) {
            work.checkCancelled();
            int number = counted();
            LogIndex.Block block = index.block(number);
            int grave = block.atLeast(least);
            add(
                    number,
                    sought.isEmpty() || grave == 0
                            ? grave
                            : mayMatch(block) ? read(number).size() : 0);
        }
    }

    public boolean isBehind() {
        return counted() < index.blocks();
    }

    public double fractionDone() {
        return (double) counted() / Math.max(1, index.blocks());
    }

    public synchronized long size() {
        return before[counted];
    }

    public List<LogRecord> rows(long first, int count, Work work) {
        List<LogRecord> rows = new ArrayList<>();
        while (rows.size() < count && first + rows.size() < size()) {
            work.checkCancelled();
            long row = first + rows.size();
            int block = blockOf(row);
            read(block).stream()
                    .skip(row - before(block))
                    .limit(count - rows.size())
                    .forEach(rows::add);
        }
        return rows;
    }

    /** The nearest error after or before a row, which may be -1. */
    public OptionalLong error(long row, boolean isAfter, Work work) {
        int step = isAfter ? 1 : -1;
        for (int block = blockOf(Math.max(0, row)); block >= 0 && block < counted(); block += step) {
            work.checkCancelled();
            if (hasRows(block) && index.block(block).atLeast(Level.ERROR) > 0) {
                List<LogRecord> records = read(block);
                for (int i = isAfter ? 0 : records.size() - 1; i >= 0 && i < records.size(); i += step) {
                    if (records.get(i).isError() && Long.compare(before(block) + i, row) == step) {
                        return OptionalLong.of(before(block) + i);
                    }
                }
            }
        }
        return OptionalLong.empty();
    }

    /** The first row of this time or later. */
    public OptionalLong at(Instant time) {
        return first(
                block -> index.block(block).newest() >= time.toEpochMilli(),
                record -> record.time().filter(own -> !own.isBefore(time)).isPresent());
    }

    /** The first row of a file that starts on this line or later. */
    public OptionalLong at(String path, long line) {
        return first(
                block -> index.block(block).file().path().equals(path)
                        && !(block + 1 < counted()
                                && index.block(block + 1).file().path().equals(path)
                                && index.block(block + 1).line() <= line),
                record -> record.line() >= line);
    }

    /** Writes every row with its secrets masked, and returns their number. */
    public long writeMasked(Writer out, Work work) throws IOException {
        int blocks = counted();
        for (int block = 0; block < blocks; block++) {
            work.checkCancelled();
            if (block % 64 == 0) {
                work.progress("Saving", (double) block / blocks);
            }
            for (LogRecord record : hasRows(block) ? read(block) : List.<LogRecord>of()) {
                out.append(SecretMask.apply(record.text())).append('\n');
            }
        }
        return before(blocks);
    }

    private OptionalLong first(IntPredicate mayHold, Predicate<LogRecord> fits) {
        for (int block = 0; block < counted(); block++) {
            List<LogRecord> records = hasRows(block) && mayHold.test(block) ? read(block) : List.of();
            for (int i = 0; i < records.size(); i++) {
                if (fits.test(records.get(i))) {
                    return OptionalLong.of(before(block) + i);
                }
            }
        }
        return OptionalLong.empty();
    }

    private List<LogRecord> read(int number) {
        LogIndex.Block block = index.block(number);
        try {
            return block.read().stream()
                    .filter(record -> record.level().isAtLeast(least))
                    .filter(record -> sought.isEmpty()
                            || record.text().toLowerCase(Locale.ROOT).contains(sought))
                    .toList();
        } catch (IOException e) {
            throw InquestException.local("Cannot read " + block.file().fileName(), e);
        }
    }

    /** Looks at the bare bytes, which spares most blocks from being parsed. */
    private boolean mayMatch(LogIndex.Block block) {
        if (!isAscii || block.bytes() > LARGEST_SKIMMED) {
            return true;
        }
        byte[] bytes = new byte[(int) block.bytes()];
        try {
            block.open().readNBytes(bytes, 0, bytes.length);
        } catch (IOException e) {
            throw InquestException.local("Cannot read " + block.file().fileName(), e);
        }
        for (int i = 0; i < bytes.length; i++) {
            // Sets the bit of lower case for A to Z, without a branch.
            bytes[i] |= (byte) (((('A' - 1 - bytes[i]) & (bytes[i] - 'Z' - 1)) >> 8) & 0x20);
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        return text.contains(sought) || text.indexOf('\u001b') >= 0;
    }

    private synchronized void add(int block, int rows) {
        if (block == counted) {
            before = counted + 2 > before.length ? Arrays.copyOf(before, 2 * before.length) : before;
            before[counted + 1] = before[counted] + rows;
            counted++;
        }
    }

    private synchronized int counted() {
        return counted;
    }

    private synchronized long before(int block) {
        return before[block];
    }

    private synchronized boolean hasRows(int block) {
        return before[block + 1] > before[block];
    }

    /** The last block with no more rows before it than this. */
    private synchronized int blockOf(long row) {
        int low = 0;
        int high = counted - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (before[middle] <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
