package inquest.ui.catalog;

import inquest.catalog.Story;
import inquest.model.Row;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.ui.control.Place;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A table's timeline, narrowed by kind. */
final class StoryPane {
    private static final int MOST_LINES = 2_000;

    private final Session session;
    private final Tasks.Latest loading;
    private final GridPart part;
    private final Map<Story.Kind, ToggleButton> kinds = new EnumMap<>(Story.Kind.class);
    private final CheckBox fold = new CheckBox("Fold by day");
    private final Label detail = Widgets.paragraph("");
    private @Nullable Usage usage;

    StoryPane(Session session) {
        this.session = session;
        loading = session.tasks().latest();
        RowGrid grid = new RowGrid(session, "story").opening("time", this::open).marking("kind", StoryPane::icon);
        // Sorting the newest lines alone would pass for sorting all of them.
        grid.getColumns().subscribe(() -> grid.getColumns().forEach(column -> column.setSortable(false)));
        part = new GridPart(grid);
        for (Story.Kind kind : Story.Kind.values()) {
            ToggleButton button = new ToggleButton(kind.title());
            button.setId("kind-" + kind.id());
            button.setOnAction(event -> load());
            kinds.put(kind, button);
        }
        fold.setSelected(true);
        fold.setTooltip(new Tooltip("One line for a day's reads, and one for its failures with the same error"));
        fold.setOnAction(event -> load());
        FlowPane tools = Widgets.flow(List.copyOf(kinds.values()));
        tools.getChildren().add(fold);
        tools.getStyleClass().add("catalog-tools");
        VBox selected = new VBox(detail);
        selected.getStyleClass().add("catalog-notes");
        grid.getSelectionModel().selectedItemProperty().subscribe(line -> {
            Widgets.showIf(selected, line != null);
            detail.setText(line == null ? "" : describe(line));
        });
        part.getChildren().add(0, tools);
        part.getChildren().add(2, selected);
    }

    GridPart part() {
        return part;
    }

    /** Forgets the last table, and shows {@code notice} until the next one's story comes. */
    void clear(Node notice) {
        usage = null;
        loading.cancel();
        kinds.forEach((kind, button) -> {
            button.setSelected(false);
            button.setText(kind.title());
            button.setDisable(true);
        });
        Widgets.showIf(Objects.requireNonNull(kinds.get(Story.Kind.UNLISTED)), false);
        part.clear(notice);
    }

    void show(Usage shown) {
        usage = shown;
        kinds.forEach((kind, button) -> {
            long count = shown.counts().getOrDefault(kind, 0L);
            button.setText(kind.title() + (count == 0 ? "" : " " + Formats.count(count)));
            button.setDisable(count == 0 && !button.isSelected());
            Widgets.showIf(button, kind != Story.Kind.UNLISTED || !button.isDisable());
        });
        load();
    }

    private void load() {
        Usage shown = usage;
        if (shown == null) {
            return;
        }
        Story story = shown.dossier().story();
        Set<Story.Kind> chosen = kinds.entrySet().stream()
                .filter(kind -> kind.getValue().isSelected())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Sql lines = fold.isSelected() ? story.foldedLines(chosen, session.zone()) : story.lines(chosen);
        loading.run(work -> session.read(work, db -> db.rows(Sql.compose("{} LIMIT {}", lines, MOST_LINES))), rows -> {
            List<String> notes = new ArrayList<>(shown.gaps().story());
            if (rows.size() == MOST_LINES) {
                notes.add(
                        0,
                        "These are the newest " + Formats.count(MOST_LINES, "line")
                                + ". Choose a kind, or export all.");
            }
            part.show(
                    story.entries(chosen),
                    rows,
                    shown.dossier().hasReads() ? shown.noneSeen() : "Nothing but reads was seen.",
                    notes);
        });
    }

    private void open(Row line) {
        String table = Objects.requireNonNull(usage).dossier().table().name();
        if (line.isTrue("in_history")) {
            session.openStatement(line.text("statement_id").orElseThrow(), line.time("time"));
        } else if (line.get("event_id") != null) {
            session.openEvent(line.text("event_id").orElseThrow(), line.time("event_time"));
        } else if (line.text("feeds").filter("catalog"::equals).isPresent()) {
            boolean isGrant =
                    line.text("kind").filter(Story.Kind.GRANT.id()::equals).isPresent();
            session.open(Place.catalog(table).with(Place.PANEL, isGrant ? TablePage.GRANTS : TablePage.COLUMNS));
        } else {
            session.open(Place.lineage(table));
            session.desk().say("Only lineage has this entry: no statement or audit event of it is stored.");
        }
    }

    private static String describe(Row line) {
        return Preview.shorten(line.text("detail").orElse(""), 500) + "\nReported by "
                + line.text("feeds").orElse("")
                + line.text("sender").map(sender -> " · sent by " + sender).orElse("")
                + line.text("status").map(status -> " · " + status).orElse("")
                + " · Enter opens it";
    }

    private static Optional<Node> icon(Row line) {
        return line.text("kind").map(Story.Kind::of).map(kind -> switch (kind) {
            case WRITE -> Widgets.icon(Feather.EDIT_3, Theme.Role.SUCCESS);
            case FAILURE -> Widgets.icon(Feather.X_CIRCLE, Theme.Role.DANGER);
            case SCHEMA -> Widgets.icon(Feather.COLUMNS, Theme.Role.ACCENT);
            case GRANT -> Widgets.icon(Feather.KEY, Theme.Role.WARNING);
            case DROP -> Widgets.icon(Feather.TRASH_2, Theme.Role.DANGER);
            case UNLISTED -> Widgets.icon(Feather.EYE_OFF, Theme.Role.WARNING);
            case READ -> Widgets.icon(Feather.EYE, Theme.Role.MUTED);
            case UPKEEP -> Widgets.icon(Feather.TOOL, Theme.Role.MUTED);
        });
    }
}
