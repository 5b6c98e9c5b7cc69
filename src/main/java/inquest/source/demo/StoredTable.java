package inquest.source.demo;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of the demo's project as BigQuery keeps it, which follows from its rows, its columns and what wrote it.
 *
 * @param name {@code dataset.table}, with the date of a shard
 * @param agedShare how much of it has been unchanged for 90 days
 * @param rewritesAWeek how many whole copies a week of time travel holds
 * @param deleted null while it exists
 */
record StoredTable(
        String name,
        long rows,
        long logicalBytes,
        double agedShare,
        long rewritesAWeek,
        Instant created,
        Instant modified,
        @Nullable Instant deleted) {

    private static final int DAYS_OF_SHARDS = 120;
    private static final Duration AGED = Duration.ofDays(90);
    private static final Duration WEEK = Duration.ofDays(7);
    private static final Map<String, Integer> WIDTHS = Map.of("STRING", 24, "BOOL", 1);

    /** Those that exist at {@code now}, and those that were dropped in the days before. */
    static List<StoredTable> all(Company company, DemoCatalog catalog, Instant now) {
        return company.tables().keySet().stream()
                .filter(name -> !Company.isPath(name) && !Company.isTemporary(name))
                .filter(name -> company.table(name).viewOf().isEmpty()
                        && !catalog.createdAt(name).isAfter(now))
                .sorted()
                .flatMap(name -> company.table(name).sharded()
                        ? shards(company, name, now)
                        : Stream.of(whole(company, catalog, name, now)))
                .toList();
    }

    String dataset() {
        return Company.schemaOf(name);
    }

    String table() {
        return name.substring(dataset().length() + 1);
    }

    /** Columns compress from 5 to 10 times. */
    long compressed(long bytes) {
        return bytes / (5 + Math.floorMod(Company.baseName(name).hashCode(), 6));
    }

    private static StoredTable whole(Company company, DemoCatalog catalog, String name, Instant now) {
        List<Execution> changes = catalog.changesOf(name);
        Instant created = catalog.createdAt(name);
        Instant modified = changes.stream()
                .map(change -> Instant.ofEpochMilli(change.end()))
                .max(Comparator.naturalOrder())
                .orElse(created);
        long rewrites = changes.stream()
                .filter(change -> change.draft().effect() == Company.Effect.REPLACE)
                .filter(change -> change.draft().target().equals(name))
                .filter(change -> change.end() > now.minus(WEEK).toEpochMilli())
                .count();
        boolean isPartitioned = !company.description(name).partition().isEmpty();
        double aged = modified.isBefore(now.minus(AGED)) ? 1 : isPartitioned && rewrites == 0 ? 0.7 : 0;
        Company.Table table = company.table(name);
        return new StoredTable(
                name, table.rows(), bytesOf(table), aged, rewrites, created, modified, catalog.droppedAt(name));
    }

    private static Stream<StoredTable> shards(Company company, String name, Instant now) {
        Company.Table table = company.table(name);
        return IntStream.rangeClosed(1, DAYS_OF_SHARDS).mapToObj(age -> {
            LocalDate day = LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(age);
            Instant loaded = day.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
            return new StoredTable(
                    name + "_" + DateTimeFormatter.BASIC_ISO_DATE.format(day),
                    table.rows(),
                    bytesOf(table),
                    age > AGED.toDays() ? 1 : 0,
                    0,
                    loaded,
                    loaded,
                    null);
        });
    }

    private static long bytesOf(Company.Table table) {
        return table.rows()
                * table.columns().values().stream()
                        .mapToLong(type -> WIDTHS.getOrDefault(type, type.contains("<") ? type.length() * 2 : 8))
                        .sum();
    }
}
