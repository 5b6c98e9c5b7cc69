package inquest.cli;

import static inquest.question.Field.Trait.SHOWN;

import inquest.cost.Prices;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Field;
import inquest.question.Listed;
import inquest.question.View;
import inquest.store.Store;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code inquest prices}. */
@Command(name = "prices", description = "Sets a source's BigQuery prices, discounts and daily budget, and lists them.")
final class PricesCommand implements Runnable {
    private static final View VIEW = View.ofList(
            Topic.PRICES,
            "price",
            List.of(
                    Field.of("key", "Key", Field.Type.NAME, SHOWN),
                    Field.of("value", "Value", Field.Type.NAME, SHOWN),
                    Field.of("unit", "Unit", Field.Type.NAME, SHOWN),
                    Field.of("yours", "Set by you", Field.Type.BOOL, SHOWN)),
            "key");

    @Parameters(
            paramLabel = "KEY=VALUE",
            description = "Such as budget=500, discount.slots=20 or on-demand.me-west1=7.5. No value undoes it.")
    private Map<String, String> edits = new LinkedHashMap<>();

    @Mixin
    private final ListOptions list = new ListOptions();

    private final Invocation invocation;

    PricesCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        String source = invocation.source().name();
        Prices prices = Prices.of(invocation.home(), source).with(edits);
        if (!edits.isEmpty()) {
            prices.save(invocation.home(), source);
        }
        List<Row> rows = prices.all().entrySet().stream()
                .map(price -> new Row(Map.of(
                        "key", price.getKey(),
                        "value", price.getValue().toPlainString(),
                        "unit", Prices.unitOf(price.getKey()),
                        "yours", prices.edited().containsKey(price.getKey()))))
                .toList();
        try (Store store = invocation.home().open(source)) {
            list.print(invocation.terminal(), store, Listed.of(VIEW, rows, "key"), "", ZoneOffset.UTC);
        }
    }
}
