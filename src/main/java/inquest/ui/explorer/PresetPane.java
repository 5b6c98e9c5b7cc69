package inquest.ui.explorer;

import inquest.model.InquestException;
import inquest.ui.control.Action;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The ready questions of an explorer, and the filters that the user has saved. */
final class PresetPane extends VBox {
    private final Session session;
    private final ExplorerModel model;
    private final List<Preset> builtIn;
    private final String prefix;

    PresetPane(Session session, ExplorerModel model, List<Preset> builtIn) {
        super(1);
        this.session = session;
        this.model = model;
        this.builtIn = builtIn;
        prefix = "saved." + model.view().name() + ".";
        rebuild();
    }

    List<Action> actions() {
        Stream<Action> presets = Stream.concat(builtIn.stream(), saved().stream())
                .map(preset -> Action.of(preset.title(), () -> open(preset)));
        return Stream.concat(Stream.of(Action.of("Save this filter…", "Shortcut+S", this::save)), presets)
                .toList();
    }

    private void rebuild() {
        getChildren()
                .setAll(Widgets.label(builtIn.isEmpty() ? "Your filters of this view" : "Questions", "section-title"));
        builtIn.forEach(preset -> getChildren().add(Widgets.link(preset.title(), () -> open(preset))));
        for (Preset preset : saved()) {
            Button remove =
                    Widgets.tinyButton("Remove the saved filter " + preset.title(), Feather.X, () -> remove(preset));
            getChildren().add(new HBox(Widgets.link(preset.title(), () -> open(preset)), Widgets.spacer(), remove));
        }
        Hyperlink save = Widgets.link("Save this filter…", this::save);
        save.getStyleClass().add("quiet");
        getChildren().add(save);
    }

    private void open(Preset preset) {
        session.open(preset.place(model.home()));
    }

    /** Each is kept as three lines: grouping, sort and filter. */
    private List<Preset> saved() {
        List<Preset> presets = new ArrayList<>();
        session.desk().settings().under(prefix).forEach((title, value) -> {
            String[] lines = value.split("\n", 3);
            if (lines.length == 3) {
                presets.add(new Preset(title, lines[2], lines[0], lines[1]));
            }
        });
        return presets;
    }

    private void save() {
        Place place = model.place();
        Dialogs.ask(
                session.desk(),
                "Save this filter",
                List.of(Map.entry("Name", ""), Map.entry("Filter", place.get(Place.FILTER))),
                "Save",
                answers -> {
                    String title = answers.get(0);
                    if (title.isEmpty()
                            || session.desk().settings().get(prefix + title).isPresent()) {
                        throw InquestException.input(
                                title.isEmpty() ? "Give it a name." : "A saved filter has this name already.");
                    }
                    session.desk()
                            .settings()
                            .put(
                                    prefix + title,
                                    String.join("\n", place.get(Place.GROUP), place.get(Place.SORT), answers.get(1)));
                    rebuild();
                });
    }

    private void remove(Preset preset) {
        Dialogs.confirm(
                session.desk(),
                "Remove a saved filter",
                "Remove \"" + preset.title() + "\" (" + preset.filter() + ")?",
                "Remove",
                yes -> {
                    if (yes) {
                        session.desk().settings().remove(prefix + preset.title());
                        rebuild();
                    }
                });
    }
}
