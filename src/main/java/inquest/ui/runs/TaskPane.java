package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.store.Db;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** All about one attempt of a task. */
final class TaskPane {
    private TaskPane() {}

    static Supplier<Node> read(Db db, Session session, Row task) {
        Supplier<Node> asking = RunAsking.read(db, session, task);
        Supplier<Node> section = TaskSection.read(db, session, task);
        return () -> new VBox(
                Widgets.statusHeading(
                        task.text("status").orElse("unknown"),
                        Widgets.paragraph(task.text("job").orElse(""), Styles.TITLE_4)),
                RunLinks.ofTask(session, task),
                asking.get(),
                section.get());
    }
}
