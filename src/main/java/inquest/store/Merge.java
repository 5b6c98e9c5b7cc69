package inquest.store;

import inquest.model.Row;
import java.util.List;
import java.util.Set;

/**
 * Merges a {@link Batch} into a common table, so that each record is stored once.
 *
 * <p>Each column takes the value of the highest-ranking version that has one, and remembers that rank. The result
 * therefore does not depend on the order or the overlap of batches.
 */
final class Merge {
    /** Aggregates that hold text cannot spill to disk, so versions are combined a slice at a time. */
    private static final long SLICE = 50_000;

    /** The lowest rank of a finished record; see the macro {@code version_rank}. */
    private static final long FINISHED = 1L << 61;

    /** Ranks below this are those of a running or queued record. */
    private static final long NOT_RUNNING = 1L << 60;

    /** Databricks shortens long text without a mark, so from this length on the longer text is the better. */
    private static final int MAY_BE_SHORTENED = 10_000;

    private final Db db;
    private final CommonTable table;
    private final Facts facts;
    private final String time;

    Merge(Db db, CommonTable table, Facts facts, String time) {
        this.db = db;
        this.table = table;
        this.facts = facts;
        this.time = time;
    }

    /** Returns the number of new records. A scattered batch is sorted, so that a window can skip most of the table. */
    long run(boolean isScattered) {
        db.execute(findClashes());
        List<Row> slices = db.rows(Sql.of("""
                SELECT slice, min(oldest) AS oldest, max(newest) AS newest, bool_or(is_timeless) AS is_timeless
                FROM clashes WHERE slice IS NOT NULL GROUP BY slice ORDER BY slice"""));
        boolean isAllNew = db.number(Sql.of("SELECT count(*) FROM clashes")) == 0;
        String fresh = "SELECT * EXCLUDE (digest) FROM batch" + (isAllNew ? "" : " ANTI JOIN clashes USING (id)");
        long added = insert(
                isScattered ? fresh + " ORDER BY " + time : fresh,
                Facts.columnsOf(db, "batch").keySet());
        for (Row slice : slices) {
            added += combine(slice);
        }
        if (added > 0 || !slices.isEmpty()) {
            table.afterMerge().forEach(db::execute);
        }
        db.execute("DROP TABLE clashes");
        return added;
    }

    /**
     * Lists the ids that have several versions. Those whose one stored row is just what the batch holds, as in most of
     * a re-read, get no slice. Slices follow time, so that each reads only a part of the table and of the batch.
     */
    private String findClashes() {
        return """
                CREATE TEMP TABLE clashes AS
                SELECT *, if(is_settled, NULL, (row_number() OVER (PARTITION BY is_settled ORDER BY oldest) - 1) // %4$s)
                    AS slice
                FROM (SELECT id, min(time) AS oldest, max(time) AS newest, count(time) < count(*) AS is_timeless,
                        bool_or(is_stored) AND count(digest) = count(*) AND min(digest) = max(digest) AS is_settled
                    FROM (SELECT id, %3$s AS time, digest, false AS is_stored FROM batch
                        UNION ALL SELECT id, %3$s, if(borrowed IS NULL, hash(%2$s), NULL), true
                        FROM %1$s SEMI JOIN batch USING (id))
                    GROUP BY id HAVING count(*) > 1)
                """.formatted(table.name(), facts.versionColumns(), time, SLICE);
    }

    private long combine(Row slice) {
        Sql span = slice.isTrue("is_timeless")
                ? Sql.TRUE
                : Sql.of(
                        time + " BETWEEN ? AND ?",
                        slice.time("oldest").orElseThrow(),
                        slice.time("newest").orElseThrow());
        Sql inSlice = Sql.compose(
                "{} AND id IN (SELECT id FROM clashes WHERE slice = {})",
                span,
                slice.number("slice").orElseThrow());
        db.update(Sql.compose("""
                CREATE TEMP TABLE versions AS SELECT {}, borrowed FROM {} WHERE {}
                UNION ALL BY NAME SELECT * EXCLUDE (digest) FROM batch WHERE {}""", facts.versionColumns(), table.name(), inSlice, inSlice));
        long removed = db.update(Sql.compose("DELETE FROM {} WHERE {}", table.name(), inSlice));
        long inserted = insert(combinedVersions(), Set.of());
        db.execute("DROP TABLE versions");
        return inserted - removed;
    }

    /** A derived column that is {@code given} stands: a snapshot's fingerprint is that of the text before masking. */
    private long insert(String rows, Set<String> given) {
        StringBuilder derived = new StringBuilder();
        table.derived()
                .forEach((column, value) ->
                        derived.append(given.contains(column) ? "" : ", " + value + " AS " + column));
        return db.update(Sql.of("INSERT INTO " + table.name() + " BY NAME SELECT *" + derived + " FROM (" + rows
                + ") AS " + table.name()));
    }

    private String combinedVersions() {
        StringBuilder record = new StringBuilder("id");
        StringBuilder qualified = new StringBuilder();
        for (int i = 0; i < table.qualifiers().size(); i++) {
            String qualifier = table.qualifiers().get(i);
            qualified.append(", coalesce(" + qualifier + ", min(" + qualifier + ") OVER (PARTITION BY id)) AS q" + i);
            record.append(", q").append(i);
        }
        return """
                SELECT id, rank, %s,
                    nullif(map_from_entries([b FOR b IN [%s] IF b.rank < rank]), MAP {}) AS borrowed
                FROM (SELECT id, max(rank) AS rank, %s FROM (SELECT *%s FROM versions) GROUP BY %s)
                """.formatted(
                        facts.each(fact -> "CASE WHEN " + counts(fact) + " THEN " + best(fact) + ".value END AS "
                                + Sql.name(fact)),
                        facts.each(fact -> "{name: '" + fact + "', rank: if(" + counts(fact) + ", " + best(fact)
                                + ".rank, NULL)}"),
                        facts.each(this::bestVersion),
                        qualified,
                        record);
    }

    /** Structs compare field by field, so the value itself settles a tie. */
    private String bestVersion(String fact) {
        String wholeness = "coalesce(list_position(['redacted', 'cut', 'full'], text_state), 0)::BIGINT";
        String quality = switch (fact) {
            case "text" -> "(" + wholeness + " << 32) + greatest(strlen(text), " + MAY_BE_SHORTENED + ")";
            case "text_state" -> wholeness;
            default -> "0";
        };
        return "max(CASE WHEN %1$s IS NOT NULL THEN {quality: %2$s, rank: coalesce(borrowed['%3$s'], rank), value: %1$s} END) AS %4$s"
                .formatted(Sql.name(fact), quality, fact, best(fact));
    }

    /** What a statement had measured while it ran, and that it ran, must not pass for its final state. */
    private String counts(String fact) {
        return "BIGINT".equals(facts.typeOf(fact)) || fact.equals("status")
                ? "(" + best(fact) + ".rank >= " + NOT_RUNNING + " OR rank < " + FINISHED + ")"
                : "true";
    }

    private static String best(String fact) {
        return "best_" + fact;
    }
}
