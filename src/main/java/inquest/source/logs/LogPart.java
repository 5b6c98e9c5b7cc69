package inquest.source.logs;

import inquest.model.Work;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file that is read through once, and then again at any offset. What is gzipped, UTF-16 or remote is copied on the way to
 * an owner-only file, which goes when this is closed or the process ends.
 */
final class LogPart implements AutoCloseable {
    private final LogFile file;
    private final InputStream source;
    private final FileChannel channel;
    private final boolean isCopy;
    private boolean isDamaged;

    LogPart(LogFile file, Path scratch, Work work, LongConsumer progress) throws IOException {
        this.file = file;
        source = file.open(work, progress);
        isCopy = file.local().isEmpty() || source instanceof GZIPInputStream || source instanceof Utf16Stream;
        try {
            channel = isCopy
                    ? FileChannel.open(
                            Files.createTempFile(scratch, "log", ""),
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE)
                    : FileChannel.open(file.local().orElseThrow());
        } catch (IOException e) {
            source.close();
            throw e;
        }
    }

    LogFile file() {
        return file;
    }

    /** Whether the gzip data broke off. What came before can be read. */
    boolean isDamaged() {
        return isDamaged;
    }

    InputStream firstReading() {
        return new BlockStream() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                try {
                    int size = isDamaged ? -1 : source.read(into, offset, length);
                    ByteBuffer read = ByteBuffer.wrap(into, offset, Math.max(0, size));
                    while (isCopy && read.hasRemaining()) {
                        channel.write(read);
                    }
                    return size;
                } catch (EOFException | ZipException e) {
                    isDamaged = true;
                    return -1;
                }
            }

            @Override
            public void close() throws IOException {
                source.close();
            }
        };
    }

    /** Safe on any thread, for bytes that the first reading has passed. */
    InputStream between(long from, long to) {
        return new BlockStream() {
            private long position = from;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int wanted = (int) Math.min(length, to - position);
                int size = position == to ? -1 : channel.read(ByteBuffer.wrap(into, offset, wanted), position);
                position += Math.max(0, size);
                return size;
            }
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
