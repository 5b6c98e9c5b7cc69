package inquest.ui.source;

import inquest.ingest.ImportOutcome;
import inquest.text.Formats;
import inquest.ui.control.Desk;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Tells what became of each imported file. */
final class ImportReport {
    private static final int MOST_FILES = 300;

    private ImportReport() {}

    /** {@code importAt} imports files again, at a BigQuery location. */
    static void show(Desk desk, List<ImportOutcome> outcomes, BiConsumer<List<Path>, String> importAt) {
        if (outcomes.isEmpty()) {
            desk.warn("There are no files there to import.");
        } else if (outcomes.size() == 1
                && outcomes.get(0) instanceof ImportOutcome.Imported imported
                && imported.notes().isEmpty()) {
            desk.say(imported.summary());
        } else {
            VBox list = new VBox(8);
            list.setId("import-report");
            list.setPadding(new Insets(10));
            List<Path> unplaced = outcomes.stream()
                    .filter(outcome -> outcome instanceof ImportOutcome.Imported imported && imported.lacksLocation())
                    .map(ImportOutcome::file)
                    .toList();
            if (!unplaced.isEmpty()) {
                list.getChildren().add(Widgets.button("Choose the location…", Feather.MAP_PIN, () -> {
                    list.getScene().getWindow().hide();
                    askLocation(desk, unplaced, importAt);
                }));
            }
            outcomes.stream()
                    .sorted(Comparator.comparing(outcome -> !(outcome instanceof ImportOutcome.Failed)))
                    .limit(MOST_FILES)
                    .forEach(outcome -> list.getChildren().add(line(outcome)));
            long imported = outcomes.stream()
                    .filter(ImportOutcome.Imported.class::isInstance)
                    .count();
            Dialogs.show(
                    desk,
                    "Imported " + imported + " of " + Formats.count(outcomes.size(), "file"),
                    Widgets.scrolling(list),
                    820,
                    Math.min(520, (unplaced.isEmpty() ? 70 : 130) + 52 * outcomes.size()));
        }
    }

    private static void askLocation(Desk desk, List<Path> files, BiConsumer<List<Path>, String> importAt) {
        Dialogs.ask(
                desk,
                "Where is this from?",
                List.of(Map.entry(
                        "The BigQuery location of " + Formats.count(files.size(), "file")
                                + ", such as EU or europe-west2",
                        "US")),
                "Price them there",
                typed -> importAt.accept(files, typed.get(0).strip()));
    }

    private static Label line(ImportOutcome outcome) {
        Label line = Widgets.paragraph(outcome.summary());
        line.setGraphic(
                outcome instanceof ImportOutcome.Imported
                        ? Widgets.icon(Feather.CHECK, Theme.Role.SUCCESS)
                        : outcome instanceof ImportOutcome.Failed
                                ? Widgets.icon(Feather.X_CIRCLE, Theme.Role.DANGER)
                                : Widgets.icon(Feather.MINUS, Theme.Role.MUTED));
        return line;
    }
}
