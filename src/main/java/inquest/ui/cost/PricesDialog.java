package inquest.ui.cost;

import atlantafx.base.theme.Styles;
import inquest.cost.Book;
import inquest.cost.Prices;
import inquest.cost.RemoteModelViews;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.text.Formats;
import inquest.ui.control.Dialogs;
import inquest.ui.control.Session;
import inquest.ui.control.Widgets;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Edits a source's budget, and for BigQuery its discounts and prices. An empty field means the list price. */
final class PricesDialog {
    private final Session session;
    private final List<String> tokenKeys;
    private final Map<String, TextField> inputs = new LinkedHashMap<>();
    private final GridPane form = new GridPane(10, 4);
    private final TextField newLocation = new TextField();
    private final TextField newPrice = new TextField();

    static void open(Session session) {
        session.tasks()
                .run(
                        work -> Map.entry(session.book(work), session.read(work, RemoteModelViews::priceKeys)),
                        read -> new PricesDialog(session, read.getValue()).show(read.getKey()));
    }

    private PricesDialog(Session session, List<String> tokenKeys) {
        this.tokenKeys = tokenKeys;
        this.session = session;
    }

    private void show(Book book) {
        Prices prices = book.prices();
        heading("Budget");
        add(prices, Prices.BUDGET, "Budget, in " + book.currency());
        boolean hasBigQuery = book.has(Platform.BIGQUERY);
        if (hasBigQuery) {
            addBigQuery(prices);
        } else {
            form.add(
                    Widgets.paragraph(
                            "Databricks usage is priced from system.billing.list_prices, with no discount.",
                            Styles.TEXT_MUTED),
                    0,
                    form.getRowCount(),
                    3,
                    1);
        }
        form.setPadding(new Insets(2, 16, 2, 2));
        ScrollPane scroller = Widgets.scrolling(form);
        scroller.setPrefSize(
                520, hasBigQuery ? Math.min(520, session.desk().stage().getHeight() - 240) : 100);
        Dialogs.form(
                session.desk(),
                "Prices and budget of " + session.source().name(),
                new VBox(8, scroller),
                Objects.requireNonNull(inputs.get(Prices.BUDGET)),
                "Save",
                () -> save(prices));
    }

    private void addBigQuery(Prices prices) {
        heading("Discounts");
        Stream.of("on-demand", "slots", "storage", "ingestion", "tokens")
                .forEach(kind -> add(prices, Prices.DISCOUNT + kind, words(kind)));
        addPrices(prices, "slots", "Slots, by edition");
        add(prices, Prices.UNKNOWN_EDITION, "Where the edition is not reported");
        addPrices(prices, "on-demand", "On demand, by location");
        newLocation.setPromptText("Another location");
        newLocation.setAccessibleText(newLocation.getPromptText());
        newPrice.setAccessibleText("Its price");
        newPrice.setPrefColumnCount(8);
        form.addRow(
                form.getRowCount(),
                newLocation,
                newPrice,
                Widgets.label(Prices.unitOf("on-demand"), Styles.TEXT_MUTED));
        addPrices(prices, "storage", "Storage");
        addPrices(prices, "ingestion", "Ingestion");
        heading("Tokens, by model");
        Stream.concat(prices.all().keySet().stream().filter(key -> key.startsWith(Prices.TOKENS)), tokenKeys.stream())
                .distinct()
                .map(key -> key.split("\\.", 3))
                .sorted(Comparator.comparing(key -> key[2] + " " + key[1]))
                .forEach(key -> add(prices, String.join(".", key), key[2] + ", " + key[1]));
    }

    private void addPrices(Prices prices, String kind, String title) {
        heading(title);
        prices.all().keySet().stream()
                .filter(key -> key.startsWith(kind + ".") && !key.equals(Prices.UNKNOWN_EDITION))
                // The multi-regions have the shortest names, and most of the users.
                .sorted(Comparator.comparing(key -> key.length() > kind.length() + ".us".length()))
                .forEach(key -> add(prices, key, words(key.substring(kind.length() + 1))));
    }

    private static String words(String key) {
        if (key.matches("[a-z]+-[a-z]+\\d+")) {
            return key;
        }
        return key.length() == 2
                ? key.toUpperCase(Locale.ROOT)
                : Formats.upperFirst(key.replaceFirst("^(logical|physical)-", "$1, ")
                        .replace(".", " in ")
                        .replace('_', ' ')
                        .replace("write-api", "Storage Write API"));
    }

    private void heading(String title) {
        Label label = Widgets.label(title, "section-title");
        GridPane.setMargin(label, new Insets(form.getRowCount() == 0 ? 0 : 8, 0, 0, 0));
        form.add(label, 0, form.getRowCount(), 3, 1);
    }

    private void add(Prices prices, String key, String title) {
        TextField input = new TextField(Optional.ofNullable(prices.edited().get(key))
                .map(BigDecimal::toPlainString)
                .orElse(""));
        input.setId("price-" + key.replace('.', '-'));
        input.setPromptText(Optional.ofNullable(Prices.LIST.all().get(key))
                .map(BigDecimal::toPlainString)
                .orElse("none"));
        input.setPrefColumnCount(8);
        Label name = Widgets.label(title);
        name.setLabelFor(input);
        inputs.put(key, input);
        form.addRow(form.getRowCount(), name, input, Widgets.label(Prices.unitOf(key), Styles.TEXT_MUTED));
    }

    private void save(Prices before) {
        Map<String, String> edits = new HashMap<>();
        inputs.forEach((key, input) -> edits.put(key, input.getText()));
        if (newLocation.getText().isBlank() != newPrice.getText().isBlank()) {
            throw InquestException.input("Another location needs both a name and a price.");
        }
        if (!newLocation.getText().isBlank()) {
            edits.put("on-demand." + newLocation.getText().strip(), newPrice.getText());
        }
        Prices prices = before.with(edits);
        String source = session.source().name();
        session.tasks()
                .run(
                        work -> {
                            prices.save(session.desk().home(), source);
                            return true;
                        },
                        saved -> session.markChanged());
    }
}
