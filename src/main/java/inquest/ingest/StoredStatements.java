package inquest.ingest;

import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What a fetch learns from the statements that are stored. */
final class StoredStatements {
    /** No statement runs this long, so an older one that is stored as running will not change any more. */
    private static final Duration LONGEST_RUN = Duration.ofDays(7);

    private StoredStatements() {}

    static List<TimeWindow> unfinishedHours(Db db, Instant now) {
        TimeWindow within = TimeWindow.ending(now, LONGEST_RUN);
        return db
                .rows(Sql.compose(
                        "SELECT DISTINCT date_trunc('hour', start_time) AS hour FROM statements"
                                + " WHERE status IN ('running', 'queued') AND {}",
                        Sql.within("start_time", within)))
                .stream()
                .map(row -> row.time("hour").orElseThrow())
                .map(hour -> within.after(hour).before(hour.plus(Duration.ofHours(1))))
                .toList();
    }

    static List<String> reservations(Db db) {
        return db
                .rows(Sql.of("SELECT DISTINCT compute FROM statements WHERE platform = 'bigquery' AND compute <> ''"))
                .stream()
                .map(row -> row.text("compute").orElseThrow())
                .toList();
    }

    /** In lower case. Those named most in {@code window} come first, and then those named most at any time. */
    static List<String> namedTables(Db db, TimeWindow window) {
        return db.rows(Sql.compose("""
                        SELECT name FROM (
                            SELECT unnest(string_split(lower(tables), chr(10))) AS name,
                                count(*) FILTER ({}) AS in_window, count(*) AS ever
                            FROM statements WHERE tables <> '' GROUP BY tables)
                        GROUP BY name ORDER BY sum(in_window) DESC, sum(ever) DESC, name""", Sql.within("start_time", window))).stream()
                .map(row -> row.text("name").orElseThrow())
                .toList();
    }
}
