package inquest.source.logs;

import inquest.model.InquestException;
import inquest.model.Work;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files of this machine. */
public final class LocalLogs implements LogStorage {
    private static final int DEEPEST = 12;

    /** Whether a path that a workspace might also have is one of this machine. */
    public static boolean has(String path) {
        try {
            return Files.exists(Path.of(path));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    @Override
    public Optional<Found> list(String path, Work work) {
        if (!has(path)) {
            return Optional.empty();
        }
        Collector collector = new Collector(work);
        try {
            Files.walkFileTree(Path.of(path), Set.of(FileVisitOption.FOLLOW_LINKS), DEEPEST, collector);
        } catch (IOException e) {
            throw InquestException.local("Cannot list " + path, e);
        }
        return Optional.of(new Found(collector.files, collector.isWhole));
    }

    private static final class Collector extends SimpleFileVisitor<Path> {
        private final Work work;
        private final List<LogFile> files = new ArrayList<>();
        private boolean isWhole = true;

        Collector(Work work) {
            this.work = work;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            work.checkCancelled();
            if (files.size() == MOST_FILES) {
                isWhole = false;
                return FileVisitResult.TERMINATE;
            }
            // Opening and closing a store's file would drop this process's lock on it.
            if (attributes.isRegularFile() && !file.toString().endsWith(".duckdb")) {
                files.add(LogFile.of(file));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            isWhole = false;
            return FileVisitResult.CONTINUE;
        }
    }
}
