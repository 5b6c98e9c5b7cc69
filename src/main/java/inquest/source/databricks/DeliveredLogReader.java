package inquest.source.databricks;

import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.RowSink;
import inquest.source.files.BadFileException;
import inquest.source.live.FeedReader;
import inquest.source.logs.Log;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogKind;
import inquest.source.logs.LogName;
import inquest.source.logs.LogStorage;
import inquest.text.Formats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a cluster delivered in a window: the trouble in its logs, or its event logs. */
final class DeliveredLogReader implements FeedReader {
    private static final long MOST_BYTES = 128 << 20;
    private static final int MOST_FILES = 80;

    /** The cluster's folder, which both readers list once. */
    private static final class Folder {
        private final WorkspaceApi api;
        private final String clusterId;
        private final List<String> notes = new ArrayList<>();
        private @Nullable List<LogFile> files;

        Folder(WorkspaceApi api, String clusterId) {
            this.api = api;
            this.clusterId = clusterId;
        }

        List<LogFile> files(Work work) {
            if (files == null) {
                files = list(work).stream().map(file -> file.on(clusterId)).toList();
            }
            return files;
        }

        private List<LogFile> list(Work work) {
            Optional<LogAddress> address = ClusterApi.logDestination(ClusterApi.get(api, clusterId, work))
                    .map(destination -> LogAddress.ofCluster(destination, clusterId));
            if (address.filter(LogAddress::isInWorkspace).isEmpty()) {
                notes.add(address.map(LogAddress::advice).orElse(LogAddress.NOT_SET_UP));
                return List.of();
            }
            Optional<LogStorage.Found> found =
                    new WorkspaceFiles(api).list(address.get().path(), work);
            if (found.isEmpty()) {
                notes.add("Nothing has been delivered to " + address.get().path() + ". " + LogAddress.DELIVERY);
            } else if (!found.get().isWhole()) {
                notes.add(address.get().path() + " holds too much to list, so some logs were not read.");
            }
            return found.map(LogStorage.Found::files).orElse(List.of());
        }
    }

    private final Folder folder;
    private final LogKind kind;
    private final List<String> notes = new ArrayList<>();

    private DeliveredLogReader(Folder folder, LogKind kind) {
        this.folder = folder;
        this.kind = kind;
    }

    static List<FeedReader> both(WorkspaceApi api, String clusterId) {
        Folder folder = new Folder(api, clusterId);
        return List.of(new DeliveredLogReader(folder, LogKind.RECORDS), new DeliveredLogReader(folder, LogKind.EVENTS));
    }

    @Override
    public Feed feed() {
        return kind.feed();
    }

    @Override
    public String scope() {
        return "cluster " + folder.clusterId;
    }

    @Override
    public String limit() {
        return kind == LogKind.RECORDS ? "only warnings, errors and plain output" : "only delivered event logs";
    }

    @Override
    public List<String> probe(Work work) {
        folder.files(work);
        return List.copyOf(folder.notes);
    }

    @Override
    public void read(TimeWindow window, RowSink sink, Work work) {
        List<LogFile> wanted = wanted(window, work);
        long bytes = 0;
        int read = 0;
        for (LogFile file : wanted) {
            if (read < MOST_FILES && bytes + file.size() <= MOST_BYTES) {
                work.progress("Reading " + file.name().title() + ", " + Formats.bytes(file.size()), Work.UNKNOWN);
                read(file, sink, work);
                bytes += file.size();
                read++;
            }
        }
        if (read < wanted.size()) {
            notes.add("Not read: " + (wanted.size() - read) + " of " + Formats.count(wanted.size(), "file")
                    + ", since one asking takes at most " + MOST_FILES + " files and " + Formats.bytes(MOST_BYTES)
                    + ". Ask about less time, or open the logs in the viewer.");
        }
    }

    @Override
    public List<String> remarks() {
        return List.copyOf(notes);
    }

    /** One damaged file must not hide the others. */
    private void read(LogFile file, RowSink sink, Work work) {
        try {
            if (kind == LogKind.RECORDS) {
                LogKind.readTrouble(file, row -> sink.add(0, row), work);
            } else {
                kind.read(file, row -> sink.add(0, row), fraction -> {}, work);
            }
        } catch (IOException | BadFileException e) {
            notes.add("Only a part of " + file.path() + " was read: " + e.getMessage());
        }
    }

    /** The newest part of each log comes before any older one, and the executors' come last. */
    private List<LogFile> wanted(TimeWindow window, Work work) {
        record Aged(LogFile file, int age) {}
        return Log.among(folder.files(work)).stream()
                .filter(log -> log.name().isEventLog() == (kind == LogKind.EVENTS))
                .map(log -> log.during(window))
                .flatMap(parts ->
                        IntStream.range(0, parts.size()).mapToObj(i -> new Aged(parts.get(i), parts.size() - i)))
                .sorted(Comparator.comparing((Aged part) -> part.file().name().origin() == LogName.Origin.EXECUTOR)
                        .thenComparing(Aged::age))
                .map(Aged::file)
                .filter(file -> file.size() > 0)
                .toList();
    }
}
