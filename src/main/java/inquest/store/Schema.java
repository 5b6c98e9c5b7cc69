package inquest.store;

import inquest.model.InquestException;
import inquest.model.Topic;
import inquest.text.Resources;
import java.nio.file.Path;

/** Brings a store up to date. Facts change by numbered migrations; derived columns are rebuilt. */
final class Schema {
    /** The number of the last file in {@code sql/migrations}. */
    static final int FORMAT = 3;

    /** Raise it after any change to what {@link CommonTable#derived} gives. */
    static final int DERIVED_VERSION = 3;

    private Schema() {}

    static boolean isCurrent(Db db, Path file) {
        long format = format(db);
        if (format > FORMAT) {
            throw new InquestException(
                    InquestException.Kind.LOCAL,
                    file + " has format " + format + ", from a newer Inquest; this one reads up to " + FORMAT
                            + ". Upgrade Inquest. The store was not changed.");
        }
        return format == FORMAT && db.number(Sql.of("SELECT derived FROM meta")) == DERIVED_VERSION;
    }

    static long upgrade(Db db) {
        for (long next = format(db) + 1; next <= FORMAT; next++) {
            db.execute(Resources.text("sql/migrations/" + next + ".sql"));
        }
        for (Topic topic : Topic.values()) {
            CommonTable table = CommonTable.of(topic);
            table.derived()
                    .forEach((column, value) ->
                            db.execute("UPDATE " + topic.table() + " SET " + column + " = " + value));
            db.execute("CREATE OR REPLACE TEMP VIEW batch AS FROM " + topic.table());
            table.afterMerge().forEach(db::execute);
        }
        return db.update(Sql.of("UPDATE meta SET format = ?, derived = ?", FORMAT, DERIVED_VERSION));
    }

    private static long format(Db db) {
        long hasMeta = db.number(
                Sql.of("SELECT count(*) FROM duckdb_tables() WHERE database_name = 'store' AND table_name = 'meta'"));
        return hasMeta == 0 ? 0 : db.number(Sql.of("SELECT format FROM meta"));
    }
}
