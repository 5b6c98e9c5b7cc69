package inquest.store;

import inquest.source.Feed;
import inquest.source.NativeColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Generates the SELECT that types staged text. An absent column is NULL; a value that fails its type is an error. */
final class Casts {
    private final Staged staged;
    private final NavigableMap<String, String> present = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** For each staged JSON column, the paths to take from it in one parse. */
    private final Map<String, List<String>> extractions = new LinkedHashMap<>();

    private final String line;

    private Casts(Staged staged) {
        this.staged = staged;
        staged.columns().forEach(column -> present.putIfAbsent(column.strip(), column));
        line = present.containsKey(Staged.LINE) ? Staged.LINE : "NULL::BIGINT";
    }

    static String select(Staged staged) {
        return new Casts(staged).select();
    }

    static List<String> givenColumns(Staged staged) {
        Casts casts = new Casts(staged);
        return staged.feed().columns().stream()
                .filter(column -> !casts.candidates(column).isEmpty())
                .map(NativeColumn::name)
                .toList();
    }

    private String select() {
        Feed feed = staged.feed();
        List<String> texts = new ArrayList<>(List.of(line + " AS " + Staged.LINE));
        List<String> typed = new ArrayList<>();
        for (NativeColumn column : feed.columns()) {
            String name = Sql.name(column.name());
            List<String> found = candidates(column);
            texts.add(
                    (found.isEmpty() ? "NULL::VARCHAR" : "coalesce(" + String.join(", ", found) + ")") + " AS " + name);
            typed.add(cast(name, column.type(), nameInFile(column), Staged.LINE) + " AS " + name);
        }
        String key = nameInFile(feed.column(feed.key()));
        String identity = Sql.literal(
                (feed.key().equals(feed.time()) ? "an id" : key) + " nor " + nameInFile(feed.column(feed.time())));
        return """
                SELECT %s FROM (SELECT %s FROM (SELECT *%s FROM %s))
                WHERE CASE
                    WHEN %6$s IS NOT NULL THEN true
                    WHEN %5$s IS NULL THEN bad_value(%7$s, NULL, NULL, _line)
                    WHEN regexp_full_match(%5$s, '(?i)((grand )?totals?|sum):?') THEN bad_value(%8$s, NULL, %5$s, _line)
                    ELSE true
                END
                """.formatted(
                        String.join(",\n", typed),
                        String.join(",\n", texts),
                        extractionList(),
                        staged.relation(),
                        Sql.name(feed.key()),
                        Sql.name(feed.time()),
                        identity,
                        Sql.literal(key));
    }

    /** The places that may hold a column's text, best first. */
    private List<String> candidates(NativeColumn column) {
        List<String> found = new ArrayList<>();
        for (String path : column.paths()) {
            for (int end = path.length(); end > 0; end--) {
                String holder = present.get(path.substring(0, end));
                if (holder != null && end == path.length()) {
                    found.add(textOf(holder));
                } else if (holder != null && (path.charAt(end) == '.' || path.charAt(end) == '[')) {
                    List<String> paths = extractions.computeIfAbsent(holder, key -> new ArrayList<>());
                    paths.add(Sql.literal("$" + path.substring(end)));
                    found.add("nullif(" + Sql.name(holder + " parts") + "[" + paths.size() + "], '')");
                }
            }
            if (column.type().isNested() && !below(path).isEmpty()) {
                found.add(nested(path) + "::VARCHAR");
            }
        }
        Optional.ofNullable(staged.defaults().get(column.name()))
                .map(Sql::literal)
                .ifPresent(found::add);
        return found;
    }

    /** Puts together again the JSON value that was flattened into dotted columns. Numbered parts make an array. */
    private String nested(String path) {
        Set<String> parts = new LinkedHashSet<>();
        below(path).forEach(column -> parts.add(NativeColumn.rootOf(column.substring(path.length() + 1))));
        String own = present.containsKey(path) ? "cell_json(" + textOf(present.get(path)) + ")" : "NULL::JSON";
        if (parts.isEmpty()) {
            return own;
        }
        boolean isArray = parts.stream().allMatch(part -> part.matches("\\d+"));
        String values = parts.stream()
                .map(part -> (isArray ? "" : Sql.literal(keyOf(part)) + ", ") + nested(path + "." + part))
                .collect(Collectors.joining(", "));
        return "coalesce("
                + (isArray ? "present_items([" + values + "])" : "compact_json(json_object(" + values + "))::JSON")
                + ", " + own + ")";
    }

    private List<String> below(String path) {
        return staged.columns().stream()
                .map(String::strip)
                .filter(column -> column.regionMatches(true, 0, path + ".", 0, path.length() + 1))
                .toList();
    }

    /** No native key is in capitals, but a header may be. */
    private static String keyOf(String part) {
        return part.equals(part.toUpperCase(Locale.ROOT)) ? part.toLowerCase(Locale.ROOT) : part;
    }

    private String nameInFile(NativeColumn column) {
        return column.paths().stream()
                .filter(present::containsKey)
                .findFirst()
                .orElse(column.paths().get(0));
    }

    private String extractionList() {
        StringBuilder list = new StringBuilder();
        extractions.forEach((column, paths) -> list.append(", json_extract_string(")
                .append(cast(textOf(column), NativeColumn.Type.JSON, column, line))
                .append(", [" + String.join(", ", paths) + "]) AS " + Sql.name(column + " parts")));
        return list.toString();
    }

    private static String textOf(String column) {
        return "nullif(" + Sql.name(column) + ", '')";
    }

    private static String cast(String text, NativeColumn.Type type, String path, String line) {
        if (type == NativeColumn.Type.TEXT) {
            return "to_text(" + text + ")";
        }
        String macro = type == NativeColumn.Type.JSON ? "to_json_text" : "to_" + type.name();
        return "CASE WHEN %1$s IS NOT NULL THEN coalesce(%2$s(%1$s), bad_value(%3$s, '%4$s', %1$s, %5$s)) END"
                .formatted(text, macro, Sql.literal(path), type, line);
    }
}
