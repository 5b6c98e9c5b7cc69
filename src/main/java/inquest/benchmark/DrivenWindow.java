package inquest.benchmark;

import inquest.store.Home;
import inquest.ui.control.Desk;
import inquest.ui.control.Period;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.shell.Shell;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.Stage;

/** Opens the real window on a source, and drives it from another thread. A process can do so only once. */
final class DrivenWindow implements AutoCloseable {
    private final ExecutorService background = Executors.newCachedThreadPool();
    private final Desk desk;
    private final Shell shell;

    DrivenWindow(Home home, String source) {
        Platform.startup(() -> {});
        desk = onUi(() -> new Desk(home, new Stage(), background, address -> {}));
        shell = onUi(() -> new Shell(desk));
        act(() -> shell.start(Optional.of(source), Place.QUERIES));
        awaitIdle();
    }

    void open(Place place) {
        act(() -> shell.session().orElseThrow().open(place, Period.ALL));
    }

    Session session() {
        return shell.session().orElseThrow();
    }

    Node find(String selector) {
        return onUi(() -> desk.stage().getScene().lookup(selector));
    }

    /** The time at which a frame has been laid out with no work left. */
    long awaitIdle() {
        return frame(desk.tasks()::isIdle).join();
    }

    /** The time at which a frame has been laid out with the condition true. */
    CompletableFuture<Long> frame(BooleanSupplier condition) {
        CompletableFuture<Long> laidOut = new CompletableFuture<>();
        Platform.runLater(() -> {
            Scene scene = desk.stage().getScene();
            scene.addPostLayoutPulseListener(new Runnable() {
                @Override
                public void run() {
                    if (condition.getAsBoolean()) {
                        laidOut.complete(System.nanoTime());
                        Platform.runLater(() -> scene.removePostLayoutPulseListener(this));
                    } else {
                        Platform.runLater(Platform::requestNextPulse);
                    }
                }
            });
            Platform.requestNextPulse();
        });
        return laidOut;
    }

    static void act(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
    }

    static <T> T onUi(Supplier<T> read) {
        return CompletableFuture.supplyAsync(read, Platform::runLater).join();
    }

    @Override
    public void close() {
        shell.stop();
        Platform.exit();
        background.shutdown();
    }
}
