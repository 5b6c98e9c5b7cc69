package inquest.question;

import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Suggests how the last word of a filter could go on. */
public final class Completion {
    private static final int MOST = 12;
    private static final Pattern LAST_TERM = Pattern.compile("(?:^|\\s)-?(?:(\\w+):(?:[^\\s\"]*,)?)?([^\\s\",:]*)$");

    /**
     * One way to go on.
     *
     * @param start where in the typed text {@code replacement} takes over
     */
    public record Suggestion(int start, String replacement, String hint) {}

    private Completion() {}

    /** The most used tables, of all stored time, whose names hold {@code part}. */
    public static List<String> tables(Db db, String part) {
        return db.rows(Sql.compose("""
                        SELECT name FROM (
                            SELECT unnest(string_split(tables, chr(10))) AS name, uses
                            FROM (SELECT tables, count(*) AS uses FROM statements GROUP BY tables
                                UNION ALL SELECT tables, count(*) FROM events GROUP BY tables)
                            UNION ALL SELECT source, count(*) FROM accesses GROUP BY source
                            UNION ALL SELECT target, count(*) FROM accesses GROUP BY target)
                        WHERE name LIKE '%.%.%' AND NOT contains(name, '/') AND NOT is_temp_table(name) AND {}
                        GROUP BY name ORDER BY sum(uses) DESC, name LIMIT {}""", Conditions.contains("name", part.strip()), MOST)).stream()
                .map(row -> row.text("name").orElseThrow())
                .toList();
    }

    /** Field names, or after a colon the commonest values in the window. */
    public static List<Suggestion> of(Db db, View view, TimeWindow window, String typed) {
        Matcher last = LAST_TERM.matcher(typed);
        if (typed.chars().filter(c -> c == '"').count() % 2 == 1 || !last.find()) {
            return List.of();
        }
        String begun = last.group(2).toLowerCase(Locale.ROOT);
        int start = last.start(2);
        if (last.group(1) == null) {
            return view.fields().stream()
                    .filter(field -> field.name().startsWith(begun))
                    .map(field -> new Suggestion(
                            start,
                            field.name() + (field.type().isNumber() || field.type() == Field.Type.TIME ? ">" : ":"),
                            field.label()))
                    .toList();
        }
        String name = last.group(1).toLowerCase(Locale.ROOT);
        if (!view.has(name)) {
            return List.of();
        }
        if (name.equals("table") && view.isStored()) {
            return tables(db, begun).stream()
                    .map(table -> new Suggestion(start, Filter.quote(table) + " ", ""))
                    .toList();
        }
        Field field = view.field(name);
        List<String> choices = field.type() == Field.Type.BOOL ? List.of("true", "false") : field.choices();
        if (!choices.isEmpty()) {
            return choices.stream()
                    .filter(choice -> choice.startsWith(begun))
                    .map(choice -> new Suggestion(start, choice + " ", ""))
                    .toList();
        }
        if (!field.type().isText()
                || field.is(Field.Trait.BULKY)
                || Set.of("text", "error", "id").contains(name)) {
            return List.of();
        }
        return db
                .rows(Sql.compose(
                        "SELECT value, count(*) AS size FROM (SELECT {} AS value FROM {} WHERE {}) WHERE {}"
                                + " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {}",
                        field.sql(),
                        view.from(window, ZoneOffset.UTC),
                        view.within(window),
                        Conditions.contains("value", begun),
                        MOST))
                .stream()
                .map(row -> new Suggestion(
                        start,
                        Filter.quote(row.text("value").orElseThrow()) + " ",
                        Formats.count(row.number("size").orElseThrow())))
                .toList();
    }
}
