package inquest.ui.catalog;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.catalog.CatalogTree;
import inquest.catalog.Entry;
import inquest.catalog.LastTry;
import inquest.catalog.StoredCatalog;
import inquest.source.live.CatalogObject;
import inquest.text.DottedNames;
import inquest.text.Formats;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.Tasks;
import inquest.ui.control.Theme;
import inquest.ui.control.Widgets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The tree of catalogs, schemas and tables. A branch is read from the store when it is opened. */
final class BranchTree extends TreeView<BranchTree.Line> {
    private static final int PAGE = 1_000;

    /**
     * An entry, or a remark on the branch that it is in.
     *
     * @param action what Enter or a click on a remark does
     */
    record Line(String key, Optional<Entry> entry, String remark, Theme.Role role, Runnable action) {}

    private final Session session;
    private final StoredCatalog catalog;
    private final Loads loads;
    private final BooleanSupplier loadsOnOpening;
    private final Tasks.Latest reading;

    /** The open branches, with how many entries each shows. */
    private final Map<String, Integer> open = new HashMap<>(Map.of("", PAGE));

    private final Set<String> justOpened = new HashSet<>();
    private String wanted = "";
    private boolean mustReveal;
    private boolean filling;
    private boolean byKey;

    /** {@code onPick} also hears whether the arrow keys merely passed by. */
    BranchTree(
            Session session,
            StoredCatalog catalog,
            Loads loads,
            BooleanSupplier loadsOnOpening,
            BiConsumer<Entry, Boolean> onPick,
            Runnable onEnter) {
        super(new TreeItem<>());
        this.session = session;
        this.catalog = catalog;
        this.loads = loads;
        this.loadsOnOpening = loadsOnOpening;
        reading = session.tasks().latest();
        setId("catalog-tree");
        setAccessibleText("Catalogs, schemas and tables");
        getStyleClass().addAll("catalog-tree", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setShowRoot(false);
        setFixedCellSize(RowGrid.ROW_HEIGHT);
        setCellFactory(view -> new LineCell());
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> byKey = false);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            byKey = true;
            TreeItem<Line> item = getSelectionModel().getSelectedItem();
            if (event.getCode() == KeyCode.ENTER && item != null) {
                (item.getValue().entry().isPresent() ? onEnter : item.getValue().action()).run();
                event.consume();
            }
        });
        getSelectionModel().selectedItemProperty().subscribe((old, item) -> {
            if (!filling && item != null && item.getValue() != null) {
                item.getValue()
                        .entry()
                        .filter(entry -> !entry.name().equals(wanted))
                        .ifPresent(entry -> {
                            wanted = entry.name();
                            onPick.accept(entry, byKey);
                        });
            }
        });
    }

    /** Opens the way to an entry at the next {@link #reload}, and selects it. */
    void want(Optional<Entry> entry) {
        String name = entry.map(Entry::name).orElse("");
        if (!name.equals(wanted)) {
            wanted = name;
            mustReveal = true;
            entry.map(Entry::parent).ifPresent(parent -> {
                open.putIfAbsent(parent, PAGE);
                if (entry.get().isTable()) {
                    open.putIfAbsent(DottedNames.above(parent), PAGE);
                }
            });
        }
    }

    void reload() {
        Map<String, Integer> asked = Map.copyOf(open);
        String leadingTo = wanted;
        reading.run(
                work -> {
                    CatalogTree tree = catalog.tree(work);
                    Map<String, CatalogTree.Branch> branches = new HashMap<>();
                    return session.read(work, db -> {
                        asked.forEach((name, most) ->
                                branches.put(name, tree.branch(db, name, most, leadingTo, Instant.now())));
                        return branches;
                    });
                },
                this::take);
    }

    private void take(Map<String, CatalogTree.Branch> branches) {
        filling = true;
        boolean isFirst = getRoot().getChildren().isEmpty();
        fill(getRoot(), "", branches);
        List<TreeItem<Line>> catalogs = getRoot().getChildren().filtered(item -> !item.isLeaf());
        if (isFirst && catalogs.size() == 1) {
            catalogs.get(0).setExpanded(true);
            justOpened.clear();
        }
        if (mustReveal || getSelectionModel().isEmpty()) {
            getSelectionModel().clearSelection();
            IntStream.range(0, getExpandedItemCount())
                    .filter(row -> getTreeItem(row)
                            .getValue()
                            .entry()
                            .filter(entry -> entry.name().equals(wanted))
                            .isPresent())
                    .findFirst()
                    .ifPresent(row -> {
                        getSelectionModel().select(row);
                        if (mustReveal) {
                            scrollTo(Math.max(0, row - 10));
                        }
                    });
        }
        mustReveal = false;
        filling = false;
    }

    private void fill(TreeItem<Line> parent, String name, Map<String, CatalogTree.Branch> branches) {
        CatalogTree.Branch branch = branches.get(name);
        if (branch == null) {
            return;
        }
        Map<String, TreeItem<Line>> present = new HashMap<>();
        parent.getChildren().forEach(item -> present.put(item.getValue().key(), item));
        List<TreeItem<Line>> items = new ArrayList<>();
        for (Line line : linesOf(name, Optional.ofNullable(parent.getValue()).flatMap(Line::entry), branch)) {
            TreeItem<Line> item = present.computeIfAbsent(line.key(), key -> item(line));
            item.setValue(line);
            items.add(item);
            if (!item.isLeaf() && open.containsKey(line.key())) {
                fill(item, line.key(), branches);
                item.setExpanded(true);
            }
        }
        if (!items.equals(parent.getChildren())) {
            getSelectionModel().clearSelection();
            parent.getChildren().setAll(items);
        }
    }

    private List<Line> linesOf(String name, Optional<Entry> holder, CatalogTree.Branch branch) {
        List<Line> lines = new ArrayList<>();
        LastTry listed = branch.listed();
        boolean canLoad =
                session.hasWarehouse() && holder.map(Entry::hasFullName).orElse(true);
        boolean isSchema = holder.filter(entry -> entry.kind() == CatalogObject.Kind.SCHEMA)
                .isPresent();
        Runnable load = canLoad ? () -> loads.children(name, isSchema) : () -> {};
        if (justOpened.remove(name) && listed.state() == LastTry.State.NEVER && loadsOnOpening.getAsBoolean()) {
            load.run();
        }
        String remark = switch (listed.state()) {
            case NEVER -> canLoad ? "Never loaded: load" : "";
            case FRESH -> branch.total() == 0 ? "Empty, as far as you may see" : "";
            case STALE -> branch.total() == 0 ? "Was empty, stale: load again" : "Stale: load again";
            case DENIED -> "Denied: try again";
            case FAILED -> "Failed: try again";
        };
        if (!remark.isEmpty()) {
            lines.add(new Line(
                    " state",
                    Optional.empty(),
                    remark,
                    listed.isRefused() ? Theme.Role.WARNING : Theme.Role.MUTED,
                    load));
        }
        branch.entries()
                .forEach(
                        entry -> lines.add(new Line(entry.name(), Optional.of(entry), "", Theme.Role.MUTED, () -> {})));
        long hidden = branch.total() - branch.entries().size();
        if (hidden > 0) {
            lines.add(new Line(
                    " more", Optional.empty(), Formats.count(hidden) + " more: show some", Theme.Role.MUTED, () -> {
                        open.merge(name, PAGE, Integer::sum);
                        reload();
                    }));
        }
        return lines;
    }

    private TreeItem<Line> item(Line line) {
        if (line.entry().map(Entry::isTable).orElse(true)) {
            return new TreeItem<>(line);
        }
        TreeItem<Line> item = new TreeItem<>(line) {
            @Override
            public boolean isLeaf() {
                return false;
            }
        };
        item.expandedProperty().subscribe((was, expanded) -> {
            if (!expanded) {
                open.remove(line.key());
            } else if (open.putIfAbsent(line.key(), PAGE) == null) {
                justOpened.add(line.key());
                reload();
            }
        });
        return item;
    }

    private static final class LineCell extends TreeCell<Line> {
        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setPrefWidth(0);
            if (line == null || empty) {
                setGraphic(null);
            } else if (line.entry().isPresent()) {
                setGraphic(Entries.line(line.entry().get(), line.entry().get().label()));
            } else {
                Hyperlink remark = Widgets.link(line.remark(), line.action());
                remark.setFocusTraversable(false);
                remark.setGraphic(Widgets.icon(
                        line.role() == Theme.Role.WARNING ? Feather.LOCK : Feather.MORE_HORIZONTAL, line.role()));
                setGraphic(remark);
            }
        }
    }
}
