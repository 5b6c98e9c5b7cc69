package inquest.app;

import inquest.model.InquestException;
import inquest.store.Home;
import inquest.ui.control.Desk;
import inquest.ui.control.Place;
import inquest.ui.shell.Shell;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javafx.application.Application;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The JavaFX application. */
public final class DesktopApp extends Application {
    private final ExecutorService background = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "inquest-work");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable Shell shell;

    /** Returns once the window is closed. */
    static void open(Home home, Optional<String> source) {
        launch(DesktopApp.class, "--home=" + home.folder(), "--source=" + source.orElse(""));
    }

    @Override
    public void start(Stage stage) {
        Map<String, String> given = getParameters().getNamed();
        Desk desk = new Desk(
                new Home(Path.of(given.getOrDefault("home", ""))),
                stage,
                background,
                address -> getHostServices().showDocument(address.toString()));
        Thread.currentThread().setUncaughtExceptionHandler((thread, bug) -> desk.fail(InquestException.bug(bug)));
        shell = new Shell(desk);
        shell.start(Optional.ofNullable(given.get("source")).filter(name -> !name.isEmpty()), Place.TRIAGE);
    }

    @Override
    public void stop() {
        if (shell != null) {
            shell.stop();
        }
    }
}
