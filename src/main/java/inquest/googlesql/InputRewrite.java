package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.CommonTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.MergeContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryParameterContext;
import inquest.googlesql.grammar.GoogleSqlParser.SourceContext;
import inquest.googlesql.grammar.GoogleSqlParser.StatementContext;
import inquest.googlesql.grammar.GoogleSqlParser.SubqueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.WithContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rewrites a statement so that each narrowed input of a billed call is stored first. */
final class InputRewrite {
    private static final int MOST_INPUTS = 20;
    private static final String STEM = "model_input";

    private static final String DATAFORM = """
            -- Keep the file's config block, and put back its uses of ref(), self() and when(incremental()).
            pre_operations {
            %s
            }

            %s""";

    private final Predicate<CallSite> isBilled;
    private final List<String> steps = new ArrayList<>();
    private String sql;
    private StatementContext syntax;

    private InputRewrite(String statement, Predicate<CallSite> isBilled) {
        this.isBilled = isBilled;
        sql = statement;
        syntax = parse(statement);
    }

    /**
     * Each form that suits the statement, with no final semicolon. Throws {@link Unresolvable} with the reason if none is
     * sure to give the same rows.
     *
     * @param target what it writes, as written, or empty
     * @param script the text around it, whose names a new table must not take
     */
    static Map<SafeForm, String> of(String statement, String target, String script, Predicate<CallSite> isBilled) {
        Map<SafeForm, String> forms = new EnumMap<>(SafeForm.class);
        InputRewrite temp = new InputRewrite(statement, isBilled);
        temp.storeInputs("CREATE OR REPLACE TEMP TABLE ", script, name -> name);
        forms.put(SafeForm.TEMP, temp.script());
        String before = String.join(";\n\n", temp.steps);
        temp.body().ifPresent(body -> forms.put(SafeForm.DATAFORM, DATAFORM.formatted(before, body)));
        if (target.contains(".") && !Names.key(target).startsWith("_session.")) {
            InputRewrite plain = new InputRewrite(statement, isBilled);
            plain.storeInputs("CREATE OR REPLACE TABLE ", script, name -> "`" + target + "__" + name + "`");
            forms.put(SafeForm.TABLE, plain.script());
        }
        return forms;
    }

    private void storeInputs(String create, String script, UnaryOperator<String> tableNamed) {
        if (Trees.all(syntax, QueryParameterContext.class).stream().anyMatch(parameter -> parameter.name() == null)) {
            throw new Unresolvable("moving its input would change the order of its ? parameters");
        }
        String taken = Names.key(script);
        Iterator<String> names = Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? STEM : STEM + "_" + number)
                .filter(name -> !taken.contains(name))
                .iterator();
        while (true) {
            List<CallSite> billed =
                    CallSite.allIn(syntax).stream().filter(isBilled).toList();
            // The innermost goes first, so that what is stored holds no narrowed call either.
            Optional<CallSite> next = billed.stream()
                    .filter(site -> !Narrowing.of(site).isEmpty())
                    .min(Comparator.comparingInt(site -> Trees.end(site.isScalar() ? site.owner() : site.node())));
            if (next.isEmpty()) {
                return;
            }
            if (steps.size() == MOST_INPUTS) {
                throw new Unresolvable("it has more than " + MOST_INPUTS + " such inputs");
            }
            String table = tableNamed.apply(names.next());
            Cut cut = Cut.of(sql, next.get(), billed, table);
            steps.add(create + table + " AS\n" + cut.query());
            replaceBy(cut.applyTo(sql));
            dropUnread();
        }
    }

    private void dropUnread() {
        for (List<CommonTableContext> unread = CommonTables.unread(syntax);
                !unread.isEmpty();
                unread = CommonTables.unread(syntax)) {
            CommonTableContext common = unread.get(0);
            WithContext with = (WithContext) common.getParent();
            List<CommonTableContext> all = with.commonTable();
            int place = all.indexOf(common);
            if (all.size() > 1) {
                int from = place == 0 ? Trees.start(common) : Trees.end(all.get(place - 1));
                replaceBy(sql.substring(0, from)
                        + sql.substring(place == 0 ? Trees.start(all.get(1)) : Trees.end(common)));
            } else if (with.getParent() instanceof QueryContext) {
                replaceBy(sql.substring(0, Trees.start(with))
                        + sql.substring(Trees.end(with)).stripLeading());
            } else {
                return;
            }
        }
    }

    private void replaceBy(String statement) {
        sql = statement;
        syntax = parse(statement);
    }

    private String script() {
        return String.join(";\n\n", steps) + ";\n\n" + sql;
    }

    /** The query that Dataform would wrap in this statement. */
    private Optional<String> body() {
        if (syntax instanceof MergeContext merge) {
            SourceContext source = merge.fromItem().source();
            return Optional.of(
                    source instanceof SubqueryContext subquery
                            ? Trees.text(sql, subquery.query())
                            : "SELECT * FROM " + Trees.text(sql, source));
        }
        return Optional.ofNullable(syntax.getRuleContext(QueryContext.class, 0)).map(query -> Trees.text(sql, query));
    }

    private static StatementContext parse(String statement) {
        if (Script.parse(statement).get(0) instanceof Step.Statement parsed) {
            return parsed.syntax();
        }
        throw new Unresolvable("the result could not be read back");
    }
}
