package inquest.findings;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.runs.EventLogViews;
import inquest.store.Sql;
import inquest.text.DottedNames;
import inquest.text.Formats;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A flow whose expectations dropped rows. Rows that were only warned about are still in the table, and do not count. */
final class DroppedRecords implements Rule {
    private static final Threshold LEAST_ROWS = new Threshold("least-rows", "Rows that an update must drop", 1);
    private static final Threshold LEAST_PERCENT =
            new Threshold("least-percent", "Percent of its rows that an update must drop", 1);
    private static final Threshold ANY_SHARE =
            new Threshold("any-share-rows", "Rows dropped that count whatever their share", 10_000);
    private static final Threshold HIGH = new Threshold("high-percent", "High from this percent of the rows", 10);
    private static final Threshold USUAL =
            new Threshold("usual-times", "Low up to this many times the flow's usual share", 1.5);

    @Override
    public About about() {
        return About.of(
                        "dropped-records",
                        "A pipeline's flow whose expectations dropped rows.",
                        List.of(Topic.PIPELINE_EVENTS),
                        LEAST_ROWS,
                        LEAST_PERCENT,
                        ANY_SHARE,
                        HIGH,
                        USUAL)
                .on(Platform.DATABRICKS);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return scope.hasAny(
                        Topic.PIPELINE_EVENTS, "flow IS NOT NULL AND coalesce(dropped, rows_out, upserted) IS NOT NULL")
                ? Optional.empty()
                : Optional.of("no stored event of this window counts a flow's rows");
    }

    /** The API may leave out the events that count a streaming flow's rows. */
    @Override
    public List<String> gaps(Scope scope) {
        long silent = scope.db().number(Sql.compose("""
        SELECT count(*) FROM (SELECT flow FROM pipeline_events WHERE flow IS NOT NULL AND {} GROUP BY pipeline_id, flow
            HAVING bool_or(state = 'COMPLETED') AND count(coalesce(dropped, rows_out, upserted)) = 0)""", Sql.within("time", scope.window())));
        return silent == 0
                ? List.of()
                : List.of("no stored event counts the rows of " + Formats.count(silent, "completed flow"));
    }

    @Override
    public List<Finding> check(Scope scope) {
        return scope
                .rows("dropped-records", scope.asked(), EventLogViews.FLOW_VIEW.from(scope.window(), scope.zone()))
                .stream()
                .map(row -> findingOf(row, scope))
                .toList();
    }

    private static Finding findingOf(Row row, Scope scope) {
        String flow = row.text("flow").orElseThrow();
        String rows = Formats.count(row.number("dropped").orElseThrow(), "row");
        long updates = row.number("updates").orElseThrow();
        Optional<Double> share = Optional.ofNullable((Double) row.get("share"));
        Optional<Double> usual = Optional.ofNullable((Double) row.get("usual_share"));
        boolean isUsual = share.flatMap(now -> usual.filter(before -> now <= before * scope.limit(USUAL)))
                .isPresent();
        String filter = Filter.term("pipeline_id", row.get("pipeline_id")) + " " + Filter.term("flow", flow);
        Finding finding = Finding.of(
                        isUsual
                                ? Finding.Severity.LOW
                                : Finding.Severity.highIf(share.orElse(0.0) * 100 >= scope.limit(HIGH)),
                        row.text("subject").orElseThrow(),
                        row.time("time").orElse(scope.window().from()),
                        "The flow " + flow
                                + row.text("pipeline")
                                        .map(name -> " of " + name)
                                        .orElse("") + " dropped " + rows
                                + (updates > 1 ? " in " + updates + " updates" : "")
                                + share.map(part -> (updates > 1 ? ", up to " : ", ") + Formats.percent(part)
                                                + " of what it read")
                                        .orElse("")
                                + usual.map(part -> "; it usually drops " + Formats.percent(part))
                                        .orElse("") + ".",
                        Stake.of(rows + " missing from its table"),
                        "See which expectation fails, and look for those rows in the flow's source. A streaming flow does not"
                                + " read them again without a full refresh.",
                        new Lead(
                                "The flow's updates",
                                EventLogViews.FLOWS,
                                filter + " dropped>0",
                                "-dropped",
                                Optional.empty()),
                        new Lead("Its expectations", EventLogViews.EXPECTATIONS, filter, "-failed", Optional.empty()))
                .showing("time,rows_out,dropped,dropped_share");
        String table = DottedNames.bare(flow).toLowerCase(Locale.ROOT);
        return table.matches("[^.]+(\\.[^.]+){2}") ? finding.onTable(table) : finding;
    }
}
