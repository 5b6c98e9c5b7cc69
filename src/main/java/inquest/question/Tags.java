package inquest.question;

import com.fasterxml.jackson.databind.node.TextNode;
import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.SecretMask;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;

/** The tags or labels of a view's rows, which its column {@code tags} holds as a JSON object. */
public final class Tags {
    private static final int MOST = 12;
    private static final String NAMEABLE = "[^\\s:\",]+";

    private Tags() {}

    /** DuckDB runs a pattern once for each distinct text, where it would parse JSON for each row. */
    static Field field(String key) {
        String pattern =
                "[{,] ?" + Pattern.quote(TextNode.valueOf(key).toString()) + ": ?(\"(?:[^\"\\\\]|\\\\.)*\"|[^,}]+)";
        String json = "nullif(regexp_extract(%s, %s, 1), '')"
                .formatted(SecretMask.namesASecret(key) ? "mask(tags)" : "tags", Sql.literal(pattern));
        return Field.of(View.TAG + key, "Tag " + key, Field.Type.TEXT)
                .computedAs("CASE WHEN json_valid(%1$s) THEN json_extract_string(%1$s, '$') END".formatted(json))
                .keyedBy(json);
    }

    /** Whether a filter can name the key, and its values may be shown. */
    public static boolean isOffered(String key) {
        return key.matches(NAMEABLE) && !SecretMask.namesASecret(key);
    }

    /** The keys of a window's tags that a filter can name, the commonest first. */
    public static List<String> keys(Db db, View view, TimeWindow window) {
        return db.rows(Sql.compose("""
                        SELECT key FROM (SELECT unnest(try(json_keys(tags))) AS key, size
                            FROM (SELECT tags, count(*) AS size FROM {} WHERE {} GROUP BY tags))
                        GROUP BY key ORDER BY sum(size) DESC, key LIMIT {}""", view.from(window, ZoneOffset.UTC), view.within(window), MOST)).stream()
                .map(row -> row.text("key").orElseThrow())
                .filter(Tags::isOffered)
                .toList();
    }
}
