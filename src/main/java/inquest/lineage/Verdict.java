package inquest.lineage;

import inquest.lineage.Health.Doubt;
import inquest.lineage.Health.Status;
import inquest.model.Row;
import inquest.text.Formats;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Weighs what is stored of one table's writes. Failed goes before late, and late before empty. */
final class Verdict {
    private final Row row;
    private final WriteCoverage coverage;
    private final ZoneId zone;
    private final long asOf;
    private final WriteHistory history;
    private final List<Run> runs;

    /** {@code row} is one of writes.sql. */
    Verdict(Row row, WriteCoverage coverage, ZoneId zone) {
        this.row = row;
        this.coverage = coverage;
        this.zone = zone;
        asOf = coverage.asOf().getEpochSecond();
        history = WriteHistory.of(row, asOf);
        runs = row.isTrue("is_view") ? List.of() : history.runs();
    }

    Health health() {
        Optional<Instant> dropped =
                sinceLastWrite("dropped_start").filter(time -> time.getEpochSecond() < asOf - 20 * Run.MINUTE);
        if (dropped.isPresent()) {
            return afterDrop(dropped.get());
        }
        if (row.isTrue("is_view")) {
            return unknown(Doubt.VIEW, "A view has no writes of its own. It is as fresh as the tables it reads.");
        }
        Optional<Instant> failed = sinceLastWrite("failed_start")
                .filter(time -> !runs.isEmpty() || time.getEpochSecond() > asOf - Rhythm.BASELINE);
        if (failed.isPresent()) {
            return afterFailure(failed.get());
        }
        if (runs.isEmpty()) {
            return unknown(
                    Doubt.NO_WRITES,
                    "No write is stored for the " + HealthCheck.LOOKBACK.toDays() + " days to " + time(asOf)
                            + ". It may be static, streamed, or written from elsewhere." + running());
        }
        Optional<Rhythm> rhythm = Rhythm.of(runs);
        if (rhythm.isEmpty()) {
            return empty().orElseGet(this::withoutRhythm);
        }
        if (asOf > rhythm.get().deadline()) {
            Health overdue = overdue(rhythm.get());
            return overdue.isBroken() ? overdue : empty().orElse(overdue);
        }
        return empty().orElseGet(() -> inTime(rhythm.get()));
    }

    Optional<RowCounts> rowCounts() {
        return lastRun().map(last -> RowCounts.of(runs));
    }

    /** For a table whose {@code health} is broken. A dropped one is neither late nor written empty. */
    Lapse lapse(Health health, Optional<String> upstream) {
        boolean isThere = !runs.isEmpty() && sinceLastWrite("dropped_start").isEmpty();
        Optional<Instant> due = (isThere ? Rhythm.of(runs) : Optional.<Rhythm>empty())
                .filter(rhythm -> asOf > rhythm.deadline() && overdue(rhythm).isBroken())
                .map(rhythm -> Instant.ofEpochSecond(rhythm.due()));
        Optional<RowCounts> counts = rowCounts().filter(known -> isThere && health.status() == Status.EMPTY);
        return new Lapse(
                row.text("name").orElseThrow(),
                health,
                due,
                coverage.asOf(),
                counts.map(RowCounts::streak).orElse(0),
                counts.map(RowCounts::usual).orElse(0L),
                upstream);
    }

    private Health afterDrop(Instant dropped) {
        String drop = "It was dropped at " + Formats.minute(dropped, zone) + by("dropped_user");
        Optional<Health.Statement> statement = row.text("dropped_id").map(id -> new Health.Statement(id, dropped));
        return lacksTimeAfter(dropped)
                ? health(
                        Status.UNKNOWN,
                        Optional.of(Doubt.NOT_COVERED),
                        drop + ". The store lacks some of the time since, so it may have been made again.",
                        statement)
                : new Health(
                        Status.EMPTY,
                        Optional.empty(),
                        "dropped",
                        drop + ", and no use of it has succeeded since, as of " + time(asOf) + "." + fromFiles(),
                        lastRun().map(Verdict::endOf),
                        Optional.empty(),
                        statement);
    }

    private Health afterFailure(Instant failed) {
        String failure = "A statement that writes it failed at " + Formats.minute(failed, zone) + by("failed_user");
        String before = (runs.isEmpty() ? "" : " " + lastWrite()) + running();
        Optional<Health.Statement> statement = row.text("failed_id").map(id -> new Health.Statement(id, failed));
        return lacksTimeAfter(failed)
                ? health(
                        Status.UNKNOWN,
                        Optional.of(Doubt.NOT_COVERED),
                        failure + ". The store lacks some of the time since, so it may have been repaired." + before,
                        statement)
                : health(
                        Status.FAILED,
                        Optional.empty(),
                        failure + ", and no write has followed as of " + time(asOf) + "." + before + fromFiles(),
                        statement);
    }

    private Health overdue(Rhythm rhythm) {
        String facts =
                "It is written " + rhythm.describe() + " and was due at " + time(rhythm.due()) + ". " + lastWrite();
        Instant written = endOf(last());
        Instant watched = coverage.watchedUntil(written);
        if (rhythm.isDueOnFirstWeekend()) {
            return unknown(Doubt.FEW_WRITES, facts + " Its history holds no weekend, when it may not run.");
        }
        if (watched.getEpochSecond() >= rhythm.deadline() && !coverage.hasHoleAfter(written)) {
            return ClockChanges.deadline(runs, watched, zone)
                    .map(deadline -> unknown(
                            Doubt.CLOCKS_CHANGED,
                            facts + " Clocks changed lately in some time zones. If its schedule keeps such a zone's"
                                    + " time, it has until " + time(deadline) + "." + running()))
                    .orElseGet(() -> known(
                            Status.LATE,
                            facts + " As of " + time(asOf) + " it is " + length(asOf - rhythm.due()) + " late."
                                    + running() + fromFiles()));
        }
        return coverage.hasHoleAfter(written)
                ? unknown(
                        Doubt.NOT_COVERED,
                        facts + " The store may lack writes after " + Formats.minute(watched, zone)
                                + ". Fetch or import everybody's lineage since then." + running())
                : unknown(
                        Doubt.NOT_FRESH,
                        facts + " Writes after " + Formats.minute(watched, zone)
                                + " may not be delivered yet, so it may or may not be late." + running());
    }

    private Health inTime(Rhythm rhythm) {
        if (history.hiddenGap() > 0 && asOf - last().end() > history.hiddenGap() * 3 / 2) {
            return unknown(
                    Doubt.NOT_COVERED,
                    lastWrite() + " It is written several times a day, but only daily totals"
                            + " are stored, which do not say when. Fetch a longer window.");
        }
        String facts = lastWrite() + " It is written " + rhythm.describe() + ", and as of " + time(asOf)
                + (asOf < rhythm.due()
                        ? " the next write is due at " + time(rhythm.due()) + "."
                        : " the write due at " + time(rhythm.due()) + " has until " + time(rhythm.deadline()) + ".");
        RowCounts counts = RowCounts.of(runs);
        if (last().rows() == Run.UNREPORTED) {
            return unknown(Doubt.NO_ROW_COUNT, facts + " Its rows are not reported, so it may be empty.");
        }
        if (last().rows() > 0) {
            return known(Status.ON_TIME, facts);
        }
        if (isHalfDone()) {
            return unknown(Doubt.NOT_FRESH, facts + " That run has only removed rows so far, and may not be over.");
        }
        return counts.hasBaseline()
                ? known(
                        Status.ON_TIME,
                        facts + " Writing no rows is not unusual for it: " + Formats.count(counts.empties()) + " of "
                                + Formats.count(counts.earlier().size(), "earlier run") + " wrote none.")
                : unknown(
                        Doubt.NO_USUAL_ROWS,
                        facts
                                + " It wrote no rows, and too few runs with rows are stored to tell whether that is usual.");
    }

    private Optional<Health> empty() {
        RowCounts counts = RowCounts.of(runs);
        if (!counts.isUnusuallyEmpty() || isHalfDone() || lacksTimeAfter(endOf(last()))) {
            return Optional.empty();
        }
        return Optional.of(known(
                Status.EMPTY,
                (counts.streak() == 1 ? "Its last run" : "Its last " + Formats.count(counts.streak(), "run"))
                        + " wrote no rows, as of " + time(asOf) + ". A run usually writes about "
                        + Formats.count(counts.usual(), "row") + ", and " + Formats.count(counts.empties()) + " of "
                        + Formats.count(counts.earlier().size(), "earlier run") + " wrote none. " + lastWrite()
                        + running()));
    }

    /** A run that clears the table first looks empty until its next statement is stored. */
    private boolean isHalfDone() {
        Instant end = endOf(last());
        return last().endsCleared()
                && (sinceLastWrite("running_start").isPresent()
                        || coverage.watchedUntil(end).getEpochSecond() < last().end() + 20 * Run.MINUTE);
    }

    private Health withoutRhythm() {
        String seen =
                Formats.count(runs.size(), "run") + " since " + time(runs.get(0).start());
        return Rhythm.hasEnough(runs) && runs.size() > 3
                ? unknown(
                        Doubt.NO_RHYTHM,
                        lastWrite() + " Its " + seen + " keep no steady rhythm, so it cannot be late." + running())
                : unknown(
                        Doubt.FEW_WRITES,
                        lastWrite() + " The store holds " + seen + ", too little to learn a rhythm." + running());
    }

    private Optional<Instant> sinceLastWrite(String column) {
        return row.time(column)
                .filter(time -> row.time("last_start")
                        .filter(write -> !write.isBefore(time))
                        .isEmpty());
    }

    private String lastWrite() {
        return "Last written at " + time(last().end())
                + (last().rows() > 0 ? ", " + Formats.count(last().rows(), "row") + "." : ".");
    }

    private String running() {
        return sinceLastWrite("running_start")
                .map(start -> " A statement that writes it has been running since " + Formats.minute(start, zone) + ".")
                .orElse("");
    }

    private String fromFiles() {
        return coverage.imported() ? " This rests on imported files, which may lack rows." : "";
    }

    private Health known(Status status, String evidence) {
        return health(status, Optional.empty(), evidence, lastStatement());
    }

    private Health unknown(Doubt doubt, String evidence) {
        return health(Status.UNKNOWN, Optional.of(doubt), evidence, lastStatement());
    }

    private Optional<Health.Statement> lastStatement() {
        return row.text("last_id").flatMap(id -> row.time("last_start").map(start -> new Health.Statement(id, start)));
    }

    private Health health(Status status, Optional<Doubt> doubt, String evidence, Optional<Health.Statement> statement) {
        return new Health(
                status,
                doubt,
                doubt.map(Doubt::label).orElse(status.word()),
                evidence,
                lastRun().map(Verdict::endOf),
                lastRun().map(Run::rows).filter(rows -> rows != Run.UNREPORTED),
                statement);
    }

    /** Without any lineage, the stored statements are taken as they are. */
    private boolean lacksTimeAfter(Instant time) {
        return !coverage.scopes().isEmpty() && coverage.hasHoleAfter(time);
    }

    private String by(String column) {
        return row.text(column).map(user -> " (" + user + ")").orElse("");
    }

    private static Instant endOf(Run run) {
        return Instant.ofEpochSecond(run.end());
    }

    private Optional<Run> lastRun() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(last());
    }

    private Run last() {
        return runs.get(runs.size() - 1);
    }

    private String time(long seconds) {
        return Formats.minute(Instant.ofEpochSecond(seconds), zone);
    }

    private static String length(long seconds) {
        return seconds >= 2 * Run.DAY
                ? Formats.count(seconds / Run.DAY, "day")
                : seconds >= 2 * Run.HOUR
                        ? Formats.count(seconds / Run.HOUR, "hour")
                        : Formats.count(seconds / Run.MINUTE, "minute");
    }
}
