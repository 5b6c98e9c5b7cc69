package inquest.source.logs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Steps through the lines of a stream as bytes, keeping only the start of one that is too long. */
final class Lines {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private final InputStream in;
    private final int longest;
    private final byte[] buffer = new byte[1 << 15];
    private int position;
    private int filled;
    private byte[] line = new byte[512];
    private int length;
    private long start;
    private long end;
    private boolean isCut;
    private boolean isEnded;

    Lines(InputStream in, int longest) {
        this.in = in;
        this.longest = longest;
    }

    boolean next() throws IOException {
        start = end;
        length = 0;
        isCut = false;
        isEnded = false;
        while (!isEnded && (position < filled || fill())) {
            int stop = position;
            while (stop < filled && buffer[stop] != '\n') {
                stop++;
            }
            keep(stop - position);
            isEnded = stop < filled;
            stop += isEnded ? 1 : 0;
            end += stop - position;
            position = stop;
        }
        length -= length > 0 && line[length - 1] == '\r' ? 1 : 0;
        if (start == 0 && length >= 3 && Arrays.equals(line, 0, 3, BYTE_ORDER_MARK, 0, 3)) {
            length -= 3;
            System.arraycopy(line, 3, line, 0, length);
        }
        return end > start;
    }

    /** Valid up to {@link #length}, until the next line is read. */
    byte[] bytes() {
        return line;
    }

    int length() {
        return length;
    }

    String text() {
        return new String(line, 0, length, StandardCharsets.UTF_8);
    }

    /** The first bytes, for a test that needs no more. */
    String head(int most) {
        return new String(line, 0, Math.min(length, most), StandardCharsets.ISO_8859_1);
    }

    boolean isBlank() {
        int i = 0;
        while (i < length && (line[i] == ' ' || line[i] == '\t')) {
            i++;
        }
        return i == length;
    }

    /** The bytes before this line, which after the last one are all of them. */
    long start() {
        return start;
    }

    boolean isCut() {
        return isCut;
    }

    /** Whether a line break follows. Without one, the line may still have been in writing. */
    boolean isEnded() {
        return isEnded;
    }

    private boolean fill() throws IOException {
        position = 0;
        filled = Math.max(0, in.read(buffer));
        return filled > 0;
    }

    private void keep(int size) {
        int kept = Math.min(size, longest - length);
        isCut |= kept < size;
        if (length + kept > line.length) {
            line = Arrays.copyOf(line, Math.min(longest, 2 * (length + kept)));
        }
        System.arraycopy(buffer, position, line, length, kept);
        length += kept;
    }
}
