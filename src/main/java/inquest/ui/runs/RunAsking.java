package inquest.ui.runs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.source.live.Subject;
import inquest.store.Db;
import inquest.store.LookupLog;
import inquest.ui.control.AskButton;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The one button that asks the workspace for a run's errors, clusters and logs, and what came of the last asking. */
final class RunAsking {
    private RunAsking() {}

    /** Takes a row of the view of runs or of tasks. */
    static Supplier<Node> read(Db db, Session session, Row row) {
        Subject run = Subject.run(row.text("run_id").orElse(""));
        List<LookupLog.Entry> entries = LookupLog.of(db, run);
        String text = "failed".equals(row.get("status"))
                ? "Get the error, cluster and logs"
                : "Get the output, cluster and logs";
        return () -> {
            VBox box = new VBox(4, new AskButton(session, text, run, () -> {}));
            entries.stream()
                    .filter(entry -> !entry.message().isEmpty()
                            || entries.stream()
                                    .allMatch(other -> other.message().isEmpty()))
                    .map(entry ->
                            Map.entry(AskButton.tell(entry, session.zone()), entry.state() == LookupLog.State.ANSWERED))
                    .distinct()
                    .forEach(told -> box.getChildren()
                            .add(Widgets.paragraph(told.getKey(), told.getValue() ? Styles.TEXT_MUTED : "remark")));
            Widgets.showIf(box, session.source().isLive());
            return box;
        };
    }
}
