package inquest.ui;

import inquest.ingest.Demo;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.model.Work;
import inquest.source.Feed;
import inquest.store.Home;
import inquest.store.Store;
import inquest.store.Stores;
import inquest.ui.control.Desk;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.shell.Shell;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** Opens the real window, headless, on a home of its own, and drives it with a robot. */
public abstract class WindowTest {
    @TempDir
    protected Path folder;

    protected final FxRobot robot = new FxRobot();

    /** The addresses that the window asked a browser to open. */
    protected final List<URI> browsed = new CopyOnWriteArrayList<>();

    protected Desk desk;
    protected Shell shell;
    private final ExecutorService background = Executors.newCachedThreadPool();

    protected Home home() {
        return new Home(folder.resolve("home"));
    }

    /** Writes a small demo and opens it. */
    protected void openDemo(Platform platform) {
        open(Demo.write(home(), platform, 6_000, Demo.DEFAULT_SEED, Instant.now(), Work.silent())
                .name());
    }

    /** Stores native records, written as for {@link Stores#load}, in the source "test". */
    protected void store(Feed feed, String... records) {
        try (Store store = Stores.open(home().folder())) {
            Stores.load(store, feed, records);
        }
        home().save(new SourceSpec("test", SourceSpec.Kind.FILES, Map.of()));
    }

    protected void open(String source) {
        try {
            FxToolkit.registerPrimaryStage();
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
        robot.interact(() -> {
            desk = new Desk(home(), new Stage(), background, browsed::add);
            shell = new Shell(desk);
            shell.start(Optional.of(source), Place.QUERIES);
        });
        settle();
    }

    protected Session session() {
        return onUi(() -> shell.session().orElseThrow());
    }

    protected void go(Place place) {
        Session session = session();
        robot.interact(() -> session.open(place));
        settle();
    }

    /** Runs a command of the palette, from the keyboard. */
    protected void command(String title) {
        robot.interact(desk.stage()::requestFocus);
        robot.push(KeyCode.CONTROL, KeyCode.K);
        robot.interact(() -> robot.lookup("#palette").queryTextInputControl().setText(title));
        robot.push(KeyCode.ENTER);
        settle();
    }

    /** Clicks the visible control that has this text or selector. */
    protected void click(String query) {
        robot.clickOn(query, Motion.DIRECT);
        settle();
    }

    /** Clicks a suggestion, and not the same text in the grid behind it. */
    protected void takeSuggestion(String text) {
        await(() -> desk.tasks().isIdle()
                && robot.lookup(".suggestions").lookup(text).tryQuery().isPresent());
        robot.clickOn(onUi(() -> robot.lookup(".suggestions").lookup(text).<Node>query()), Motion.DIRECT);
        settle();
    }

    /** Waits until no background work is left and its results are drawn. */
    protected void settle() {
        WaitForAsyncUtils.waitForFxEvents();
        await(() -> desk.tasks().isIdle());
    }

    protected void await(Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> onUi(condition));
        } catch (TimeoutException e) {
            throw new AssertionError("The window never got there. It shows: " + texts(".root"), e);
        }
        onUi(() -> {
            Window.getWindows().forEach(window -> {
                window.getScene().getRoot().applyCss();
                window.getScene().getRoot().layout();
            });
            return true;
        });
    }

    protected static <T> T onUi(Callable<T> read) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, read);
    }

    /** Every visible text inside the nodes that match a selector, in any window. */
    protected List<String> texts(String selector) {
        return onUi(() -> robot.lookup(selector).queryAll().stream()
                .flatMap(WindowTest::textsIn)
                .toList());
    }

    protected String clipboard() {
        return onUi(() -> Clipboard.getSystemClipboard().getString());
    }

    @AfterEach
    protected void closeWindow() {
        if (shell != null) {
            robot.interact(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
            shell.stop();
            settle();
            shell = null;
        }
    }

    private static Stream<String> textsIn(Node node) {
        if (!node.isVisible() || node instanceof FontIcon) {
            return Stream.empty();
        }
        if (node instanceof CodeArea code) {
            return Stream.of(code.getText());
        }
        Stream<String> own = node instanceof Labeled labeled
                ? Stream.ofNullable(labeled.getText())
                : node instanceof TextInputControl input ? Stream.of(input.getText()) : Stream.empty();
        return Stream.concat(
                        own,
                        node instanceof Parent parent
                                ? parent.getChildrenUnmodifiable().stream().flatMap(WindowTest::textsIn)
                                : Stream.empty())
                .filter(text -> !text.isEmpty());
    }
}
