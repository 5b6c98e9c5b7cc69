package inquest.cost;

import inquest.model.Coverage;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Question;
import inquest.store.CoverageLog;
import inquest.store.Db;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how old the storage figures are, what they rest on, and what they leave out. */
final class StorageBasis {
    private StorageBasis() {}

    /** For a view with the cost of storage. */
    static List<String> ofCost(Db db, Book book, Question question) {
        List<String> sentences =
                new ArrayList<>(asOf(db, "Sizes", Topic.STORAGE, "table_sizes WHERE is_current", question.zone()));
        if (sentences.isEmpty()) {
            return List.of("No table sizes are stored. Fetch storage, or import INFORMATION_SCHEMA.TABLE_STORAGE.");
        }
        sentences.add("Storage cost is an estimate for a month at those sizes and "
                + book.prices().inSentence() + ", with no free tier.");
        List<Row> groups = db.rows(Sql.compose(
                "SELECT location, gap, count(*) AS tables FROM ({}) GROUP BY ALL ORDER BY ALL",
                StorageSql.tables(book.prices())));
        Map<String, Long> gaps = new TreeMap<>();
        Set<String> standIns = new LinkedHashSet<>();
        for (Row group : groups) {
            group.text("gap")
                    .ifPresent(gap -> gaps.merge(gap, group.number("tables").orElseThrow(), Long::sum));
            String location = group.text("location").orElse("tables with no location");
            if (!StorageSql.hasOwnPrices(book.prices(), location)) {
                standIns.add(location);
            }
        }
        gaps.forEach((gap, tables) -> sentences.add("Unpriced: " + Formats.count(tables, "table") + ", " + gap + "."
                + (gap.startsWith("billing model") ? " Fetch options, or import SCHEMATA_OPTIONS." : "")));
        if (!standIns.isEmpty()) {
            sentences.add("US storage prices stand in where none is set: " + String.join(", ", standIns) + ".");
        }
        return sentences;
    }

    /** Empty if there are no such rows. */
    static List<String> asOf(Db db, String what, Topic topic, String rows, ZoneId zone) {
        Row times = db.rows(Sql.of(
                        "SELECT count(*) AS size, count(time) AS dated, min(time) AS first, max(time) AS last FROM "
                                + rows))
                .get(0);
        if (times.number("size").orElseThrow() == 0) {
            return List.of();
        }
        String when = Stream.concat(
                        Stream.of("first", "last")
                                .flatMap(end -> times.time(end).stream())
                                .map(time -> Formats.minute(time, zone))
                                .distinct()
                                .reduce((first, last) -> first + " to " + last)
                                .stream(),
                        times.number("dated").equals(times.number("size"))
                                ? Stream.empty()
                                : Stream.of("a file with no date"))
                .collect(Collectors.joining(" and "));
        boolean hasFiles = CoverageLog.all(db).stream()
                .anyMatch(known -> known.topic() == topic && known.state() == Coverage.State.IMPORTED);
        return List.of(what + " are as of " + when + (hasFiles ? " (for a file, the latest time in it)" : "")
                + ", whatever the time window.");
    }

    /** For a view of reads and writes. */
    static List<String> ofUse(Db db, Book book, Question question) {
        Row span = db.rows(StorageSql.sql("look-back")).get(0);
        List<String> sentences = new ArrayList<>();
        span.number("days")
                .ifPresentOrElse(
                        days -> sentences.add("Reads are those seen in "
                                + (days == 0 ? "under a day" : Formats.count(days, "day")) + " of stored jobs"
                                + span.text("projects")
                                        .filter(names -> !names.isEmpty())
                                        .map(names -> " of " + Preview.shorten(names, 80))
                                        .orElse("")
                                + " ("
                                + Formats.minute(span.time("first").orElseThrow(), question.zone()) + " to "
                                + Formats.minute(span.time("last").orElseThrow(), question.zone())
                                + "). Readers in other projects and through the Storage Read API are unseen, except"
                                + " in a stored audit log."),
                        () -> sentences.add("Not checked: no stored job tells what it read, so no table can be called"
                                + " unused. Fetch jobs, or import JOBS with referenced_tables."));
        CoverageLog.all(db).stream()
                .filter(known -> known.topic() == Topic.QUERIES || known.topic() == Topic.LINEAGE)
                .filter(known -> !known.limit().isEmpty() || !known.reason().isEmpty())
                .map(known -> known.limit().isEmpty()
                        ? "Some jobs of " + known.scope() + " could not be read, so their reads are unseen."
                        : "Some jobs of " + known.scope() + " are limited to " + known.limit() + ".")
                .distinct()
                .forEach(sentences::add);
        sentences.addAll(ofCost(db, book, question));
        return sentences;
    }
}
