package inquest.googlesql;

import inquest.googlesql.CheckedStatement.Verdict;
import inquest.googlesql.grammar.GoogleSqlParser.CreateTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.ResultContext;
import inquest.googlesql.grammar.GoogleSqlParser.StatementContext;
import inquest.text.Formats;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the statements of a script that may be billed for rows that they filter out, and rewrites them. */
public final class ModelCheck {
    private final String sql;
    private final RemoteNames known;
    private final ScriptCalls script;
    private final List<CheckedStatement> statements;

    /** Bad SQL never throws. */
    public ModelCheck(String sql, RemoteNames known) {
        this.sql = sql;
        this.known = known;
        script = new ScriptCalls(sql, new CallScan(sql));
        statements = Stream.of(script.callers().stream().flatMap(caller -> check(caller).stream()), unread(), dynamic())
                .flatMap(some -> some)
                .sorted(Comparator.comparingInt(CheckedStatement::line))
                .toList();
    }

    /** Whether the text calls one of BigQuery's functions for remote models, or defines a remote one. It does not parse. */
    public static boolean callsModel(String sql) {
        return new CallScan(sql).callsModel()
                || Pattern.compile("(?i)\\bremote\\s+with\\s+connection\\b")
                        .matcher(sql)
                        .find();
    }

    /** Those that call a remote model, or may. */
    public List<CheckedStatement> statements() {
        return statements;
    }

    /** Such as "Statements that call a remote model: 1 risky, 2 safe." */
    public String summary() {
        Map<Verdict, Long> counts = statements.stream()
                .collect(Collectors.groupingBy(CheckedStatement::verdict, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "No call of a remote model is in this text. Views and procedures are not looked into."
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().title())
                        .collect(Collectors.joining(", ", "Statements that call a remote model: ", "."));
    }

    /** The whole script, with each statement that has this form of rewrite replaced by it. */
    public String rewritten(SafeForm form) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (CheckedStatement statement : statements) {
            String rewrite = statement.rewrites().get(form);
            if (rewrite != null) {
                text.append(sql, done, statement.from()).append(rewrite);
                done = statement.to();
            }
        }
        return text.append(sql, done, sql.length()).toString();
    }

    private Optional<CheckedStatement> check(ScriptCalls.Caller caller) {
        List<ScriptCalls.Call> billed =
                caller.calls().stream().filter(call -> isBilled(call.site())).toList();
        Optional<ScriptCalls.Call> risky =
                billed.stream().filter(call -> !call.narrowing().isEmpty()).findFirst();
        if (risky.isPresent()) {
            return Optional.of(risky(caller, risky.get(), billed));
        }
        Optional<ScriptCalls.Call> doubtful = caller.calls().stream()
                .filter(call -> call.billing() == Billing.IF_REMOTE
                        && known.isRemote(call.site().subject()).isEmpty())
                .filter(call -> !call.narrowing().isEmpty() && !caller.dml().isEmpty())
                .findFirst();
        if (doubtful.isPresent()) {
            String doubt = "Whether " + doubtful.get().site().subject() + " is remote is not known. If it is, "
                    + doubtful.get().narrowing() + " in its input may run after the call.";
            return Optional.of(plain(caller, Verdict.UNKNOWN, List.of(doubtful.get()), doubt));
        }
        return billed.isEmpty()
                ? Optional.empty()
                : Optional.of(plain(
                        caller,
                        Verdict.SAFE,
                        billed,
                        "Nothing in this statement narrows the input of " + String.join(", ", namesOf(billed))
                                + ", so each row of it is billed, even one that a later filter or MERGE drops."
                                + " If it is a view or a table function, check the filters in that too."));
    }

    private CheckedStatement risky(ScriptCalls.Caller caller, ScriptCalls.Call call, List<ScriptCalls.Call> billed) {
        String danger = call.narrowing() + " in the input of " + call.site().name()
                + " may run after the call, so that the whole source is billed on every run.";
        boolean isDml = !caller.dml().isEmpty();
        Map<SafeForm, String> rewrites = Map.of();
        Optional<String> whyNot = Optional.empty();
        try {
            if (!isDml && !runsItsQuery(caller.syntax())) {
                throw new Unresolvable("it is no query, and neither fills a table nor writes to one");
            }
            rewrites = InputRewrite.of(Trees.text(sql, caller.syntax()), caller.target(), sql, this::isBilled);
        } catch (Unresolvable e) {
            whyNot = Optional.of("No rewrite is sure to be equal: " + Formats.lowerFirst(e.reason()) + ".");
        }
        return new CheckedStatement(
                caller.syntax().start.getLine(),
                Trees.start(caller.syntax()),
                Trees.end(caller.syntax()),
                isDml ? Verdict.RISKY : Verdict.RISKY_IN_DML,
                caller.target(),
                namesOf(billed),
                isDml
                        ? "Inside this " + caller.dml() + ", " + danger
                                + " A clean trial as a SELECT does not clear it."
                        : "This is no INSERT, MERGE or UPDATE, but an incremental model of Dataform or dbt can make it one."
                                + " There, " + danger,
                rewrites,
                whyNot);
    }

    private static boolean runsItsQuery(StatementContext statement) {
        return statement instanceof ResultContext
                || (statement instanceof CreateTableContext
                        && statement.getChild(1).getText().equalsIgnoreCase("table"));
    }

    private static CheckedStatement plain(
            ScriptCalls.Caller caller, Verdict verdict, List<ScriptCalls.Call> calls, String explanation) {
        return new CheckedStatement(
                caller.syntax().start.getLine(),
                Trees.start(caller.syntax()),
                Trees.end(caller.syntax()),
                verdict,
                caller.target(),
                namesOf(calls),
                explanation,
                Map.of(),
                Optional.empty());
    }

    private Stream<CheckedStatement> unread() {
        return script.unread().stream()
                .filter(call -> call.mention().billing() != Billing.IF_REMOTE
                        || known.isRemote(call.mention().name()).orElse(false)
                        || script.definitions().stream()
                                .anyMatch(own -> own.isRemote()
                                        && own.name().equals(call.mention().name())))
                .collect(Collectors.groupingBy(ScriptCalls.Unread::line))
                .values()
                .stream()
                .map(calls -> CheckedStatement.unknown(
                        calls.get(0).line(),
                        calls.stream()
                                .map(call -> call.mention().name())
                                .distinct()
                                .toList(),
                        "It calls " + calls.get(0).mention().name() + " and could not be checked. "
                                + calls.get(0).reason() + "."
                                + (sql.contains("${") || sql.contains("{{")
                                        ? " Give the compiled SQL, not its template."
                                        : "")));
    }

    private Stream<CheckedStatement> dynamic() {
        return script.dynamic().stream()
                .filter(execute -> new CallScan(Trees.text(sql, execute).replaceAll("['\"]", " ")).callsModel())
                .map(execute -> CheckedStatement.unknown(
                        execute.start.getLine(),
                        List.of(),
                        "It runs a string that calls a remote model. Check the statement that the string makes."));
    }

    private boolean isBilled(CallSite site) {
        return script.billingOf(site)
                .filter(billing -> billing != Billing.IF_REMOTE
                        || known.isRemote(site.subject()).orElse(false))
                .isPresent();
    }

    private static List<String> namesOf(List<ScriptCalls.Call> calls) {
        return calls.stream().map(call -> call.site().name()).distinct().toList();
    }
}
