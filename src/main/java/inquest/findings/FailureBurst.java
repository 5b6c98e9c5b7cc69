package inquest.findings;

import inquest.model.Topic;
import inquest.queries.QueriesView;
import inquest.question.Filter;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.List;

/** Many statements that fail in one way. A script counts once, and a cancellation not at all. */
final class FailureBurst implements Rule {
    private static final String UNCLASSED = "errors of no class";
    private static final Threshold COUNT = new Threshold("count", "At least this many failures of one class", 20);

    @Override
    public About about() {
        return About.of(
                "failure-burst",
                "Many statements that fail with one class of error in a short span.",
                List.of(Topic.QUERIES),
                COUNT,
                Burst.MINUTES,
                Burst.TIMES,
                Burst.HIGH);
    }

    @Override
    public List<Finding> check(Scope scope) {
        Sql failures = Sql.of("""
                SELECT coalesce(error_code, ?) AS subject, start_time AS time, "user" AS who, NULL AS what,
                    NULL::BIGINT AS ms
                FROM statements WHERE status = 'failed' AND parent_id IS NULL""", UNCLASSED);
        return Burst.among(scope, Topic.QUERIES, failures)
                .map(burst -> Finding.of(
                                Finding.Severity.highIf(burst.peak() >= scope.limit(Burst.HIGH)),
                                burst.subject(),
                                burst.last(),
                                Formats.count(burst.peak(), "statement")
                                        + burst.who("user")
                                                .map(who -> " of " + who)
                                                .orElse("") + " failed with " + burst.subject() + " " + burst.when()
                                        + "." + burst.context(),
                                Stake.of(Formats.count(burst.total(), "statement") + " failed"),
                                "Open the first failure, and look in Audit for what changed just before it.",
                                burst.lead(
                                        "The failures",
                                        QueriesView.VIEW,
                                        "status:failed -parent_id:* "
                                                + Filter.term(
                                                        "error_code",
                                                        burst.subject().equals(UNCLASSED) ? null : burst.subject())))
                        .showing("start_time,user,error"))
                .toList();
    }
}
