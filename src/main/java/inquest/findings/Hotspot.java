package inquest.findings;

import inquest.model.Row;
import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.runs.StagesView;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Spark stage, or the worst run of the statements with one fingerprint, that a rule has picked out. */
record Hotspot(Row row) {
    static final List<Topic> TOPICS = List.of(Topic.QUERIES, Topic.STAGES);
    static final double GIB = 1L << 30;

    /**
     * Finds those that meet a condition over the rule's thresholds, the largest {@code figure} first.
     *
     * @param ofStage SQL for the figure, which is NULL where the stage does not count; likewise {@code ofStatement}
     * @param candidates a plain comparison that spares most statements from being read
     */
    static List<Hotspot> find(Scope scope, String ofStage, String ofStatement, Sql candidates) {
        Sql within = Sql.within("start_time", scope.window());
        return Stream.concat(
                        scope.rows("hot-stages", ofStage, StagesView.ROWS, scope.asked()).stream(),
                        scope.rows("hot-statements", ofStatement, scope.asked(), within, candidates).stream())
                .map(Hotspot::new)
                .toList();
    }

    /** Those with at least so many GiB in a column. */
    static List<Hotspot> findAbove(Scope scope, String ofStage, String ofStatement, double gib) {
        long least = (long) Math.ceil(gib * GIB);
        return find(
                scope,
                "if(" + ofStage + " >= " + least + ", " + ofStage + ", NULL)",
                ofStatement,
                Sql.of(ofStatement + " >= ?", least));
    }

    /** The obstacle of a rule that needs stages, or statements with this column. */
    static Optional<String> lack(Scope scope, String column, String what) {
        return scope.hasAny(Topic.QUERIES, column + " IS NOT NULL")
                        || scope.hasAny(Topic.STAGES, "stage_id IS NOT NULL")
                ? Optional.empty()
                : Optional.of("no Spark event log is stored for this window, and no statement in it reports " + what);
    }

    boolean isStage() {
        return row.get("stage_id") != null;
    }

    long figure() {
        return number("figure");
    }

    long number(String column) {
        return row.number(column).orElse(0L);
    }

    String subject() {
        if (isStage()) {
            return StagesView.titleOf(row)
                    + row.text("cluster").map(name -> " on " + name).orElseGet(this::ofApplication);
        }
        String name = row.text("model").or(() -> row.text("preview")).orElse("statement");
        return Preview.shorten(name, 48) + " ("
                + row.text("fingerprint")
                        .map(print -> print.substring(0, Math.min(8, print.length())))
                        .orElseGet(() -> row.text("id").orElseThrow())
                + ")";
    }

    /** The start of a sentence about it. */
    String named() {
        return isStage()
                ? Formats.upperFirst(StagesView.titleOf(row))
                        + ofApplication()
                        + row.text("cluster").map(name -> " on " + name).orElse("")
                : "The statement “" + subject() + "”"
                        + row.text("user").map(user -> " by " + user).orElse("");
    }

    /** {@code amount} says what is at stake, and the time that it ran is added if it is known. */
    Stake withItsTime(String amount) {
        return row.number("duration_ms")
                .map(millis -> Stake.of(amount).and(Stake.time(millis, "of run time")))
                .orElse(Stake.of(amount));
    }

    /** {@code sentence} has no full stop yet. {@code sort} orders the runs of a statement. */
    Finding finding(boolean isHigh, String sentence, Stake stake, String next, String sort) {
        Instant time = row.time("last_time").orElse(Instant.EPOCH);
        String often = number("runs") > 1 ? ", in the worst of " + Formats.count(number("runs")) + " such runs." : ".";
        boolean isUnfinished =
                isStage() && row.text("status").filter("running"::equals).isPresent();
        String partial = row.isTrue("is_partial") || isUnfinished
                ? " Some of its tasks may not be stored, so these figures may be off."
                : "";
        return Finding.of(
                        Finding.Severity.highIf(isHigh),
                        subject(),
                        time,
                        sentence + often + partial,
                        stake,
                        next,
                        lead(sort))
                .showing(
                        isStage()
                                ? "stage_id,tasks,max_ms,median_ms,shuffle_write_bytes,spill_bytes"
                                : "start_time,user,duration_ms,shuffle_bytes,spill_bytes");
    }

    private String ofApplication() {
        return " of " + row.text("application").orElseThrow();
    }

    private Lead lead(String sort) {
        if (isStage()) {
            return new Lead(
                    "The stage and its slowest tasks",
                    StagesView.NAME_OF_VIEW,
                    Filter.term("id", row.get("id")),
                    "",
                    Optional.empty());
        }
        String field = row.get("fingerprint") == null ? "id" : "fingerprint";
        return new Lead(
                "Its runs, the worst first",
                QueriesView.VIEW.name(),
                Filter.term(field, row.get(field)),
                sort,
                Optional.empty());
    }
}
