package inquest.findings;

import inquest.cost.RemoteModelViews;
import inquest.googlesql.CheckedStatement;
import inquest.googlesql.ModelCheck;
import inquest.googlesql.RemoteNames;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.question.View;
import inquest.text.Formats;
import java.util.List;
import java.util.Optional;

/** DML in which a filter on the input of a remote model may run after the call. */
final class RemoteModelInDml implements Rule {
    private static final Threshold HIGH = new Threshold("high-runs", "High from this many runs", 3);

    @Override
    public About about() {
        return About.of(
                        "remote-model-in-dml",
                        "An INSERT, MERGE, UPDATE or DELETE that narrows the input of a remote model or function, and so may be"
                                + " billed for its whole source.",
                        List.of(Topic.QUERIES),
                        HIGH)
                .on(Platform.BIGQUERY);
    }

    @Override
    public List<String> gaps(Scope scope) {
        return RemoteModelViews.blindSpots(scope.db(), scope.window());
    }

    @Override
    public List<Finding> check(Scope scope) {
        View calls = RemoteModelViews.calls();
        List<Row> rows = scope.rows(
                "remote-model-in-dml", calls.from(scope.window(), scope.zone()), calls.within(scope.window()));
        RemoteNames known = rows.isEmpty() ? RemoteNames.NONE : RemoteModelViews.remoteNames(scope.db());
        return rows.stream()
                .map(row ->
                        row.text("verdict").orElseThrow().equals("risky") ? risky(row, known, scope) : unchecked(row))
                .toList();
    }

    private static Finding risky(Row row, RemoteNames known, Scope scope) {
        long runs = row.number("runs").orElseThrow();
        long safeSince = row.number("safe_since").orElseThrow();
        String text = RemoteModelViews.textOf(
                        scope.db(),
                        row.text("id").orElseThrow(),
                        row.time("start_time").orElseThrow())
                .orElse("");
        Optional<CheckedStatement> checked = new ModelCheck(text, known)
                .statements().stream()
                        .filter(statement -> statement.verdict() == CheckedStatement.Verdict.RISKY
                                && statement.target().equals(row.get("written")))
                        .findFirst();
        List<Finding.Fix> fixes = checked.stream()
                .flatMap(statement -> statement.rewrites().entrySet().stream())
                .map(form -> new Finding.Fix(form.getKey().title(), form.getValue()))
                .toList();
        String next = fixes.isEmpty()
                ? checked.flatMap(CheckedStatement::whyNoRewrite)
                                .map(why -> why + " ")
                                .orElse("")
                        + CheckedStatement.BY_HAND
                : "Store the input in a table first, as the rewrite does. A clean trial as a SELECT does not clear it.";
        return finding(
                        row,
                        safeSince > 0 ? Finding.Severity.LOW : Finding.Severity.highIf(runs >= scope.limit(HIGH)),
                        " with " + row.get("reason") + " in its input, which BigQuery may run after the call."
                                + (safeSince > 0
                                        ? " It seems fixed, with " + Formats.count(safeSince, "safe run") + " since."
                                        : ""),
                        Formats.count(runs, "run") + " may have been billed for the whole source",
                        safeSince > 0
                                ? "Check that its tokens fell. If this statement still runs: "
                                        + Formats.lowerFirst(next)
                                : next)
                .fixedBy(fixes);
    }

    private static Finding unchecked(Row row) {
        return finding(
                row,
                Finding.Severity.LOW,
                ", and could not be checked since " + row.get("reason") + ".",
                Formats.count(row.number("runs").orElseThrow(), "run") + " of unknown risk",
                "Look for a filter in the call's input, or give the whole statement to \"Check SQL\" in the Cost tab.");
    }

    private static Finding finding(Row row, Finding.Severity severity, String ending, String stake, String next) {
        String table = row.text("target").orElseThrow();
        String filter = Filter.term("table", table);
        return Finding.of(
                        severity,
                        table,
                        row.time("start_time").orElseThrow(),
                        "The " + row.get("type") + " that writes " + table + " calls " + row.get("functions") + ending,
                        Stake.of(stake),
                        next,
                        new Lead("Its runs", RemoteModelViews.CALLS, filter, "-time", Optional.empty()),
                        new Lead("The statement", "queries", Filter.term("id", row.get("id")), "", Optional.empty()))
                .showing("time,verdict,type,reason,rows")
                .onTable(table);
    }
}
