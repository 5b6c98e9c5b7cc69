package inquest.lineage;

import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.source.bigquery.JobsView;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Judges tables by their stored writes. The rules are in docs/impact.md. */
public final class HealthCheck {
    /** Enough for three runs of a monthly table, and a late fourth. */
    static final Duration LOOKBACK = Duration.ofDays(130);

    private HealthCheck() {}

    /** The health of each named table, view or path, as of the window's end or the newest time stored, if earlier. */
    public static Map<String, Health> of(Db db, Collection<String> names, TimeWindow window, ZoneId zone) {
        db.update(Sql.compose(
                "SET VARIABLE asked = (SELECT list(name) FROM {} t(name))", Lineage.listOf(names, "VARCHAR")));
        WriteCoverage coverage = gather(db, "SELECT DISTINCT unnest(getvariable('asked')::VARCHAR[]) AS name", window);
        return judge(db, Sql.of("FROM asked_writes"), coverage, zone);
    }

    /** For every table that a platform names as the target of a write, and some that are only read. */
    static Map<String, Verdict> ofAllWritten(Db db, TimeWindow window, ZoneId zone) {
        db.execute("""
                CREATE OR REPLACE TEMP TABLE written AS
                SELECT DISTINCT target AS name FROM accesses WHERE target_kind IS DISTINCT FROM 'path' AND target IS NOT NULL
                UNION SELECT DISTINCT charged_table FROM statements WHERE NOT regexp_matches(charged_table, '://|, ')""");
        WriteCoverage coverage = gather(db, "FROM written", window);
        return db.rows(Sql.of("FROM asked_writes")).stream()
                .collect(Collectors.toMap(
                        row -> row.text("name").orElseThrow(), row -> new Verdict(row, coverage, zone)));
    }

    private static WriteCoverage gather(Db db, String asked, TimeWindow window) {
        WriteCoverage coverage = prepare(db, asked, window);
        db.execute(
                Resources.text("sql/lineage/writes.sql").replace("TABLE $lazy", "OR REPLACE TEMP TABLE asked_writes"));
        return coverage;
    }

    /** The same for a graph's window. The first call gathers the writes of all its tables, and later ones look them up. */
    public static Map<String, Health> of(Db db, Lineage lineage, Collection<String> names, ZoneId zone) {
        Sql tables = lineage.sql("SELECT key AS name FROM $lineage.nodes WHERE kind IN ('table', 'view', 'path')");
        WriteCoverage coverage = prepare(db, tables.text(), lineage.window());
        Sql writes = Sql.compose(
                "FROM {} WHERE name IN {}", lineage.lazyTable(db, "writes"), Lineage.listOf(names, "VARCHAR"));
        Map<String, Health> health = judge(db, writes, coverage, zone);
        // Column lineage may name a table that the graph lacks.
        List<String> others =
                names.stream().filter(name -> !health.containsKey(name)).toList();
        if (!others.isEmpty()) {
            health.putAll(of(db, others, lineage.window(), zone));
        }
        return health;
    }

    private static WriteCoverage prepare(Db db, String asked, TimeWindow window) {
        WriteCoverage coverage = WriteCoverage.of(db, window.to());
        db.execute(Resources.text("sql/lineage/macros.sql"));
        db.execute("CREATE OR REPLACE TEMP VIEW asked AS " + asked);
        db.update(Sql.of(
                "SET VARIABLE write_bounds = {since: ?::TIMESTAMP, until: ?::TIMESTAMP, moves_no_data: ?::VARCHAR}",
                coverage.asOf().minus(LOOKBACK),
                window.to(),
                JobsView.MOVES_NO_DATA));
        return coverage;
    }

    private static Map<String, Health> judge(Db db, Sql writes, WriteCoverage coverage, ZoneId zone) {
        Map<String, Health> health = new HashMap<>();
        for (Row row : db.rows(writes)) {
            db.work().checkCancelled();
            health.put(row.text("name").orElseThrow(), new Verdict(row, coverage, zone).health());
        }
        return health;
    }
}
