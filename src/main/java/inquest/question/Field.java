package inquest.question;

import inquest.model.Row;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of a view or of an answer.
 *
 * @param name what filters, {@code --by} and exports call it
 * @param sql its value, over the view's rows; that of a measure is an aggregate
 * @param choices its only possible values, or empty if there is no such list
 * @param matcher how {@code name:value} is tested, where comparing with {@code sql} will not do
 */
public record Field(
        String name,
        String label,
        Type type,
        String sql,
        Set<Trait> traits,
        List<String> choices,
        @Nullable Function<String, Sql> matcher,
        Grouping grouping) {

    /** The column that tells the currency of a row's money. Without it, money is in dollars. One with a prefix, such as {@code billed_currency}, is for the columns of that prefix. */
    public static final String CURRENCY = "currency";

    /** How values are compared and shown. */
    public enum Type {
        /** An id, a user or a category. It holds no secrets. */
        NAME,
        /** Free text, which is masked on its way out. */
        TEXT,
        STATUS,
        TIME,
        COUNT,
        DURATION,
        BYTES,
        /** A DECIMAL, rounded only for display. */
        MONEY,
        /** A number with a fraction. */
        AMOUNT,
        /** A number where 1 is 100%. */
        RATIO,
        BOOL;

        public boolean isNumber() {
            return this == COUNT || this == DURATION || this == BYTES || hasFraction();
        }

        public boolean hasFraction() {
            return this == MONEY || this == AMOUNT || this == RATIO;
        }

        public boolean isText() {
            return this == NAME || this == TEXT || this == STATUS;
        }
    }

    /** What a field is used for, beyond filtering and export. */
    public enum Trait {
        /** A column of the grid until the user hides it. */
        SHOWN,
        /** Too long for a grid, so only in the detail pane and in exports. */
        BULKY,
        FACET,
        SUMMED,
        /** Offered for grouping, and searched for what explains a change. Fields declared earlier win ties. */
        DIMENSION,
        /** A dimension whose values each occur once, such as a run. Being always new, they explain no change. */
        ONE_OFF,
        /** A measure that takes far longer than a sum, so that a grid shows its rows first without it. */
        SLOW,
        /** Part of every grouping, since amounts in different units must never be added. */
        UNIT,
        /** It has no single value: filters only. */
        FILTER_ONLY
    }

    /**
     * How a field behaves among many rows.
     *
     * @param key something cheaper than the value that groups and sorts as it does, or empty
     * @param total the aggregate of a summed field, or empty for its plain sum
     * @param within fields that are grouped by along with it, since its value alone does not identify a thing
     */
    public record Grouping(String key, String total, List<String> within) {}

    /** A field that is the column of the same name. */
    public static Field of(String name, String label, Type type, Trait... traits) {
        return new Field(
                name, label, type, Sql.name(name), Set.of(traits), List.of(), null, new Grouping("", "", List.of()));
    }

    /** Money from a column of ticks, which is summed exactly; see {@code sql/money.sql}. */
    public static Field ofTicks(String name, String label, String ticks, Trait... traits) {
        return of(name, label, Type.MONEY, traits)
                .computedAs("money(" + ticks + ")")
                .with(new Grouping(ticks, "money(sum(" + ticks + "))", List.of()));
    }

    public Field computedAs(String expression) {
        return new Field(name, label, type, expression, traits, choices, matcher, grouping);
    }

    public Field oneOf(String... values) {
        return new Field(name, label, type, sql, traits, List.of(values), matcher, grouping);
    }

    public Field matchedBy(Function<String, Sql> condition) {
        return new Field(name, label, type, sql, traits, choices, condition, grouping);
    }

    /** The value must be an expression over {@code key} alone. */
    public Field keyedBy(String key) {
        return with(new Grouping(key, grouping.total(), grouping.within()));
    }

    public Field totalledAs(String aggregate) {
        return with(new Grouping(grouping.key(), aggregate, grouping.within()));
    }

    public Field within(String... fields) {
        return with(new Grouping(grouping.key(), grouping.total(), List.of(fields)));
    }

    private Field with(Grouping other) {
        return new Field(name, label, type, sql, traits, choices, matcher, other);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** The label within a sentence, where "SKU" keeps its capitals. */
    public String inSentence() {
        return label.matches("[A-Z][a-z].*") && !label.matches("(Databricks|BigQuery).*")
                ? Formats.lowerFirst(label)
                : label;
    }

    /** The term that keeps just the rows of one group. Values that differ only in case are different groups. */
    public String term(@Nullable Object value) {
        boolean hasCase = value != null
                && type.isText()
                && choices.isEmpty()
                && !name.matches("fingerprint|day|hour|minute")
                && value.toString().chars().anyMatch(Character::isLetter);
        return hasCase ? name + Filter.EXACTLY + Filter.quote(String.valueOf(value)) : Filter.term(name, value);
    }

    /** What to group and sort by. */
    public String key() {
        return grouping.key().isEmpty() ? sql : grouping.key();
    }

    /** The aggregate of a summed field. */
    public String total() {
        return grouping.total().isEmpty()
                ? "sum(" + sql + ")" + (type.hasFraction() ? "" : "::BIGINT")
                : grouping.total();
    }

    /** A summed field as a measure or a metric. */
    public Field summed() {
        return of(name, label, type).computedAs(total());
    }

    /** This field's value in a row, on one line, for people. Unknown is empty. */
    public String formatIn(Row row, ZoneId zone) {

        String own = name.substring(0, name.indexOf('_') + 1) + CURRENCY;
        return format(row.get(name), row.text(own).or(() -> row.text(CURRENCY)).orElse(Formats.DOLLARS), zone);
    }

    public String format(@Nullable Object value, ZoneId zone) {
        return format(value, Formats.DOLLARS, zone);
    }

    public String format(@Nullable Object value, String currency, ZoneId zone) {
        if (value instanceof Number number) {
            return switch (type) {
                case DURATION -> Formats.duration(number.longValue());
                case BYTES -> Formats.bytes(number.longValue());
                case MONEY -> Formats.money(new BigDecimal(number.toString()), currency);
                case AMOUNT -> Formats.amount(number.doubleValue());
                case RATIO -> Formats.percent(number.doubleValue());
                default ->
                    number instanceof Long ? Formats.count(number.longValue()) : Formats.brief(number.doubleValue());
            };
        }
        if (value instanceof Instant time) {
            return Formats.time(time, zone);
        }
        if (value instanceof Boolean yes) {
            return yes ? "yes" : "no";
        }
        return value == null ? "" : Preview.shorten(value.toString(), 300);
    }
}
