package inquest.runs;

import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** What happened to clusters, and how busy their nodes were. */
final class ClusterQuestions {
    static final List<SavedQuestion> QUESTIONS = List.of(
            question("clusters", "Clusters", ClusterViews.CLUSTERS),
            question("cluster-trouble", "Crashes and failed starts", ClusterViews.EVENTS)
                    .where("trouble:true"),
            question("cluster-events", "Cluster events", ClusterViews.EVENTS),
            question("nodes", "CPU and memory", NodeViews.NODES),
            question("node-minutes", "CPU and memory by minute", NodeViews.MINUTES));

    private ClusterQuestions() {}

    static List<View> views() {
        return List.of(ClusterViews.CLUSTER_VIEW, ClusterViews.EVENT_VIEW, NodeViews.NODE_VIEW, NodeViews.MINUTE_VIEW);
    }

    private static SavedQuestion question(String name, String title, String view) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.CLUSTERS, view, Platform.DATABRICKS);
    }
}
