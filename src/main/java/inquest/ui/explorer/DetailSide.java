package inquest.ui.explorer;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.store.Db;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Widgets;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The pane beside a grid that tells all about the selected row. */
final class DetailSide extends SplitPane {
    private final Session session;
    private final Tasks.Latest loading;
    private final String dividerKey;
    private final ScrollPane scroller = Widgets.scrolling(new Label());
    private final StackPane pane;
    private Optional<Row> shown = Optional.empty();

    DetailSide(Session session, String name, Node main, Runnable onClose) {
        super(main);
        this.session = session;
        loading = session.tasks().latest();
        dividerKey = "divider." + name;
        Button close = Widgets.iconButton("Close the detail (Esc)", Feather.X, onClose);
        StackPane.setAlignment(close, Pos.TOP_RIGHT);
        StackPane.setMargin(close, new Insets(4, 10, 0, 0));
        pane = new StackPane(scroller, close);
        pane.setId("detail");
        pane.setMinWidth(340);
        addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (isOpen()) {
                session.desk().settings().put(dividerKey, String.format(Locale.ROOT, "%.2f", getDividerPositions()[0]));
            }
        });
    }

    /** The row whose detail is on show or on its way. */
    Optional<Row> shown() {
        return shown;
    }

    /** {@code reader} reads the store in the background, and returns what builds the content. */
    void show(Row row, boolean keepScroll, Function<Db, Supplier<Node>> reader) {
        shown = Optional.of(row);
        load(keepScroll, reader);
    }

    /** Shows something that is about no one row. The pane opens at once, since that may take a moment. */
    void showPanel(boolean keepScroll, Function<Db, Supplier<Node>> reader) {
        shown = Optional.empty();
        if (!keepScroll || !isOpen()) {
            open(new VBox(Widgets.label("Comparing…", Styles.TEXT_MUTED)), false);
        }
        load(keepScroll, reader);
    }

    ReadOnlyBooleanProperty busy() {
        return loading.busy();
    }

    private void load(boolean keepScroll, Function<Db, Supplier<Node>> reader) {
        loading.run(work -> session.read(work, reader), builder -> open(builder.get(), keepScroll), failure -> {
            close();
            session.desk().fail(failure);
        });
    }

    private void open(Node content, boolean keepScroll) {
        content.getStyleClass().add("detail");
        double scrolled = keepScroll ? scroller.getVvalue() : 0;
        scroller.setContent(content);
        scroller.setVvalue(scrolled);
        if (!isOpen()) {
            getItems().add(pane);
            setDividerPositions(session.desk().settings().number(dividerKey, 1 - Math.min(0.44, 600 / getWidth())));
        }
    }

    void close() {
        shown = Optional.empty();
        loading.cancel();
        getItems().remove(pane);
    }

    boolean isOpen() {
        return getItems().contains(pane);
    }
}
