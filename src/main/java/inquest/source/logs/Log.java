package inquest.source.logs;

import inquest.model.TimeWindow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One log: its rotated parts and its active one, oldest first. */
public record Log(List<LogFile> parts) {
    /** Up to this many bytes, a log is read whole rather than around one time. */
    public static final long QUICKLY_READ = 4 << 20;

    /** The driver's come first. */
    public static List<Log> among(List<LogFile> files) {
        return files.stream()
                .sorted(Comparator.comparing(
                                (LogFile file) -> file.name().cluster().orElse(""))
                        .thenComparing(file -> file.name().origin())
                        .thenComparing(file -> file.name().folder().length())
                        .thenComparing(file -> file.name().folder())
                        .thenComparing(file -> file.name().stem())
                        .thenComparing(file -> file.name().age())
                        .thenComparing(LogFile::path))
                .collect(Collectors.groupingBy(
                        file -> file.name().folder() + "/" + file.name().stem(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(Log::new)
                .toList();
    }

    public LogName name() {
        return parts.get(0).name();
    }

    /** Whether a file is, or before it was rotated was, one of its parts. */
    public boolean includes(String path) {
        LogName other = LogName.of(path.replace('\\', '/'));
        return other.folder().equals(name().folder()) && other.stem().equals(name().stem());
    }

    public long size() {
        return parts.stream().mapToLong(LogFile::size).sum();
    }

    /** The parts that may hold records of a window, as far as their names and delivery times tell. */
    public List<LogFile> during(TimeWindow window) {
        List<LogFile> found = new ArrayList<>();
        Instant from = Instant.MIN;
        for (LogFile part : parts) {
            Optional<TimeWindow> stamp = part.name().stamp();
            Instant to = stamp.map(TimeWindow::to).or(part::delivered).orElse(Instant.MAX);
            if (from.isBefore(window.to()) && !to.isBefore(window.from())) {
                found.add(part);
            }
            from = stamp.map(TimeWindow::from).orElse(from);
        }
        return found;
    }
}
