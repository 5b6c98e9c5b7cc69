package inquest.ui.source;

import inquest.ingest.Connectors;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.source.databricks.DatabricksSettings;
import inquest.source.live.Connector;
import inquest.ui.control.Desk;
import inquest.ui.control.Session;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Opens the window's connections, and asks for their secrets. */
final class SignIns {
    private final Desk desk;
    private final Connectors connectors;

    /** A sign-in outlasts the fetch that began it, so only its thread can tell whether anyone is watching. */
    private final Set<Thread> unattended = ConcurrentHashMap.newKeySet();

    SignIns(Desk desk, SentLog sent) {
        this.desk = desk;
        connectors = new Connectors(System.getenv(), this::openSignInPage, sent::add);
    }

    Connectors connectors() {
        return connectors;
    }

    boolean needsSecret(SourceSpec source) {
        return databricks(source).filter(connectors::needsSecret).isPresent();
    }

    /** Runs {@code job} on this thread, where a sign-in then fails instead of opening the browser. */
    <T> T withoutBrowser(Supplier<T> job) {
        unattended.add(Thread.currentThread());
        try {
            return job.get();
        } finally {
            unattended.remove(Thread.currentThread());
        }
    }

    /** Runs {@code next} once the source's secret is at hand, if its sign-in takes one. */
    void withSecret(SourceSpec source, String problem, Runnable next) {
        databricks(source)
                .filter(connectors::needsSecret)
                .ifPresentOrElse(
                        settings -> SecretDialog.ask(desk, settings, problem, secret -> {
                            connectors.remember(settings, secret);
                            next.run();
                        }),
                        next);
    }

    /** A secret that is refused will be asked for again. */
    <T> T signingIn(Session session, Supplier<T> signIn) {
        try {
            return signIn.get();
        } catch (InquestException e) {
            if (e.kind() == InquestException.Kind.PERMISSION) {
                databricks(session.source()).ifPresent(connectors::distrust);
            }
            throw e;
        }
    }

    Connector open(Session session) {
        SourceSpec source = session.source();
        if (!desk.home().find(source.name()).equals(Optional.of(source))) {
            throw InquestException.input(
                    "The connection " + source.name()
                            + " was changed outside this window. Choose Edit this connection, and save it, to take up the change.");
        }
        return connectors.open(source);
    }

    private void openSignInPage(URI page) {
        if (unattended.contains(Thread.currentThread())) {
            throw new InquestException(
                    InquestException.Kind.PERMISSION, "You are not signed in. Fetch once to sign in.");
        }
        desk.tasks().onUi(() -> desk.browse(page));
    }

    private static Optional<DatabricksSettings> databricks(SourceSpec source) {
        return Optional.of(source)
                .filter(spec -> spec.kind() == SourceSpec.Kind.DATABRICKS)
                .map(DatabricksSettings::of);
    }
}
