package inquest.catalog;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.model.Work;
import inquest.store.Sql;
import inquest.store.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers questions about the tables of one store. What it works out stays in DuckDB's memory until the stored rows
 * change. Safe on any thread.
 */
public final class StoredCatalog {
    private static final int KEPT_TABLES = 4;

    /** From this many uses on, the reads of a table take seconds to go through. */
    private static final int BUSY_USES = 40_000;

    /** Differs whenever a record is added or merged, but not when only a listing is stored. */
    private static final Sql ACTIVITY =
            Sql.of(Stream.of(Topic.QUERIES, Topic.AUDIT, Topic.LINEAGE, Topic.COLUMN_LINEAGE)
                    .map(topic -> "SELECT count(*), sum(hash(rowid, rank))::VARCHAR FROM " + topic.table())
                    .collect(Collectors.joining(" UNION ALL ")));

    private record Key(long revision, String name, TimeWindow window, boolean withReads) {}

    private final Store store;
    private final Scripts scripts = Scripts.forCatalog();
    private final Map<Key, Dossier> dossiers = new LinkedHashMap<>(KEPT_TABLES, 1, true);
    private volatile long revision = -1;
    private List<Row> activity = List.of();

    public StoredCatalog(Store store) {
        this.store = store;
    }

    /** The tree as the store holds it now. */
    public synchronized CatalogTree tree(Work work) {
        Map.Entry<Long, List<Row>> built = store.read(work, db -> {
            long present = Store.revision(db);
            if (present == revision) {
                return Map.entry(revision, activity);
            }
            List<Row> stored = db.rows(ACTIVITY);
            db.update(scripts.sql("CREATE SCHEMA IF NOT EXISTS $catalog"));
            scripts.run(db, "macros");
            if (!stored.equals(activity)) {
                scripts.run(db, "seen");
            }
            scripts.run(db, "nodes");
            return Map.entry(present, stored);
        });
        revision = built.getKey();
        activity = built.getValue();
        return new CatalogTree(scripts);
    }

    /** All that is stored about a table of the {@link #tree}. It can be read until a few more are asked for. */
    public Dossier dossier(Entry table, TimeWindow window, Work work) {
        return dossier(table, window, true, work);
    }

    /** The {@link #dossier} if that is quick to get. For a busy table, one without its reads. */
    public Dossier quickDossier(Entry table, TimeWindow window, Work work) {
        boolean isKept;
        synchronized (dossiers) {
            isKept = dossiers.containsKey(new Key(revision, table.name(), window, true));
        }
        Sql uses = Sql.compose(
                "SELECT (SELECT count(*) FROM statements WHERE contains(tables, {}) AND {}) + (SELECT count(*) FROM accesses WHERE source = {} AND {})",
                Sql.of("?", table.name()),
                Sql.within("start_time", window),
                Sql.of("?", table.name()),
                Sql.within("time", window));
        return dossier(table, window, isKept || store.read(work, db -> db.number(uses)) < BUSY_USES, work);
    }

    Dossier dossier(Entry table, TimeWindow window, boolean withReads, Work work) {
        Key key = new Key(revision, table.name(), window, withReads);
        synchronized (dossiers) {
            Dossier known = dossiers.get(key);
            if (known != null && known.table().equals(table)) {
                return known;
            }
            Dossier built = store.read(work, db -> Dossier.build(db, scripts.forTable(), table, window, withReads));
            dossiers.put(key, built);
            if (dossiers.size() > KEPT_TABLES) {
                Dossier oldest = Objects.requireNonNull(
                        dossiers.remove(dossiers.keySet().iterator().next()));
                store.compute(Work.silent(), oldest::drop);
            }
            return built;
        }
    }
}
