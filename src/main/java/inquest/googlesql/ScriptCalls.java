package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.CreateFunctionContext;
import inquest.googlesql.grammar.GoogleSqlParser.CreateModelContext;
import inquest.googlesql.grammar.GoogleSqlParser.DeleteContext;
import inquest.googlesql.grammar.GoogleSqlParser.ExecuteContext;
import inquest.googlesql.grammar.GoogleSqlParser.InsertContext;
import inquest.googlesql.grammar.GoogleSqlParser.MergeContext;
import inquest.googlesql.grammar.GoogleSqlParser.OptionContext;
import inquest.googlesql.grammar.GoogleSqlParser.StatementContext;
import inquest.googlesql.grammar.GoogleSqlParser.TableNameContext;
import inquest.googlesql.grammar.GoogleSqlParser.UpdateContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.antlr.v4.runtime.ParserRuleContext;

/** The calls in a script that are, or may be, billed outside BigQuery, and the routines and models that it defines. */
final class ScriptCalls {
    /** {@code billing} is IF_REMOTE only if the script does not settle that. {@code narrowing} may be empty. */
    record Call(CallSite site, Billing billing, String narrowing) {}

    /** {@code dml} is INSERT, MERGE, UPDATE, DELETE or empty, and {@code target} is as written, or empty. */
    record Caller(StatementContext syntax, String dml, String target, List<Call> calls) {}

    /** A function whose body calls a model counts as remote. The endpoint may be empty. */
    record Definition(String name, boolean isRemote, String endpoint) {}

    /** A call in text that could not be parsed. */
    record Unread(CallScan.Mention mention, int line, String reason) {}

    private final List<Caller> callers = new ArrayList<>();
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final List<Unread> unread = new ArrayList<>();
    private final List<ExecuteContext> dynamic = new ArrayList<>();
    private final NavigableMap<Integer, Integer> parsed = new TreeMap<>();
    private final NavigableMap<Integer, String> failures = new TreeMap<>();

    ScriptCalls(String sql, CallScan scan) {
        try {
            add(Script.parse(sql));
        } catch (Unresolvable e) {
            failures.put(1, e.reason());
        }
        int line = 1;
        int counted = 0;
        for (CallScan.Mention mention : failures.isEmpty() ? List.<CallScan.Mention>of() : scan.mentions()) {
            for (; counted < mention.start(); counted++) {
                line += sql.charAt(counted) == '\n' ? 1 : 0;
            }
            Map.Entry<Integer, Integer> before = parsed.floorEntry(mention.start());
            Map.Entry<Integer, String> failure = failures.floorEntry(line);
            if (failure != null && (before == null || before.getValue() <= mention.start())) {
                unread.add(new Unread(mention, failure.getKey(), failure.getValue()));
            }
        }
    }

    List<Caller> callers() {
        return callers;
    }

    Collection<Definition> definitions() {
        return definitions.values();
    }

    List<Unread> unread() {
        return unread;
    }

    /** The statements that run a string. */
    List<ExecuteContext> dynamic() {
        return dynamic;
    }

    Optional<Billing> billingOf(CallSite site) {
        String subject = site.subject();
        Definition own = definitions.get(subject.contains(".") ? subject : Names.key(subject));
        return own == null ? site.billing() : Optional.of(Billing.SERVICE).filter(remote -> own.isRemote());
    }

    private void add(List<Step> steps) {
        for (Step step : steps) {
            if (step instanceof Step.Statement statement) {
                cover(statement.syntax());
                add(statement.syntax());
            } else if (step instanceof Step.Broken broken) {
                failures.put(broken.line(), broken.reason());
            } else if (step instanceof Step.Block block) {
                for (Step.Branch branch : block.branches()) {
                    Optional.ofNullable(branch.head()).ifPresent(this::cover);
                    add(branch.steps());
                }
            }
        }
    }

    private void cover(ParserRuleContext syntax) {
        // A head that ends with the text has no last token of its own.
        parsed.put(Trees.start(syntax), Math.max(Trees.start(syntax), Trees.end(syntax)));
    }

    private void add(StatementContext statement) {
        List<Call> calls = CallSite.allIn(statement).stream()
                .flatMap(site -> billingOf(site).map(billing -> new Call(site, billing, Narrowing.of(site))).stream())
                .toList();
        TableNameContext named = statement.getRuleContext(TableNameContext.class, 0);
        String name = named == null ? "" : String.join(".", Names.of(named));
        if (statement instanceof CreateFunctionContext || statement instanceof CreateModelContext) {
            boolean wraps = statement instanceof CreateFunctionContext
                    && calls.stream().anyMatch(call -> call.billing() != Billing.IF_REMOTE);
            define(name.contains(".") ? name : Names.key(name), statement, wraps);
        } else if (statement instanceof ExecuteContext execute) {
            dynamic.add(execute);
        } else if (!calls.isEmpty()) {
            boolean isDml = statement instanceof InsertContext
                    || statement instanceof MergeContext
                    || statement instanceof UpdateContext
                    || statement instanceof DeleteContext;
            callers.add(new Caller(
                    statement, isDml ? statement.start.getText().toUpperCase(Locale.ROOT) : "", name, calls));
        }
    }

    private void define(String name, StatementContext statement, boolean wraps) {
        List<String> words = statement.getRuleContexts(OptionContext.class).stream()
                .flatMap(option -> Names.words(option).stream())
                .toList();
        int endpoint = words.indexOf("endpoint");
        definitions.put(
                name,
                new Definition(
                        name,
                        wraps || Collections.indexOfSubList(words, List.of("remote", "with", "connection")) >= 0,
                        statement instanceof CreateModelContext && endpoint >= 0 && endpoint + 2 < words.size()
                                ? CallSite.endpointOf(words.get(endpoint + 2))
                                : ""));
    }
}
