package inquest.ingest;

import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.files.BadFileException;
import inquest.source.files.PlainFile;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogKind;
import inquest.store.Staged;
import inquest.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/** Stages the records of a log, or the stages and tasks of a Spark event log. */
final class ImportLog implements ImportReader {
    private final LogFile file;
    private final LogKind kind;
    private List<String> notes = List.of();

    ImportLog(LogFile file, LogKind kind) {
        this.file = file;
        this.kind = kind;
    }

    /** A log is tried before the tables if it is sure to be one, since it may not even parse as one of theirs. */
    static Optional<ImportReader> recognise(Path named, PlainFile plain, Store store, Work work) throws IOException {
        LogFile file = LogFile.of(named, plain.path());
        if (file.fileName().matches("(eventlog|events_|app-|application_|local-).*\\.(zstd?|lz4|lzf|snappy)")) {
            throw new BadFileException("of packed event logs, Inquest reads only gzip. Unpack it first.");
        }
        Optional<LogKind> kind = LogKind.of(file, work);
        if (kind.isPresent()) {
            return Optional.of(new ImportLog(file, kind.get()));
        }
        Optional<ImportReader> table = ImportReader.recognise(plain, store, work);
        return table.isEmpty() && LogKind.looksLogged(file, work)
                ? Optional.of(new ImportLog(file, LogKind.RECORDS))
                : table;
    }

    @Override
    public Feed feed() {
        return kind.feed();
    }

    @Override
    public <T> T read(Store store, Work work, DoubleConsumer progress, Function<Staged, T> load) {
        List<String> columns = feed().roots().stream().map(Feed.Root::name).toList();
        try (Staged staged = ImportReader.collect(
                store,
                feed(),
                columns,
                work,
                sink -> notes = kind.read(file, row -> sink.add(0, row), progress, work))) {
            return load.apply(staged);
        }
    }

    @Override
    public String format() {
        return kind == LogKind.EVENTS ? "JSON Lines" : "text";
    }

    @Override
    public List<String> notes() {
        return notes;
    }
}
