package inquest.lineage;

import inquest.model.TimeWindow;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Resources;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table whose writes have stopped, or have stopped bringing rows.
 *
 * @param due when its missed write was due, if it is late
 * @param asOf the time at which it was judged
 * @param emptyRuns how many of its latest runs wrote nothing, if that is unusual for it; else 0
 * @param upstream a table that it is written from and that is broken too
 */
public record Lapse(
        String table,
        Health health,
        Optional<Instant> due,
        Instant asOf,
        int emptyRuns,
        long usualRows,
        Optional<String> upstream) {
    /** Of all tables with stored writes, as of the window's end. */
    public static Survey among(Db db, TimeWindow window, ZoneId zone) {
        Map<String, Verdict> verdicts = HealthCheck.ofAllWritten(db, window, zone);
        Map<String, Health> broken = new HashMap<>();
        Set<Health.Doubt> blind = EnumSet.of(
                Health.Doubt.NOT_COVERED, Health.Doubt.FEW_WRITES, Health.Doubt.NO_WRITES, Health.Doubt.VIEW);
        long judged = 0;
        long counted = 0;
        for (Map.Entry<String, Verdict> table : verdicts.entrySet()) {
            db.work().checkCancelled();
            Health health = table.getValue().health();
            judged += health.doubt().filter(blind::contains).isEmpty() ? 1 : 0;
            counted +=
                    table.getValue().rowCounts().filter(RowCounts::hasBaseline).isPresent() ? 1 : 0;
            if (health.isBroken()) {
                broken.put(table.getKey(), health);
            }
        }
        Map<String, String> upstream = brokenSources(db, broken.keySet(), window);
        return new Survey(
                broken.entrySet().stream()
                        .map(table -> Objects.requireNonNull(verdicts.get(table.getKey()))
                                .lapse(table.getValue(), Optional.ofNullable(upstream.get(table.getKey()))))
                        .toList(),
                judged,
                counted);
    }

    /**
     * What was found among all tables.
     *
     * @param judged how many have enough stored writes to be judged
     * @param counted how many have enough runs with row counts
     */
    public record Survey(List<Lapse> lapses, long judged, long counted) {}

    private static Map<String, String> brokenSources(Db db, Set<String> broken, TimeWindow window) {
        return broken.size() < 2
                ? Map.of()
                : db
                        .rows(Sql.compose(
                                Resources.text("sql/lineage/broken-sources.sql"),
                                Lineage.listOf(broken, "VARCHAR"),
                                Sql.of("?", window.to())))
                        .stream()
                        .collect(Collectors.toMap(
                                row -> row.text("target").orElseThrow(),
                                row -> row.text("source").orElseThrow()));
    }
}
