package inquest.findings;

import inquest.cost.CopyBurstsView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.text.Formats;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A table whose partitions are copied one at a time, though each takes only a moment. */
final class CopyPartitions implements Rule {
    private static final Threshold COPIES = new Threshold("least-copies", "At least this many copies in a row", 10);
    private static final Threshold SECONDS =
            new Threshold("most-seconds", "Small partitions: the median copy takes at most this many seconds", 10);
    private static final Threshold MEDIUM = new Threshold("medium-minutes", "Medium from this many minutes lost", 5);

    private static final List<Finding.Fix> FIXES = List.of(
            new Finding.Fix("In the model's config, beside the rest of partition_by", "\"copy_partitions\": false"),
            new Finding.Fix("For dbt-bigquery-monitoring, in dbt_project.yml", "vars:\n  use_copy_partitions: false"),
            new Finding.Fix(
                    "Where the model is small, and its source keeps all history",
                    "{{ config(materialized='table') }}"));

    @Override
    public About about() {
        return About.of(
                        "copy-partitions",
                        "Many small partitions of a table that are copied one at a time, as dbt's copy_partitions does.",
                        List.of(Topic.QUERIES),
                        COPIES,
                        SECONDS,
                        MEDIUM)
                .on(Platform.BIGQUERY);
    }

    @Override
    public List<Finding> check(Scope scope) {
        return scope
                .rows("copy-partitions", CopyBurstsView.VIEW.from(scope.window(), scope.zone()), scope.asked())
                .stream()
                .map(row -> finding(row, scope))
                .toList();
    }

    private static Finding finding(Row row, Scope scope) {
        String table = row.text("target").orElseThrow();
        long lost = row.number("all_lost_ms").orElseThrow();
        Instant time = row.time("time").orElseThrow();
        String query = row.number("build_ms")
                .map(millis -> ", after a query of " + Formats.duration(millis)
                        + row.text("model").map(model -> " in " + model).orElse(""))
                .orElse("");
        return Finding.of(
                        lost >= scope.limit(MEDIUM) * 60_000 ? Finding.Severity.MEDIUM : Finding.Severity.LOW,
                        table,
                        time,
                        row.number("copies").orElseThrow()
                                + (row.isTrue("are_partitions")
                                        ? " partitions of " + table + " were copied"
                                        : " copies into " + table + ", perhaps of its partitions, were made")
                                + " one at a time, which took "
                                + Formats.duration(row.number("duration_ms").orElseThrow()) + query + ".",
                        Stake.time(
                                lost,
                                "lost in " + Formats.count(row.number("bursts").orElseThrow(), "run")),
                        CopyBurstsView.ADVICE,
                        new Lead(
                                "Its bursts",
                                CopyBurstsView.VIEW.name(),
                                Filter.term("table", table),
                                "-time",
                                Optional.empty()),
                        CopyBurstsView.jobs(
                                table,
                                Optional.of(new TimeWindow(
                                        time, row.time("end_time").orElseThrow()))))
                .showing("time,copies,median_ms,lost_ms,build_ms")
                .onTable(table)
                .fixedBy(FIXES);
    }
}
