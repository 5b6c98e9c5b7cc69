package inquest.source.logs;

import inquest.model.Work;
import java.util.List;
import java.util.Optional;

/** Somewhere that holds log files. */
public interface LogStorage {
    int MOST_FILES = 20_000;

    /**
     * What lies under a path.
     *
     * @param isWhole false if there was too much to list
     */
    record Found(List<LogFile> files, boolean isWhole) {}

    /** A file, or the files of a folder at any depth. Empty if there is no such path. */
    Optional<Found> list(String path, Work work);
}
