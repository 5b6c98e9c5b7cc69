package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.AssignmentContext;
import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.UpdateContext;
import inquest.googlesql.grammar.GoogleSqlParser.WhereContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Stores the distinct arguments of the calls in an UPDATE's SET, and joins the results back by them, since the text
 * names no key. As JSON, a NULL, an array and a struct can be compared too.
 */
final class UpdateCut {
    private final String sql;
    private final UpdateContext update;
    private final List<CallSite> billed;
    private final Set<String> taken;
    private final List<Argument> arguments = new ArrayList<>();

    private record Argument(String text, String column, String key) {
        String json() {
            return "TO_JSON_STRING(" + text + ")";
        }
    }

    UpdateCut(String sql, UpdateContext update, List<CallSite> billed) {
        this.sql = sql;
        this.update = update;
        this.billed = billed;
        taken = new HashSet<>(Names.words(update));
    }

    Cut into(String table) {
        WhereContext where = update.where();
        if (!callsIn(where).isEmpty() || Names.words(where).contains("rand")) {
            throw new Unresolvable("its condition calls a model or RAND, and would have to run twice");
        }
        String answers = RowArguments.freshName("answers", taken);
        List<String> assignments = new ArrayList<>();
        List<String> results = new ArrayList<>();
        for (AssignmentContext assignment : update.assignments().assignment()) {
            List<CallSite> calls = callsIn(assignment);
            if (calls.isEmpty()) {
                assignments.add(Trees.text(sql, assignment));
            } else {
                String result = RowArguments.freshName("result", taken);
                results.add(RowArguments.replaced(sql, assignment.expr(), calls, this::store) + " AS " + result);
                assignments.add(Trees.text(sql, assignment.path()) + " = " + answers + "." + result);
            }
        }
        if (arguments.isEmpty()) {
            throw new Unresolvable("the call has no argument that varies by row");
        }
        String keys = each(", ", Argument::key);
        String target = Trees.text(sql, update.tableName())
                + (update.alias() == null ? "" : " " + Trees.text(sql, update.alias()));
        return new Cut(
                Trees.start(update.assignments()),
                Trees.end(where),
                "SELECT "
                        + each(
                                ", ",
                                one -> one.json() + " AS " + one.key() + ", ANY_VALUE(" + one.text() + ") AS "
                                        + one.column())
                        + "\nFROM " + target + " " + Trees.text(sql, where) + "\nGROUP BY "
                        + each(", ", one -> String.valueOf(2 * arguments.indexOf(one) + 1)),
                "SET " + String.join(", ", assignments) + "\nFROM (SELECT " + keys + ", " + String.join(", ", results)
                        + " FROM " + table + ") AS " + answers + "\nWHERE (" + Trees.text(sql, where.expr()) + ") AND "
                        + each(" AND ", one -> one.json() + " = " + answers + "." + one.key()));
    }

    private String store(ExprContext value) {
        boolean mayChange = Names.words(value).stream()
                        .anyMatch(word -> word.matches("rand|generate_uuid|current_(date|time\\w*|datetime)"))
                || !Trees.all(value, QueryContext.class).isEmpty()
                || CallSite.allIn(value).stream().anyMatch(site -> site.name().contains("."));
        if (mayChange) {
            throw new Unresolvable(
                    "results are joined back by the call's arguments, which may differ from step to step");
        }
        Argument argument = new Argument(
                Trees.text(sql, value),
                RowArguments.freshName("argument", taken),
                RowArguments.freshName("key", taken));
        arguments.add(argument);
        return argument.column();
    }

    private List<CallSite> callsIn(ParserRuleContext part) {
        return billed.stream().filter(site -> Trees.holds(part, site.node())).toList();
    }

    private String each(String separator, Function<Argument, String> text) {
        return arguments.stream().map(text).collect(Collectors.joining(separator));
    }
}
