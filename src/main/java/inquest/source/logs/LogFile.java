package inquest.source.logs;

import inquest.model.Work;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/**
 * A file of a log, on this machine or in a workspace.
 *
 * @param size as it is stored, which may be gzipped
 * @param delivered when the workspace last wrote it; unknown for a local copy
 * @param local where it can be read at any offset
 */
public record LogFile(
        String path, LogName name, long size, Optional<Instant> delivered, Optional<Path> local, Content content) {
    private static final int BUFFER = 1 << 16;

    /** Gives a file's bytes as they are stored. */
    public interface Content {
        InputStream open(Work work) throws IOException;
    }

    public static LogFile remote(String path, long size, Optional<Instant> delivered, Content content) {
        return new LogFile(path, LogName.of(path), size, delivered, Optional.empty(), content);
    }

    public static LogFile of(Path file) {
        return of(file, file);
    }

    /** For a file that is read through a copy. */
    public static LogFile of(Path file, Path copy) {
        String path = file.toAbsolutePath().normalize().toString();
        return new LogFile(
                path,
                LogName.of(path.replace(file.getFileSystem().getSeparator(), "/")),
                copy.toFile().length(),
                Optional.empty(),
                Optional.of(copy),
                work -> Files.newInputStream(copy));
    }

    public LogFile on(String clusterId) {
        return new LogFile(path, name.on(clusterId), size, delivered, local, content);
    }

    public String fileName() {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** Its text in UTF-8, unpacked if it is gzipped. {@code progress} hears how many stored bytes have been read. */
    InputStream open(Work work, LongConsumer progress) throws IOException {
        InputStream stored = new BufferedInputStream(counted(content.open(work), work, progress), BUFFER);
        try {
            stored.mark(2);
            int start = stored.read() << 8 | stored.read();
            stored.reset();
            return switch (start) {
                case 0x1f8b -> new GZIPInputStream(stored, BUFFER);
                case 0xfffe, 0xfeff -> new Utf16Stream(stored);
                default -> stored;
            };
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private static InputStream counted(InputStream in, Work work, LongConsumer progress) {
        return new BlockStream() {
            private long count;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                work.checkCancelled();
                int size = in.read(into, offset, length);
                count += Math.max(0, size);
                progress.accept(count);
                return size;
            }

            /** A gzip stream looks for a further member only if this is above 0. */
            @Override
            public int available() {
                return 1;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }
}
