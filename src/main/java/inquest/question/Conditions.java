package inquest.question;

import inquest.model.InquestException;
import inquest.model.TimeWindow;
import inquest.store.Sql;
import inquest.text.Times;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the terms of a filter into bound SQL for a view. */
public final class Conditions {
    private static final Pattern QUANTITY = Pattern.compile("\\$?(-?\\d{1,18}(?:\\.\\d{1,9})?)([a-z]*)");
    private static final Map<Field.Type, Map<String, Long>> UNITS = Map.of(
            Field.Type.DURATION, Map.of("", 1L, "ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L),
            Field.Type.COUNT, Map.of("", 1L, "k", 1_000L, "m", 1_000_000L),
            Field.Type.MONEY, Map.of("", 1L, "k", 1_000L),
            Field.Type.AMOUNT, Map.of("", 1L, "k", 1_000L),
            Field.Type.RATIO, Map.of("", 1L),
            Field.Type.BYTES,
                    Map.of(
                            "",
                            1L,
                            "b",
                            1L,
                            "kib",
                            1L << 10,
                            "mib",
                            1L << 20,
                            "gib",
                            1L << 30,
                            "tib",
                            1L << 40,
                            "kb",
                            1_000L,
                            "mb",
                            1_000_000L,
                            "gb",
                            1_000_000_000L,
                            "tb",
                            1_000_000_000_000L));

    private Conditions() {}

    /** Throws a {@link Filter.Mistake} for the first term that the view cannot answer. */
    public static Sql of(Question question, List<Filter.Term> terms) {
        List<Sql> all = new ArrayList<>(List.of(Sql.TRUE));
        for (Filter.Term term : terms) {
            try {
                Sql condition = of(question, term);
                // A row with no user is not a row of that user, so negation keeps it.
                all.add(Sql.compose(term.negated() ? "({}) IS NOT TRUE" : "({})", condition));
            } catch (InquestException e) {
                throw new Filter.Mistake(e.getMessage(), term.start(), term.end());
            }
        }
        return Sql.join(" AND ", all);
    }

    /** The condition that {@code expression} holds {@code word}, in any case. Faster than ILIKE. */
    public static Sql contains(String expression, String word) {
        return Sql.of("regexp_matches(" + expression + ", ?, 'il')", word);
    }

    /** The condition that all of {@code expression} fits a pattern that a field's matcher was given. */
    public static Sql fits(String expression, String pattern) {
        return Sql.of("regexp_full_match(" + expression + ", ?, 'is')", pattern);
    }

    private static Sql of(Question question, Filter.Term term) {
        if (term.isSearch()) {
            return question.view().search().holds().apply(term.values().get(0).text());
        }
        Field field = question.view().field(term.field(), question.zone(), TimeWindow.ALL);
        boolean equality = term.operator().startsWith(":");
        if (term.operator().equals(Filter.EXACTLY) && field.type().isText() && field.matcher() == null) {
            return Sql.join(
                    " OR ",
                    term.values().stream()
                            .map(value -> Sql.of(field.sql() + " = ?", value.text()))
                            .toList());
        }
        if (!equality && !field.type().isNumber() && field.type() != Field.Type.TIME) {
            throw InquestException.input(
                    field.name() + " is not a number or a time, so write " + field.name() + ":value.");
        }
        if (!equality && term.values().size() > 1) {
            throw InquestException.input(term.operator() + " takes one value, written without commas.");
        }
        return Sql.join(
                " OR ",
                term.values().stream()
                        .map(value -> compare(field, equality ? "=" : term.operator(), value, question.zone()))
                        .toList());
    }

    private static Sql compare(Field field, String operator, Filter.Value value, ZoneId zone) {
        String text = value.text();
        boolean wild = !value.quoted() && text.contains("*");
        if (field.matcher() != null) {
            return Sql.compose("({})", field.matcher().apply(pattern(text, wild)));
        }
        if (wild && text.equals("*") && operator.equals("=")) {
            return Sql.of(field.sql() + " IS NOT NULL");
        }
        if (field.type().isText()) {
            checkChoice(field, text, wild);
            return wild
                    ? fits(field.sql(), pattern(text, true))
                    : Sql.of("lower(" + field.sql() + ") = lower(?)", text);
        }
        Object typed = switch (field.type()) {
            case TIME -> Times.parse(text, zone, Instant.now());
            case BOOL -> truth(text);
            default -> quantity(field, text);
        };
        return Sql.of(field.sql() + " " + operator + " ?", typed);
    }

    /** A regular expression in which a wildcard is exactly {@code .*}, and every other sign is escaped. */
    private static String pattern(String text, boolean wild) {
        String escaped = text.replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0");
        return wild ? escaped.replace("\\*", ".*") : escaped;
    }

    private static void checkChoice(Field field, String text, boolean wild) {
        if (!wild && !field.choices().isEmpty() && field.choices().stream().noneMatch(text::equalsIgnoreCase)) {
            throw InquestException.input(
                    field.name() + " is never \"" + text + "\"." + Spelling.suggestion(text, field.choices()));
        }
    }

    private static boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw InquestException.input("\"" + text + "\" is not true or false.");
        };
    }

    private static Number quantity(Field field, String text) {
        Map<String, Long> units = Objects.requireNonNull(UNITS.get(field.type()));
        Matcher matcher = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        Long unit = matcher.matches() ? units.get(matcher.group(2)) : null;
        if (unit == null) {
            String known = units.keySet().stream()
                    .filter(name -> !name.isEmpty())
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw InquestException.input(field.name() + " takes a number, not \"" + text + "\"."
                    + (known.isEmpty() ? "" : " Units: " + known + "."));
        }
        BigDecimal amount = new BigDecimal(matcher.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .stripTrailingZeros();
        if (amount.scale() <= 0 && amount.toBigInteger().bitLength() < Long.SIZE) {
            return amount.longValue();
        }
        return field.type() == Field.Type.MONEY && amount.scale() > 0 ? amount : amount.doubleValue();
    }
}
