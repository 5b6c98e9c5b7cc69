package inquest.audit;

import static inquest.question.Field.Trait.BULKY;
import static inquest.question.Field.Trait.DIMENSION;
import static inquest.question.Field.Trait.FACET;
import static inquest.question.Field.Trait.FILTER_ONLY;
import static inquest.question.Field.Trait.SHOWN;
import static inquest.question.Field.Type.COUNT;
import static inquest.question.Field.Type.NAME;
import static inquest.question.Field.Type.STATUS;
import static inquest.question.Field.Type.TEXT;
import static inquest.question.Field.Type.TIME;

import inquest.model.Topic;
import inquest.question.Conditions;
import inquest.question.Field;
import inquest.question.TableMatch;
import inquest.question.View;
import inquest.store.Sql;
import java.util.List;
import java.util.stream.Stream;

/** The audit trail of both platforms. */
public final class AuditView {
    private static final List<String> SEARCHED = List.of("action", "object", "\"user\"", "error", "text", "parameters");
    private static final Field DENIED =
            Field.of("denied", "Denied", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'denied')");

    public static final View VIEW = View.named("audit", "event", Topic.AUDIT)
            .key("time", "id", "project", "location")
            .searching(
                    word -> Sql.join(
                            " OR ",
                            Stream.concat(
                                            SEARCHED.stream().map(column -> Conditions.contains(column, word)),
                                            Stream.of(Sql.of("id = ?", word)))
                                    .toList()),
                    "text_state IN ('cut', 'redacted')")
            .measures(
                    DENIED,
                    Field.of("failures", "Failures", COUNT, SHOWN).computedAs("count(*) FILTER (status = 'failed')"),
                    Field.of("first_time", "First", TIME, SHOWN).computedAs("min(time)"),
                    Field.of("last_time", "Last", TIME, SHOWN).computedAs("max(time)"))
            .metrics(Field.of("count", "Events", COUNT).computedAs("count(*)"), DENIED)
            .build(
                    Field.of("id", "Id", NAME),
                    Field.of("time", "Time", TIME, SHOWN),
                    Field.of("user", "User", NAME, SHOWN, FACET, DIMENSION),
                    Field.of("service", "Service", NAME, DIMENSION),
                    Field.of("action", "Action", NAME, SHOWN, FACET, DIMENSION),
                    Field.of("object", "Object", TEXT, SHOWN, DIMENSION),
                    Field.of("status", "Status", STATUS, SHOWN, FACET, DIMENSION)
                            .oneOf("succeeded", "denied", "failed"),
                    Field.of("kind", "Kind", NAME, SHOWN, FACET, DIMENSION)
                            .oneOf(
                                    "read", "write", "lookup", "grant", "drop", "create", "change", "login", "command",
                                    "job", "other"),
                    Field.of("table", "Table, with its partitions and shards", NAME, FILTER_ONLY)
                            .matchedBy(pattern -> TableMatch.of(pattern, "object")),
                    Field.of("error", "Error", TEXT),
                    Field.of("status_code", "Status code", COUNT),
                    Field.of("method", "Method", NAME),
                    Field.of("run_as", "Run as", NAME),
                    Field.of("ip", "IP address", NAME, DIMENSION),
                    Field.of("user_agent", "User agent", TEXT, DIMENSION),
                    Field.of("platform", "Platform", NAME),
                    Field.of("project", "Project or workspace", NAME, DIMENSION),
                    Field.of("location", "Location", NAME),
                    Field.of("request_id", "Request", NAME),
                    Field.of("statement_id", "Statement", NAME),
                    Field.of("text", "Command", TEXT),
                    Field.of("text_state", "State of the command", NAME).oneOf("full", "cut", "redacted"),
                    Field.of("parameters", "Parameters", TEXT, BULKY));

    private AuditView() {}
}
