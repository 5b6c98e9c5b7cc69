package inquest.ui.explorer;

import inquest.model.TimeWindow;
import inquest.question.Field;
import inquest.question.Tags;
import inquest.question.View;
import inquest.ui.control.Action;
import inquest.ui.control.Place;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What to group by: the view's dimensions, time, and the commonest keys of the window's tags. */
final class GroupMenu extends MenuButton {
    private final Session session;
    private final ExplorerModel model;
    private final List<Action> actions = new ArrayList<>();

    GroupMenu(Session session, ExplorerModel model) {
        super("", new FontIcon(Feather.LAYERS));
        this.session = session;
        this.model = model;
        View view = model.view();
        actions.add(Action.of("Do not group", () -> groupBy("")));
        Stream.concat(
                        view.with(Field.Trait.DIMENSION).stream().map(Field::name),
                        view.hasTime() ? Stream.of("minute", "hour", "day") : Stream.empty())
                .map(this::grouping)
                .forEach(actions::add);
        actions.forEach(action -> getItems().add(action.menuItem()));
        setMinWidth(USE_PREF_SIZE);
        setId("grouping");
        Widgets.showIf(this, actions.size() > 1);
        if (view.has("tags")) {
            setOnShowing(event -> listTags());
        }
    }

    List<Action> actions() {
        return isVisible() ? actions : List.of();
    }

    void show(Place place) {
        setText(place.get(Place.GROUP).isEmpty() ? "Group" : "By " + labelOf(place.get(Place.GROUP)));
    }

    private void listTags() {
        TimeWindow window = session.window();
        session.tasks().run(work -> session.read(work, db -> Tags.keys(db, model.view(), window)), keys -> {
            getItems().remove(actions.size(), getItems().size());
            keys.forEach(key -> getItems().add(grouping(View.TAG + key).menuItem()));
        });
    }

    private Action grouping(String dimension) {
        return Action.of("Group by " + labelOf(dimension), () -> groupBy(dimension));
    }

    private void groupBy(String dimension) {
        session.open(
                model.place().with(Place.GROUP, dimension).with(Place.SORT, "").with(Place.COLUMNS, ""));
    }

    private String labelOf(String dimensions) {
        return Pattern.compile(",")
                .splitAsStream(dimensions)
                .map(name -> model.view().has(name) || name.startsWith(View.TAG)
                        ? model.view().field(name).inSentence()
                        : name)
                .collect(Collectors.joining(" and "));
    }
}
