package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.source.logs.Log;
import inquest.source.logs.LogFile;
import inquest.text.Formats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;

/** The logs of a folder. One that was rotated opens whole, and unfolds into its files. */
final class LogTree extends TreeView<LogTree.Choice> {
    /** Some files to read as one log. */
    record Choice(String title, List<LogFile> files) {
        @Override
        public String toString() {
            return files.isEmpty()
                    ? title
                    : title + "  (" + (files.size() > 1 ? files.size() + " files, " : "")
                            + Formats.bytes(
                                    files.stream().mapToLong(LogFile::size).sum()) + ")";
        }
    }

    private List<TreeItem<Choice>> items = List.of();
    private boolean isMarking;

    LogTree(Consumer<Choice> onChosen) {
        super(new TreeItem<>());
        setId("log-files");
        setAccessibleText("Logs");
        setShowRoot(false);
        getStyleClass().addAll("catalog-tree", Styles.DENSE);
        getSelectionModel().selectedItemProperty().subscribe((old, item) -> {
            if (item != null && !isMarking && !item.getValue().files().isEmpty()) {
                onChosen.accept(item.getValue());
            }
        });
    }

    /** Those of several clusters stand under their ids. */
    void list(List<Log> logs) {
        boolean hasClusters =
                logs.stream().map(log -> log.name().cluster()).distinct().count() > 1;
        Map<String, TreeItem<Choice>> clusters = new HashMap<>();
        isMarking = true;
        getSelectionModel().clearSelection();
        getRoot().getChildren().clear();
        items = logs.stream().map(LogTree::itemOf).toList();
        for (int i = 0; i < logs.size(); i++) {
            logs.get(i)
                    .name()
                    .cluster()
                    .filter(id -> hasClusters)
                    .map(id -> clusters.computeIfAbsent(id, this::addHeading))
                    .orElse(getRoot())
                    .getChildren()
                    .add(items.get(i));
        }
        isMarking = false;
    }

    /** Selects a log without opening it. */
    void mark(int position) {
        isMarking = true;
        getSelectionModel().select(items.get(position));
        isMarking = false;
    }

    private TreeItem<Choice> addHeading(String title) {
        TreeItem<Choice> heading = new TreeItem<>(new Choice(title, List.of()));
        heading.setExpanded(true);
        getRoot().getChildren().add(heading);
        return heading;
    }

    private static TreeItem<Choice> itemOf(Log log) {
        TreeItem<Choice> item = new TreeItem<>(new Choice(log.name().title(), log.parts()));
        if (log.parts().size() > 1) {
            log.parts()
                    .forEach(
                            part -> item.getChildren().add(new TreeItem<>(new Choice(part.fileName(), List.of(part)))));
        }
        return item;
    }
}
