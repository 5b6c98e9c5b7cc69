package inquest.ingest;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.logs.LogFile;
import inquest.source.logs.LogKind;
import inquest.store.Store;
import java.io.IOException;
import java.util.List;

/** Stores log files that may lie in a workspace, as an import stores those of this machine. */
public final class StoreLogs {
    private StoreLogs() {}

    /** Each file is stored whole or not at all. Returns the number of new records or stages. */
    public static long run(Store store, List<LogFile> files, Work work) {
        long added = 0;
        for (LogFile file : files) {
            String doing = "Storing " + file.fileName();
            try {
                LogKind kind = file.name().isEventLog()
                        ? LogKind.EVENTS
                        : LogKind.of(file, work).orElse(LogKind.RECORDS);
                added += new ImportLog(file, kind)
                        .read(
                                store,
                                work,
                                fraction -> work.progress(doing, fraction),
                                staged -> store.write(work, db -> Import.loadAsImported(db, staged)))
                        .added();
            } catch (IOException e) {
                throw InquestException.local("Cannot read " + file.path(), e);
            }
        }
        return added;
    }
}
