package inquest.source.logs;

import inquest.model.Work;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which Spark context wrote a part of an event log, since every context numbers its stages from 0. */
final class SparkContexts {
    private static final int LINES_SEARCHED = 50;
    private static final int MOST_NEIGHBOURS = 200;
    private static final Pattern CONTEXT = Pattern.compile("\"(?:SparkContext Id|App ID)\"\\s*:\\s*\"?([^\",}]+)");
    private static final Pattern ATTEMPT = Pattern.compile("\"App Attempt ID\"\\s*:\\s*\"([^\"]+)");

    private SparkContexts() {}

    /** Databricks starts every part with the context's id. Spark itself names only the first, and the files. */
    static String of(LogFile file, Work work) throws IOException {
        LogName name = file.name();
        if (name.isEventLog() && name.stem().startsWith("events_")) {
            return name.stem().substring("events_".length());
        }
        Optional<String> own = stated(file, work);
        if (own.isPresent()) {
            return own.get();
        }
        Set<String> others = new HashSet<>();
        for (LogFile neighbour : neighbours(file)) {
            try {
                stated(neighbour, work).ifPresent(others::add);
            } catch (IOException unreadable) {
                // It says nothing, and fails when its own turn comes.
            }
        }
        if (others.size() == 1) {
            return others.iterator().next();
        }
        return name.isEventLog() ? name.folder() : file.path();
    }

    private static Optional<String> stated(LogFile file, Work work) throws IOException {
        try (InputStream in = file.open(work, bytes -> {})) {
            Lines lines = new Lines(in, 1 << 16);
            for (int i = 0; i < LINES_SEARCHED && lines.next() && SparkEvents.isEvent(lines.text()); i++) {
                Matcher context = CONTEXT.matcher(lines.text());
                Matcher attempt = ATTEMPT.matcher(lines.text());
                if (context.find()) {
                    return Optional.of(context.group(1) + (attempt.find() ? "_" + attempt.group(1) : ""));
                }
            }
            return Optional.empty();
        }
    }

    private static List<LogFile> neighbours(LogFile file) throws IOException {
        if (file.local().isEmpty() || !Files.isRegularFile(Path.of(file.path()))) {
            return List.of();
        }
        try (Stream<Path> all =
                Files.list(Objects.requireNonNull(Path.of(file.path()).getParent()))) {
            return all.filter(Files::isRegularFile)
                    .sorted()
                    .limit(MOST_NEIGHBOURS)
                    .map(LogFile::of)
                    .filter(other -> other.name().isEventLog() == file.name().isEventLog())
                    .toList();
        }
    }
}
