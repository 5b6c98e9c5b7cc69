package inquest.findings;

import inquest.audit.AuditView;
import inquest.model.Topic;
import inquest.question.Filter;
import inquest.store.Sql;
import inquest.text.Formats;
import java.util.List;

/** One user who is refused again and again. A request that is logged twice counts once. */
final class DeniedBurst implements Rule {
    private static final String UNNAMED = "a caller with no name";
    private static final Threshold COUNT = new Threshold("count", "At least this many denials of one user", 20);

    @Override
    public About about() {
        return About.of(
                "denied-burst",
                "One user who is denied many times in a short span.",
                List.of(Topic.AUDIT),
                COUNT,
                Burst.MINUTES,
                Burst.TIMES,
                Burst.HIGH);
    }

    @Override
    public List<Finding> check(Scope scope) {
        Sql denials = Sql.of("""
                SELECT coalesce("user", ?) AS subject, min(time) AS time, NULL AS what, NULL::BIGINT AS ms,
                    min(object) FILTER (object NOT LIKE 'projects/%/jobs%') AS who
                FROM events WHERE status = 'denied'
                GROUP BY "user", project, coalesce(statement_id, request_id, id || time)""", UNNAMED);
        return Burst.among(scope, Topic.AUDIT, denials)
                .map(burst -> Finding.of(
                                Finding.Severity.highIf(burst.peak() >= scope.limit(Burst.HIGH)),
                                burst.subject(),
                                burst.last(),
                                burst.subject() + " was denied " + Formats.count(burst.peak(), "time") + " "
                                        + burst.when()
                                        + burst.who("object")
                                                .map(what -> ", on " + what)
                                                .orElse("") + "." + burst.context(),
                                Stake.of(Formats.count(burst.total(), "request") + " denied"),
                                "Look for a revoked grant just before the first denial. If there is none, ask whether this"
                                        + " caller should be trying at all.",
                                burst.lead(
                                        "The denials",
                                        AuditView.VIEW,
                                        "status:denied "
                                                + Filter.term(
                                                        "user",
                                                        burst.subject().equals(UNNAMED) ? null : burst.subject())))
                        .showing("time,action,error"))
                .toList();
    }
}
