package inquest.source.logs;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** UTF-16 with a byte-order mark, as Windows PowerShell redirects output, given as UTF-8. */
final class Utf16Stream extends BlockStream {
    private final Reader text;
    private final char[] chars = new char[1 << 13];
    private ByteBuffer pending = ByteBuffer.allocate(0);

    Utf16Stream(InputStream in) {
        text = new InputStreamReader(in, StandardCharsets.UTF_16);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!pending.hasRemaining()) {
            int count = text.read(chars, 0, chars.length - 1);
            if (count < 0) {
                return -1;
            }
            if (Character.isHighSurrogate(chars[count - 1])) {
                count += Math.max(0, text.read(chars, count, 1));
            }
            pending = StandardCharsets.UTF_8.encode(CharBuffer.wrap(chars, 0, count));
        }
        int size = Math.min(length, pending.remaining());
        pending.get(into, offset, size);
        return size;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
