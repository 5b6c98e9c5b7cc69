package inquest.findings;

import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.runs.ClusterViews;
import inquest.runs.Termination;
import inquest.text.Formats;
import inquest.text.Preview;
import inquest.text.SecretMask;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A cluster on which an init script failed. */
final class InitScriptFailure implements Rule {
    private static final Threshold HIGH =
            new Threshold("high-starts", "High from this many failed starts, unless it has started since", 1);

    @Override
    public About about() {
        return About.of(
                        "init-script-failure",
                        "A cluster on which an init script failed.",
                        List.of(Topic.CLUSTER_EVENTS),
                        HIGH)
                .on(Platform.DATABRICKS);
    }

    @Override
    public List<Finding> check(Scope scope) {
        return scope
                .rows("init-script-failure", ClusterViews.EVENT_VIEW.from(scope.window(), scope.zone()), scope.asked())
                .stream()
                .map(row -> findingOf(row, scope))
                .toList();
    }

    private static Finding findingOf(Row row, Scope scope) {
        String cluster = row.text("cluster").orElseThrow();
        String kin = row.text("kin").orElseThrow();
        long starts = row.number("failed_starts").orElseThrow();
        Optional<Instant> recovered = row.time("recovered");
        // A script's last words are usually its reason, where Databricks gives only the exit status.
        Optional<String> why = row.text("stderr")
                .flatMap(text -> text.strip().lines().reduce((earlier, later) -> later))
                .or(() -> row.text("error"))
                .map(text -> Preview.shorten(SecretMask.apply(text), 200).replaceFirst("\\.$", ""));
        return Finding.of(
                        recovered.isPresent()
                                ? Finding.Severity.LOW
                                : Finding.Severity.highIf(starts >= scope.limit(HIGH)),
                        cluster,
                        row.time("time").orElseThrow(),
                        row.text("script")
                                        .map(script -> "The init script " + script)
                                        .orElse("An init script")
                                + " failed on the cluster " + cluster
                                + why.map(text -> ": " + text).orElse("") + "."
                                + recovered
                                        .map(time -> " It started again at " + scope.minute(time) + ".")
                                        .orElse(""),
                        Stake.of(starts > 0 ? Formats.count(starts, "failed start") : "a node that did not start"),
                        Termination.of(row.text("code").orElse(""))
                                .or(() -> Termination.of("INIT_SCRIPT_FAILURE"))
                                .orElseThrow()
                                .advice(),
                        new Lead(
                                "What went wrong on it",
                                ClusterViews.EVENTS,
                                (kin.equals(cluster) ? Filter.term("cluster", cluster) : "cluster:" + kin)
                                        + " trouble:true",
                                "",
                                Optional.empty()),
                        new Lead(
                                "The cluster",
                                ClusterViews.CLUSTERS,
                                Filter.term("cluster_id", row.get("cluster_id")),
                                "",
                                Optional.empty()))
                .showing("time,type,what");
    }
}
