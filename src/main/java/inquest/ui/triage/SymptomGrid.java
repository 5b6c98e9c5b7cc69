package inquest.ui.triage;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Selection;
import inquest.question.export.PlainText;
import inquest.triage.Symptom;
import inquest.ui.control.Session;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;

/** The rows of the triage table that a search leaves. */
final class SymptomGrid extends TableView<Symptom> {
    private static final List<Map.Entry<Field, Function<Symptom, String>>> EXPORTED = List.of(
            exported("symptom", Symptom::title),
            exported("platforms", SymptomGrid::platformsOf),
            exported("open_first", Symptom::open),
            exported("why", Symptom::why),
            exported("skip", Symptom::skip),
            exported("first_moves", symptom -> String.join("\n", symptom.moves())));

    SymptomGrid(Session session) {
        getStyleClass().addAll("triage-grid", Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Symptoms");
        setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        setPlaceholder(new Label("Loading…"));
        getColumns().add(column("Symptom", Symptom::title));
        getColumns().add(column("Open first", Symptom::open));
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            Symptom selected = getSelectionModel().getSelectedItem();
            if (event.isShortcutDown() && event.getCode() == KeyCode.C && selected != null) {
                session.desk().copy(PlainText.forClipboard(fields(), List.of(rowOf(selected)), session.zone()));
            }
        });
    }

    static String platformsOf(Symptom symptom) {
        return symptom.platforms().stream().sorted().map(Platform::title).collect(Collectors.joining(" and "));
    }

    Selection selection() {
        return Selection.of(
                fields(), getItems().stream().map(SymptomGrid::rowOf).toList());
    }

    private static TableColumn<Symptom, String> column(String title, Function<Symptom, String> text) {
        TableColumn<Symptom, String> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(cell -> new SimpleStringProperty(text.apply(cell.getValue())));
        column.setCellFactory(owner -> {
            TableCell<Symptom, String> cell = new TableCell<>();
            Text wrapped = new Text();
            wrapped.textProperty().bind(cell.itemProperty());
            wrapped.wrappingWidthProperty().bind(column.widthProperty().subtract(20));
            wrapped.getStyleClass().add(Styles.TEXT);
            cell.setGraphic(wrapped);
            return cell;
        });
        return column;
    }

    private static List<Field> fields() {
        return EXPORTED.stream().map(Map.Entry::getKey).toList();
    }

    private static Row rowOf(Symptom symptom) {
        return new Row(EXPORTED.stream()
                .collect(Collectors.toMap(
                        column -> column.getKey().name(),
                        column -> column.getValue().apply(symptom))));
    }

    private static Map.Entry<Field, Function<Symptom, String>> exported(String name, Function<Symptom, String> value) {
        return Map.entry(Field.of(name, name, Field.Type.TEXT), value);
    }
}
