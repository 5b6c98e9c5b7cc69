package inquest.ui.catalog;

import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Type.BYTES;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.model.Row;
import inquest.question.Field;
import inquest.source.live.CatalogColumn;
import inquest.source.live.Checked;
import inquest.source.live.Details;
import inquest.source.live.TableCheck;
import inquest.text.Formats;
import inquest.ui.control.ErrorBox;
import inquest.ui.control.RowGrid;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The answer of Check now. A part that was not read says why. */
final class CheckReport extends VBox {
    private static final int GRID_ROWS = 8;
    private static final List<Field> COLUMNS = List.of(
            Field.of("name", "Column", NAME, SHOWN),
            Field.of("type", "Type", NAME, SHOWN),
            Field.of("note", "Note", TEXT, SHOWN));
    private static final List<Field> PARTITIONS = List.of(
            Field.of("name", "Partition", NAME, SHOWN),
            Field.of("rows", "Rows", COUNT, SHOWN),
            Field.of("bytes", "Size", BYTES, SHOWN),
            Field.of("changed", "Changed", TIME, SHOWN));
    private static final List<Field> HISTORY = List.of(
            Field.of("version", "Version", COUNT, SHOWN),
            Field.of("time", "Time", TIME, SHOWN),
            Field.of("user", "Who", NAME, SHOWN),
            Field.of("operation", "Operation", NAME, SHOWN),
            Field.of("written", "Written", COUNT, SHOWN),
            Field.of("deleted", "Deleted", COUNT, SHOWN),
            Field.of("origin", "From", NAME, SHOWN),
            Field.of("parameters", "Parameters", TEXT, SHOWN));

    private final Session session;
    private final Set<String> problems = new HashSet<>();

    CheckReport(Session session, TableCheck check) {
        this.session = session;
        getStyleClass().add("detail");
        add("Row count", check.rowCount(), count -> Widgets.label(Formats.count(count, "row"), Styles.TITLE_4));
        add(
                "Row filters",
                check.rowFilters(),
                filters -> Widgets.paragraph(filters.isEmpty() ? "None found." : String.join("\n", filters)));
        add(
                "Delta history",
                check.history(),
                commits -> grid(
                        "history",
                        HISTORY,
                        commits.stream().map(CheckReport::commit).toList()));
        add(
                "Newest partitions",
                check.partitions(),
                partitions -> grid(
                        "partitions",
                        PARTITIONS,
                        partitions.stream()
                                .map(part -> row(PARTITIONS, part.name(), part.rows(), part.bytes(), part.changed()))
                                .toList()));
        add("Sample, never stored", check.sample(), this::sample);
        add(
                "Schema",
                check.columns(),
                columns -> grid(
                        "schema",
                        COLUMNS,
                        columns.stream().map(CheckReport::column).toList()));
    }

    private <T> void add(String title, Checked<T> part, Function<T, Node> view) {
        VBox section = Widgets.section(title);
        part.value().map(view).ifPresent(section.getChildren()::add);
        boolean isProblem = part.state() == Checked.State.DENIED || part.state() == Checked.State.FAILED;
        if (isProblem) {
            String word = part.state() == Checked.State.DENIED ? "Denied. " : "Failed. ";
            section.getChildren()
                    .add(
                            problems.add(part.note())
                                    ? new ErrorBox(session.desk(), word + part.note())
                                    : Widgets.paragraph(word + "The cause is as above.", Styles.TEXT_MUTED));
        } else if (!part.note().isEmpty()) {
            section.getChildren().add(Widgets.paragraph(part.note(), Styles.TEXT_MUTED));
        }
        getChildren().add(section);
    }

    private Node sample(TableCheck.Sample sample) {
        List<Field> fields = IntStream.range(0, sample.columns().size())
                .mapToObj(i -> Field.of("column_" + (i + 1), sample.columns().get(i), NAME, SHOWN))
                .toList();
        return grid(
                "sample",
                fields,
                sample.rows().stream()
                        .map(cells -> row(
                                fields,
                                cells.stream()
                                        .map(cell ->
                                                cell.map(CheckReport::visible).orElse("NULL"))
                                        .toArray()))
                        .toList());
    }

    /** Quotes what would pass for something else, which is often why a condition matches nothing. */
    private static String visible(String value) {
        return value.isEmpty() || value.equals("NULL") || !value.equals(value.strip()) ? '"' + value + '"' : value;
    }

    private Node grid(String id, List<Field> fields, List<Row> rows) {
        if (rows.isEmpty()) {
            return Widgets.label("None.");
        }
        RowGrid grid = new RowGrid(session, "check-" + id);
        grid.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);
        grid.show(fields, rows, "");
        grid.setPrefHeight(46 + RowGrid.ROW_HEIGHT * Math.min(GRID_ROWS, rows.size()));
        grid.setMinHeight(USE_PREF_SIZE);
        return grid;
    }

    private static Row commit(TableCheck.Commit commit) {
        return row(
                HISTORY,
                commit.version(),
                commit.time(),
                commit.user(),
                commit.operation(),
                commit.writtenRows(),
                commit.deletedRows(),
                commit.origin(),
                commit.parameters());
    }

    private static Row column(CatalogColumn column) {
        String note = Stream.of(
                        Optional.of("partition").filter(word -> column.isPartition()),
                        column.details().get(Details.Detail.MASK).map(mask -> "mask " + mask),
                        column.details().get(Details.Detail.COMMENT))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" · "));
        return row(COLUMNS, column.name(), column.type(), note);
    }

    /** A value may be an Optional. */
    private static Row row(List<Field> fields, Object... values) {
        Map<String, Object> cells = new HashMap<>();
        for (int i = 0; i < values.length; i++) {
            String name = fields.get(i).name();
            (values[i] instanceof Optional<?> maybe ? maybe : Optional.of(values[i]))
                    .ifPresent(value -> cells.put(name, value));
        }
        return new Row(cells);
    }
}
