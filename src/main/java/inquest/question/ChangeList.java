package inquest.question;

import static inquest.question.Field.Trait.SHOWN;

import inquest.model.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What changed, as rows to print or export. */
public final class ChangeList {
    private ChangeList() {}

    public static Selection of(Changes changes) {
        // What is usual is a mean, so even a count has a fraction.
        Field.Type amount = changes.metric().type() == Field.Type.MONEY ? Field.Type.MONEY : Field.Type.AMOUNT;
        List<Field> fields = List.of(
                Field.of("dimension", "Dimension", Field.Type.NAME, SHOWN),
                Field.of("value", "Value", Field.Type.TEXT, SHOWN),
                Field.of("before", "Usual", amount, SHOWN),
                Field.of("after", "This window", amount, SHOWN),
                Field.of("share", "Share of the change", Field.Type.RATIO, SHOWN),
                Field.of("new", "New", Field.Type.BOOL, SHOWN),
                Field.of(Field.CURRENCY, "Currency", Field.Type.NAME),
                Field.of("filter", "Filter", Field.Type.TEXT),
                Field.of("example", "SQL", Field.Type.TEXT));
        List<Row> rows = new ArrayList<>();
        for (Shift shift : changes.ranked()) {
            Map<String, Object> values = new HashMap<>(Map.of(
                    "dimension", shift.dimension(),
                    "value", shift.value(),
                    "before", shift.before().toPlainString(),
                    "after", shift.after().toPlainString(),
                    "share", shift.shareOf(changes.total()),
                    "new", shift.isNew(),
                    "filter", shift.filter()));
            changes.exampleOf(shift).ifPresent(sql -> values.put("example", sql));
            if (amount == Field.Type.MONEY) {
                values.put(Field.CURRENCY, changes.currency());
            }
            rows.add(new Row(values));
        }
        return Selection.of(fields, rows);
    }
}
