package inquest.ui.runs;

import inquest.model.Row;
import inquest.question.View;
import inquest.runs.ClusterViews;
import inquest.runs.EventLogViews;
import inquest.runs.NodeViews;
import inquest.runs.UpdatesView;
import inquest.store.Db;
import inquest.ui.control.Session;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Chooses the pane for a row of a view of pipelines or clusters. */
final class PipelinePanes {
    private PipelinePanes() {}

    /** Empty for any other view. */
    static Optional<Supplier<Node>> read(Db db, Session session, View view, Row row) {
        return Optional.ofNullable(
                switch (view.name()) {
                    case UpdatesView.NAME_OF_VIEW -> UpdatePane.read(db, session, view, row);
                    case EventLogViews.EVENTS -> PipelineEventPane.ofEvent(session, row);
                    case EventLogViews.FLOWS, EventLogViews.EXPECTATIONS ->
                        PipelineEventPane.ofSum(db, session, view, row);
                    case ClusterViews.CLUSTERS -> ClusterPane.read(db, session, row);
                    case ClusterViews.EVENTS -> ClusterPane.ofEvent(session, row);
                    case NodeViews.NODES, NodeViews.MINUTES -> ClusterPane.ofNode(db, session, view, row);
                    default -> null;
                });
    }
}
