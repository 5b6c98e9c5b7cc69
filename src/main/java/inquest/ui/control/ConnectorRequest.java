package inquest.ui.control;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Something that the user asks of a warehouse, and waits for.
 *
 * @param onStart is not called if the user declines to sign in
 * @param onError also hears of a cancellation
 */
public record ConnectorRequest(
        String title, Job job, Consumer<Tasks.Running> onStart, Consumer<InquestException> onError) {

    /** Runs off the UI thread with a connector that is signed in, and returns what to do on that thread afterwards. */
    @FunctionalInterface
    public interface Job {
        Runnable run(Connector connector, Consent consent, Work work);
    }

    /** For whoever can reach the warehouse: {@code work} runs the job. What it stored raises the session's changes. */
    public void start(Session session, Function<Work, Runnable> work, Consumer<InquestException> onFailure) {
        Consumer<Runnable> finish = next -> {
            next.run();
            session.checkForChanges();
        };
        onStart.accept(session.tasks().start(title, work, finish, failure -> {
            onFailure.accept(failure);
            session.checkForChanges();
        }));
    }
}
