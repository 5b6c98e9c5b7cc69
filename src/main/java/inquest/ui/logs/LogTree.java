package inquest.ui.logs;

import atlantafx.base.theme.Styles;
import inquest.source.logs.Log;
import inquest.source.logs.LogFile;
import inquest.text.Formats;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;

/** The logs of a folder. One that was rotated opens whole, and unfolds into its files. */
final class LogTree extends TreeView<LogTree.Choice> {
    /** Some files to read as one log. */
    record Choice(String title, List<LogFile> files) {
        @Override
        public String toString() {
            return title + "  (" + (files.size() > 1 ? files.size() + " files, " : "")
                    + Formats.bytes(files.stream().mapToLong(LogFile::size).sum()) + ")";
        }
    }

    private boolean isMarking;

    LogTree(Consumer<Choice> onChosen) {
        super(new TreeItem<>());
        setId("log-files");
        setAccessibleText("Logs");
        setShowRoot(false);
        getStyleClass().addAll("catalog-tree", Styles.DENSE);
        getSelectionModel().selectedItemProperty().subscribe((old, item) -> {
            if (item != null && !isMarking) {
                onChosen.accept(item.getValue());
            }
        });
    }

    void list(List<Log> logs) {
        boolean hasClusters =
                logs.stream().map(log -> log.name().cluster()).distinct().count() > 1;
        isMarking = true;
        getSelectionModel().clearSelection();
        getRoot()
                .getChildren()
                .setAll(logs.stream().map(log -> itemOf(log, hasClusters)).toList());
        isMarking = false;
    }

    /** Selects a log without opening it. */
    void mark(int position) {
        isMarking = true;
        getSelectionModel().select(getRoot().getChildren().get(position));
        isMarking = false;
    }

    private static TreeItem<Choice> itemOf(Log log, boolean hasClusters) {
        String cluster = log.name()
                .cluster()
                .filter(id -> hasClusters)
                .map(id -> id + ": ")
                .orElse("");
        TreeItem<Choice> item = new TreeItem<>(new Choice(cluster + log.name().title(), log.parts()));
        if (log.parts().size() > 1) {
            log.parts()
                    .forEach(
                            part -> item.getChildren().add(new TreeItem<>(new Choice(part.fileName(), List.of(part)))));
        }
        return item;
    }
}
