package inquest.findings;

import inquest.audit.AuditView;
import inquest.cost.RunsView;
import inquest.model.Row;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.runs.LogsView;
import inquest.runs.StagesView;
import inquest.runs.UpdatesView;
import inquest.store.Db;
import inquest.store.Json;
import inquest.store.Sql;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.text.Resources;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A stored record that a pasted text is about.
 *
 * @param lead titled with what the record is
 * @param remark its error, in one line
 * @param words what to seek in the triage table for it; empty if nothing went wrong
 */
public record Match(Lead lead, Optional<Instant> time, String remark, String words) {
    /**
     * Where a kind of record is shown.
     *
     * @param within the field that an id is unique in, if any
     * @param symptom words for its failure, where its error is not stored
     */
    private record Kind(String title, String view, String field, String within, String symptom) {}

    private static final int LONGEST_REMARK = 200;

    private static final Map<String, Kind> KINDS = Map.ofEntries(
            Map.entry("statement", new Kind("Statement", QueriesView.VIEW.name(), "id", "", "")),
            Map.entry("event", new Kind("Audit event", AuditView.VIEW.name(), "id", "", "")),
            Map.entry("run", new Kind("Run", RunsView.NAME_OF_VIEW, "run_id", "job_id", "batch job failed")),
            Map.entry("job", new Kind("Runs", RunsView.NAME_OF_VIEW, "job_id", "", "")),
            Map.entry(
                    "update",
                    new Kind("Update", UpdatesView.NAME_OF_VIEW, "update_id", "pipeline_id", "pipeline failed")),
            Map.entry("pipeline", new Kind("Updates", UpdatesView.NAME_OF_VIEW, "pipeline_id", "", "")),
            Map.entry("pipeline event", new Kind("Event", "pipeline-events", "id", "", "pipeline failed")),
            Map.entry("cluster", new Kind("Cluster", "clusters", "cluster_id", "", "")),
            Map.entry("cluster event", new Kind("Event", "cluster-events", "id", "", "cluster will not start")),
            Map.entry("stage", new Kind("Stage", StagesView.NAME_OF_VIEW, "id", "", "")),
            Map.entry("log record", new Kind("Log record", LogsView.NAME_OF_VIEW, "id", "", "")));

    /** A few at most: those that are named, and then the newest with that error. */
    public static List<Match> all(Db db, Pasted pasted, ZoneId zone) {
        return db
                .rows(Sql.compose(
                        Resources.text("sql/findings/matches.sql"),
                        Sql.of("?", Json.MAPPER.valueToTree(pasted.ids()).toString()),
                        pasted.error().map(text -> Sql.of("?", text)).orElse(Sql.of("NULL")),
                        Pasted.SHORTEST_ERROR))
                .stream()
                .map(row -> of(row, zone))
                .toList();
    }

    private static Match of(Row row, ZoneId zone) {
        Kind kind = Objects.requireNonNull(KINDS.get(row.text("kind").orElseThrow()));
        String id = row.text("id").orElseThrow();
        long others = row.number("alike").orElse(1L) - 1;
        String title = kind.title()
                + row.text("name").map(name -> " of " + name).orElse(" " + id)
                + row.time("time")
                        .map(time -> ", " + Formats.minute(time, zone))
                        .orElse("")
                + row.text("status").map(status -> ", " + status).orElse("")
                + (others > 0 ? ", the newest of " + Formats.count(others + 1) + " with this error" : "");
        String filter = Filter.term(kind.field(), id)
                + row.text("within")
                        .map(within -> " " + Filter.term(kind.within(), within))
                        .orElse("");
        // A run that was found by its error may have been repaired since.
        boolean hasFailed = row.number("alike").isPresent()
                || row.text("status")
                        .filter(status -> !Set.of("failed", "denied").contains(status))
                        .isEmpty();
        Optional<String> error = row.text("error").filter(text -> hasFailed);
        return new Match(
                new Lead(title, kind.view(), filter, "", Optional.empty()),
                row.time("time"),
                error.map(text -> Preview.shorten(text.replaceAll("\\s+", " "), LONGEST_REMARK))
                        .orElse(""),
                hasFailed
                        ? String.join(" ", kind.symptom(), row.text("code").orElse(""), error.orElse(""))
                                .strip()
                        : "");
    }
}
