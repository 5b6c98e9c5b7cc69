package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.model.Row;
import inquest.runs.LogsView;
import inquest.source.logs.LocalLogs;
import inquest.source.logs.LogAddress;
import inquest.source.logs.LogRecord;
import inquest.ui.control.Facts;
import inquest.ui.control.Session;
import inquest.ui.control.SqlView;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All of a stored log record, and the way to its place in its file. */
public final class StoredRecordPane extends VBox {
    /** Call it in the background. */
    public static Supplier<Node> read(Session session, Row record) {
        Optional<LogAddress> address = record.text("file")
                .map(LogAddress::around)
                .filter(found -> LocalLogs.has(found.path()) || LogFinder.reaches(session, found));
        return () -> new StoredRecordPane(session, record, address);
    }

    private StoredRecordPane(Session session, Row record, Optional<LogAddress> address) {
        String message = record.text("message").orElse("");
        List<Node> buttons = new ArrayList<>();
        address.ifPresent(found -> buttons.add(Widgets.button(
                "Show in its log", Feather.FILE_TEXT, () -> LogViewer.open(session, found, LogMark.of(record)))));
        buttons.add(Widgets.button("Copy", Feather.COPY, () -> session.desk().copy(message)));
        StagePane.clusterButton(session, record).ifPresent(buttons::add);
        getChildren()
                .addAll(Widgets.label(record.text("level").orElse("Output"), Styles.TITLE_4), Widgets.flow(buttons));
        record.text("root_cause").ifPresent(cause -> getChildren().add(RootCause.of(session.desk(), cause)));
        getChildren().add(SqlView.plain(session.desk(), message, 420));
        if (record.isTrue("is_cut")) {
            getChildren().add(Widgets.paragraph(LogRecord.CUT, "remark"));
        }
        getChildren()
                .add(new Facts()
                        .addFields(
                                LogsView.VIEW,
                                record,
                                session.zone(),
                                record.get("time") == null ? "near_time" : "time",
                                "cluster",
                                "log",
                                "file",
                                "line"));
    }
}
