package inquest.source;

import java.util.List;

/**
 * A value that a feed's mapping uses.
 *
 * @param name what the mapping calls it
 * @param paths where a native record keeps it, dotted; the first that has a value counts
 */
public record NativeColumn(String name, Type type, List<String> paths) {
    /** Each has a macro {@code to_<type>} in {@code sql/casts.sql}. */
    public enum Type {
        TEXT("text"),
        ID("an id: a spreadsheet has rounded it, so export the file again"),
        LONG("a whole number"),
        DECIMAL("a number such as 1234.5, whose decimal mark is beyond doubt"),
        BOOL("true or false"),
        TIME("a time such as 2026-03-25T14:00:00Z"),
        JSON("a JSON object or array"),
        NUMBER_OR_JSON("a number or a JSON object");

        private final String expectation;

        Type(String expectation) {
            this.expectation = expectation;
        }

        public boolean isNested() {
            return this == JSON || this == NUMBER_OR_JSON;
        }

        /** Completes "this value is not ...". */
        public String expectation() {
            return expectation;
        }
    }

    /** Reads {@code path TYPE}, which is named by its path with underscores, or {@code name TYPE path...}. */
    static NativeColumn parse(String declaration) {
        List<String> words = List.of(declaration.trim().split("\\s+"));
        List<String> paths = words.size() > 2 ? words.subList(2, words.size()) : words.subList(0, 1);
        return new NativeColumn(words.get(0).replace('.', '_'), Type.valueOf(words.get(1)), paths);
    }

    /** The top-level column that a path starts in. */
    public static String rootOf(String path) {
        int dot = path.indexOf('.');
        return dot < 0 ? path : path.substring(0, dot);
    }
}
