package inquest.ingest;

import inquest.model.Coverage;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.source.Feeds;
import inquest.source.bigquery.StorageFeeds;
import inquest.source.files.BadFileException;
import inquest.source.files.PlainFile;
import inquest.store.BadValueException;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Home;
import inquest.store.Loader;
import inquest.store.Sql;
import inquest.store.Staged;
import inquest.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads exported files into a source. Each file is stored whole or not at all, and a bad one does not stop the rest. */
public final class Import {
    /** Where files go when no source is named. */
    public static final String DEFAULT_SOURCE = "files";

    private static final String UNKNOWN = "it has no columns of a known feed.";

    /**
     * What to import.
     *
     * @param paths files, and folders to search at any depth
     * @param source where every file goes; created if need be
     * @param usualSource where files other than snapshots go if there is no such source
     * @param location the BigQuery location of rows that name none
     */
    public record Request(List<Path> paths, Optional<String> source, String usualSource, Optional<String> location) {
        public Request(List<Path> paths, Optional<String> source, Optional<String> location) {
            this(paths, source, DEFAULT_SOURCE, location);
        }

        public Request {
            if (location.isPresent() && !location.get().matches("(?!region-)[A-Za-z]{2,}[A-Za-z0-9-]*")) {
                throw InquestException.input(
                        "\"" + location.get() + "\" is not a location. Write US, EU or europe-west2.");
            }
        }
    }

    private final Request request;
    private final ImportTargets targets;
    private final Work work;

    private Import(Request request, ImportTargets targets, Work work) {
        this.request = request;
        this.targets = targets;
        this.work = work;
    }

    /**
     * Returns an outcome for each file. Cancelling throws, and keeps the files that were done.
     *
     * @param openStores the stores that this process has open, by source: a file must not be opened twice
     * @param listener hears of each file as it is done
     */
    public static List<ImportOutcome> run(
            Home home, Map<String, Store> openStores, Request request, Work work, Consumer<ImportOutcome> listener) {
        Map<Path, Boolean> files = list(request.paths(), home, work);
        List<ImportOutcome> outcomes = new ArrayList<>();
        try (ImportTargets targets = new ImportTargets(home, request, openStores)) {
            Import running = new Import(request, targets, work);
            files.forEach((file, isNamed) -> {
                String count = files.size() > 1 ? ", file " + (outcomes.size() + 1) + " of " + files.size() : "";
                ImportOutcome outcome = running.attempt(file, isNamed, "Importing " + file.getFileName() + count);
                outcomes.add(outcome);
                listener.accept(outcome);
            });
        }
        return outcomes;
    }

    /** Each file, and whether it was named directly. */
    private static Map<Path, Boolean> list(List<Path> paths, Home home, Work work) {
        Path stores = home.folder().resolve("sources").toAbsolutePath().normalize();
        Map<Path, Boolean> files = new LinkedHashMap<>();
        for (Path path : paths) {
            if (!Files.isDirectory(path)) {
                files.put(path, true);
                continue;
            }
            try (Stream<Path> found = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                found.filter(file -> {
                            work.checkCancelled();
                            // Opening and closing a store's file would drop this process's lock on it.
                            return Files.isRegularFile(file)
                                    && !file.toAbsolutePath().normalize().startsWith(stores);
                        })
                        .sorted()
                        .forEach(file -> files.putIfAbsent(file, false));
            } catch (IOException | UncheckedIOException e) {
                throw InquestException.input("Cannot list the files in " + path + ": " + e.getMessage());
            }
        }
        return files;
    }

    private ImportOutcome attempt(Path file, boolean isNamed, String doing) {
        work.checkCancelled();
        work.progress(doing, Work.UNKNOWN);
        if (!Files.isReadable(file)) {
            String cause = Files.notExists(file) ? "there is no such file." : "you have no permission to read it.";
            return new ImportOutcome.Failed(file, InquestException.Kind.INPUT, cause);
        }
        Store store = targets.anyStore();
        try (PlainFile plain = PlainFile.of(file, store.scratch(), work)) {
            Optional<ImportReader> reader = ImportLog.recognise(file, plain, store, work);
            if (reader.isPresent()) {
                return read(file, plain, reader.get(), doing);
            }
            return isNamed
                    ? new ImportOutcome.Failed(file, InquestException.Kind.INPUT, UNKNOWN + " " + known())
                    : new ImportOutcome.Skipped(file, UNKNOWN);
        } catch (IOException | UncheckedIOException e) {
            return new ImportOutcome.Failed(file, InquestException.Kind.LOCAL, String.valueOf(e.getMessage()));
        } catch (InquestException e) {
            work.checkCancelled();
            return new ImportOutcome.Failed(file, e.kind(), e.getMessage());
        }
    }

    private static String known() {
        return "Inquest reads driver, executor and init-script logs, Spark event logs, and CSV, JSON and Parquet files of: "
                + Feeds.IMPORTABLE.stream().map(Feed::title).collect(Collectors.joining(", "))
                + ". An export of groups is a report, and does not open again.";
    }

    private ImportOutcome read(Path file, PlainFile plain, ImportReader reader, String doing) throws IOException {
        Feed feed = reader.feed();
        SourceSpec source = targets.sourceFor(file, feed);
        Store store = targets.store(source.name());
        ImportNotes noted = reader.read(store, work, fraction -> work.progress(doing, fraction), staged -> {
            try {
                return store.write(work, db -> db.showingProgress(doing, () -> load(db, staged)));
            } catch (BadValueException bad) {
                long line = store.compute(work, db -> staged.lineOf(bad, db));
                throw line == 0
                        ? bad
                        : new BadFileException(reader.place() + " " + line + ": " + bad.getMessage() + ".");
            }
        });
        targets.keep(source);
        String format = reader.format() + (plain.wasGzipped() ? ", gzip" : "");
        List<String> notes = Stream.concat(reader.notes().stream(), noted.sentences().stream())
                .toList();
        return new ImportOutcome.Imported(
                file,
                source.name(),
                feed.title(),
                format,
                noted.loaded().rows() + noted.leftOut(),
                noted.loaded().added(),
                notes,
                noted.lacksLocation());
    }

    private Staged located(Staged staged) {
        return request.location()
                .filter(location -> ImportNotes.takesLocation(staged.feed()))
                .map(location -> staged.withDefault("location", location))
                .orElse(staged);
    }

    /** Tells what became of the feed's own records; an audit log also tells of jobs. */
    static Loader.Loaded loadAsImported(Db db, Staged staged) {
        Feed feed = staged.feed();
        Loader.Loaded loaded = Loader.load(db, staged).stream()
                .filter(part -> feed.covers().contains(part.topic()))
                .findFirst()
                .orElseThrow();
        loaded.span()
                // A listing such as that of options may mention no time at all.
                .or(() -> Optional.of(TimeWindow.ending(Instant.now(), Duration.ofSeconds(1)))
                        .filter(now -> StorageFeeds.IMPORTABLE.contains(feed)))
                .ifPresent(span -> feed.covers()
                        .forEach(topic -> CoverageLog.record(
                                db, new Coverage(topic, feed.id(), "", span, Coverage.State.IMPORTED, "", ""))));
        return loaded;
    }

    private ImportNotes load(Db db, Staged staged) {
        Feed feed = staged.feed();
        Loader.Loaded loaded = loadAsImported(db, located(staged));
        long leftOut = ImportNotes.dropsRows(feed)
                ? db.number(Sql.of("SELECT count(*) FROM " + staged.relation())) - loaded.rows()
                : 0;
        return new ImportNotes(feed, staged.givenColumns(), loaded, leftOut, request.location());
    }
}
