package inquest.ui.logs;

import inquest.ingest.Demo;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.source.logs.LocalLogs;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogStorage;
import inquest.ui.control.ConnectorRequest;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lists an address with whatever can read it: this machine, the source's workspace, or the demo's. */
final class LogFinder {
    private LogFinder() {}

    /** Whether this source can read the address, if it is not a local one. */
    static boolean reaches(Session session, LogAddress address) {
        SourceSpec.Kind kind = session.source().kind();
        return address.isInWorkspace() && (kind == SourceSpec.Kind.DATABRICKS || kind == SourceSpec.Kind.DEMO);
    }

    static void list(
            Session session,
            LogAddress address,
            Consumer<Tasks.Running> onStart,
            Consumer<LogStorage.Found> onFound,
            Consumer<InquestException> onError) {
        String title = "Listing " + address.path();
        Function<LogStorage, Function<Work, LogStorage.Found>> listing =
                storage -> work -> storage.list(address.path(), work).orElseThrow(() -> missing(address));
        // A Mac has volumes of its own.
        if (!reaches(session, address) || LocalLogs.has(address.path())) {
            onStart.accept(session.tasks().start(title, work -> local(address, work), onFound, onError));
        } else if (session.source().isLive()) {
            ConnectorRequest.Job job = (connector, consent, work) -> {
                LogStorage.Found found =
                        listing.apply(connector.files().orElseThrow()).apply(work);
                return () -> onFound.accept(found);
            };
            session.ask(new ConnectorRequest(title, job, onStart, onError));
        } else {
            onStart.accept(session.tasks().start(title, listing.apply(Demo.logs(session.source())), onFound, onError));
        }
    }

    private static LogStorage.Found local(LogAddress address, Work work) {
        return new LocalLogs()
                .list(address.path(), work)
                .orElseThrow(() -> InquestException.input(
                        address.isInCloud()
                                ? "Inquest has no credentials for a cloud's storage."
                                : address.isInWorkspace()
                                        ? "Only a source that is connected to Databricks can read a volume or DBFS."
                                        : "There is no file or folder " + address.path() + "."));
    }

    private static InquestException missing(LogAddress address) {
        return InquestException.input("There is nothing at " + address.path() + ". " + LogAddress.DELIVERY);
    }
}
