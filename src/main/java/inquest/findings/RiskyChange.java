package inquest.findings;

import inquest.audit.AuditView;
import inquest.model.Platform;
import inquest.model.Row;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.question.Lead;
import inquest.text.Formats;
import inquest.text.Resources;
import inquest.triage.RestoreStatement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A drop, or a grant to everybody or of everything, on a table that others read, or on its schema or catalog. */
final class RiskyChange implements Rule {
    private static final Threshold DAYS =
            new Threshold("days", "In use if somebody else read it within this many days", 30);

    @Override
    public About about() {
        return About.of(
                "risky-change",
                "A drop, a grant to everybody or a grant of everything, on a table that somebody else reads.",
                List.of(Topic.AUDIT, Topic.QUERIES),
                DAYS);
    }

    @Override
    public Optional<String> obstacle(Scope scope) {
        return !changes(scope).isEmpty() && firstRead(scope).isEmpty()
                ? Optional.of("no read of a table is stored, to tell whether what was dropped or granted is in use")
                : Optional.empty();
    }

    @Override
    public List<String> gaps(Scope scope) {
        List<Row> unread = changes(scope).stream().filter(row -> !isRead(row)).toList();
        if (unread.isEmpty()) {
            return List.of();
        }
        Instant first = firstRead(scope).orElseThrow();
        Instant known = first.plus(Duration.ofHours((long) (24 * scope.limit(DAYS))));
        List<String> doubtful = unread.stream()
                .filter(row -> row.time("time").orElseThrow().isBefore(known))
                .map(row -> row.text("object").orElseThrow())
                .sorted()
                .toList();
        return doubtful.isEmpty()
                ? List.of()
                : List.of("reads are stored only from " + scope.minute(first) + ", too late to tell that nobody uses "
                        + doubtful.get(0)
                        + (doubtful.size() > 1 ? " and " + Formats.count(doubtful.size() - 1, "other") : ""));
    }

    @Override
    public List<Finding> check(Scope scope) {
        return changes(scope).stream()
                .filter(RiskyChange::isRead)
                .map(row -> {
                    Finding finding =
                            row.text("kind").orElseThrow().equals("drop") ? ofDrop(scope, row) : ofGrant(scope, row);
                    return row.isTrue("is_table") ? finding.onTable(finding.subject()) : finding;
                })
                .toList();
    }

    private static List<Row> changes(Scope scope) {
        return scope.once("changes", () -> {
            scope.db().execute(Resources.text("sql/catalog/macros.sql"));
            return scope.rows("risky-changes", scope.asked());
        });
    }

    private static boolean isRead(Row change) {
        return change.number("readers").orElseThrow() > 0;
    }

    private static Optional<Instant> firstRead(Scope scope) {
        return scope.once("first read", () -> scope.rows("first-read").get(0).time("time"));
    }

    private static Finding ofDrop(Scope scope, Row row) {
        Optional<RestoreStatement> restore = Platform.of(row.text("platform").orElse(null))
                .filter(platform -> row.isTrue("is_logged"))
                .flatMap(platform -> RestoreStatement.of(row, platform));
        return finding(
                        scope,
                        row,
                        Finding.Severity.HIGH,
                        "dropped",
                        " No use of it has succeeded since.",
                        "See what depends on it, and restore it while that is possible."
                                + restore.map(known -> " " + known.advice()).orElse(""))
                .fixedBy(
                        restore
                                .flatMap(RestoreStatement::statement)
                                .map(text -> new Finding.Fix("To restore it", text))
                                .stream()
                                .toList());
    }

    private static Finding ofGrant(Scope scope, Row row) {
        boolean isRevoked = row.isTrue("is_revoked");
        return finding(
                scope,
                row,
                isRevoked ? Finding.Severity.LOW : Finding.Severity.highIf(row.isTrue("to_all")),
                "granted " + row.text("grantee").orElse("somebody") + " "
                        + row.text("privilege").orElse("access") + " on",
                isRevoked ? " A revoke from that grantee followed." : "",
                "Ask whether it was meant, revoke it if not, and see who has read the table since.");
    }

    private static Finding finding(
            Scope scope, Row row, Finding.Severity severity, String did, String then, String next) {
        String object = row.text("object").orElseThrow();
        Instant time = row.time("time").orElseThrow();
        long readers = row.number("readers").orElseThrow();
        return Finding.of(
                severity,
                object,
                time,
                row.text("user").orElse("Somebody") + " " + did + " " + object + " at " + scope.minute(time) + ". "
                        + row.text("reader").orElseThrow()
                        + (readers > 1 ? " and " + Formats.count(readers - 1, "other") : "")
                        + " had used " + (row.isTrue("is_table") ? "it." : "its tables.") + then,
                Stake.of("used by " + Formats.count(readers, "other user")),
                next,
                new Lead(
                        "The change",
                        (row.isTrue("is_logged") ? AuditView.VIEW : QueriesView.VIEW).name(),
                        Filter.term("id", row.get("id")),
                        "",
                        Optional.of(new TimeWindow(time.minus(Duration.ofHours(1)), time.plus(Duration.ofHours(1))))));
    }
}
