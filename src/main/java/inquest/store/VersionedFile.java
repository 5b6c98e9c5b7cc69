package inquest.store;

import inquest.model.InquestException;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;

/** A small file of named texts with a format number, written atomically. */
public record VersionedFile(Path path, int format) {
    private static final String FORMAT_KEY = "format";

    /** Empty if the file does not exist. */
    public Map<String, String> read() {
        Map<String, String> values = new TreeMap<>();
        if (!Files.exists(path)) {
            return values;
        }
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(path)) {
            properties.load(reader);
        } catch (IOException | IllegalArgumentException e) {
            throw InquestException.local("Cannot read " + path, e);
        }
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        String found = values.remove(FORMAT_KEY);
        if (!String.valueOf(format).equals(found)) {
            String cause = found == null
                    ? " has no format number, so it is damaged. Restore it or move it away."
                    : " has format " + found + ", and this Inquest reads format " + format + ". Upgrade Inquest.";
            throw new InquestException(InquestException.Kind.LOCAL, path + cause);
        }
        return values;
    }

    /** What {@code parse} takes for bad input is a fault of this file. */
    public <T> T readAs(Function<Map<String, String>, T> parse) {
        try {
            return parse.apply(read());
        } catch (InquestException e) {
            throw e.kind() == InquestException.Kind.INPUT
                    ? new InquestException(InquestException.Kind.LOCAL, path + ": " + e.getMessage())
                    : e;
        }
    }

    public void writeNumbers(Map<String, BigDecimal> numbers) {
        Map<String, String> texts = new TreeMap<>();
        numbers.forEach((key, value) -> texts.put(key, value.toPlainString()));
        write(texts);
    }

    public void write(Map<String, String> values) {
        Properties properties = new Properties();
        properties.putAll(values);
        properties.setProperty(FORMAT_KEY, String.valueOf(format));
        PrivateFiles.replace(path, draft -> {
            try (Writer writer = Files.newBufferedWriter(draft)) {
                properties.store(writer, null);
            }
        });
    }
}
