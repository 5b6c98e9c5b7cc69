package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.ItemContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.ReferenceContext;
import inquest.googlesql.grammar.GoogleSqlParser.TupleContext;
import inquest.googlesql.grammar.GoogleSqlParser.WindowContext;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** The arguments of an expression's billed calls that vary by row, and so move into a stored table. */
final class RowArguments {
    /** Functions around a call that are known to work on one row, and so can stay with it. */
    private static final Pattern ROW_FUNCTIONS = Pattern.compile("(?i)lower|upper|[lr]?trim|concat|coalesce|ifnull"
            + "|nullif|substr(ing)?|replace|split|round|length|regexp_\\w+|json_\\w+|lax_\\w+|parse_\\w+|to_json\\w*"
            + "|string|bool|int64|float64");

    private RowArguments() {}

    /**
     * The text of {@code part} with each argument replaced by the column that {@code store} gives it. Throws
     * {@link Unresolvable} if the rest of it needs more of the row.
     */
    static String replaced(
            String sql, ParserRuleContext part, List<CallSite> calls, Function<ExprContext, String> store) {
        List<ExprContext> moved = calls.stream()
                .flatMap(site -> site.values().stream())
                .flatMap(RowArguments::elements)
                .filter(value ->
                        !isConstant(value) && calls.stream().noneMatch(site -> Trees.holds(value, site.node())))
                .sorted(Comparator.comparingInt(Trees::start))
                .toList();
        Predicate<ParserRuleContext> stays = inner -> moved.stream().noneMatch(value -> Trees.holds(value, inner));
        boolean usesMore = (part instanceof ItemContext item && item.star() != null)
                || Trees.columns(part).stream().anyMatch(stays)
                || Trees.all(part, QueryContext.class).stream().anyMatch(stays)
                || Trees.all(part, WindowContext.class).stream().anyMatch(stays)
                || CallSite.allIn(part).stream()
                        .filter(site -> stays.test(site.node()))
                        .anyMatch(site -> calls.contains(site)
                                ? site.name().equals("AI.AGG")
                                : !ROW_FUNCTIONS.matcher(site.name()).matches());
        if (usesMore) {
            throw new Unresolvable(
                    "the call is part of an expression that may skip it, aggregate it or read other columns");
        }
        StringBuilder text = new StringBuilder();
        int done = Trees.start(part);
        for (ExprContext value : moved) {
            text.append(sql, done, Trees.start(value)).append(store.apply(value));
            done = Trees.end(value);
        }
        return text.append(sql, done, Trees.end(part)).toString();
    }

    static boolean isConstant(ParserRuleContext part) {
        return Trees.all(part, ReferenceContext.class).isEmpty()
                && Trees.all(part, QueryContext.class).isEmpty();
    }

    /** A name that {@code taken} lacked, and now has. */
    static String freshName(String stem, Set<String> taken) {
        int number = 1;
        while (!taken.add(stem + "_" + number)) {
            number++;
        }
        return stem + "_" + number;
    }

    /** A prompt may be a tuple, whose nameless fields no table can hold. */
    private static Stream<ExprContext> elements(ExprContext value) {
        return Trees.alone(value) instanceof TupleContext tuple
                ? tuple.expr().stream().flatMap(RowArguments::elements)
                : Stream.of(value);
    }
}
