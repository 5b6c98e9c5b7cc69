package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ArgumentContext;
import inquest.googlesql.grammar.GoogleSqlParser.CommonTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.FromContext;
import inquest.googlesql.grammar.GoogleSqlParser.FromItemContext;
import inquest.googlesql.grammar.GoogleSqlParser.NamedContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.SelectContext;
import inquest.googlesql.grammar.GoogleSqlParser.UpdateContext;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * A part of a statement that moves into a table of its own.
 *
 * @param from where the part starts in the statement's text, and {@code to} where it ends
 * @param query what fills the table
 * @param replacement what reads it in the part's place
 */
record Cut(int from, int to, String query, String replacement) {
    /** Throws {@link Unresolvable} with the reason if no cut is sure to give the same rows. */
    static Cut of(String sql, CallSite site, List<CallSite> billed, String table) {
        if (site.node() instanceof PipeContext || site.owner() instanceof PipeContext) {
            throw new Unresolvable("its input is a pipe, whose table aliases a stored table would lose");
        }
        if (!site.isScalar()) {
            ArgumentContext input = site.tables().stream()
                    .filter(argument -> Narrowing.narrows(site, argument))
                    .findFirst()
                    .orElseThrow();
            return ofArgument(sql, input, table);
        }
        if (site.owner() instanceof SelectContext select) {
            return new SelectCut(sql, select, billed).into(table);
        }
        if (site.owner() instanceof UpdateContext update && update.from() == null) {
            return new UpdateCut(sql, update, billed).into(table);
        }
        throw new Unresolvable("the call is made for the rows that the statement itself matches, and the text names no"
                + " key by which to join stored results back");
    }

    /** {@code query} under the WITH queries that {@code parts} read. Throws if they may depend on an outer row. */
    static String standalone(String sql, String query, boolean hasWith, List<? extends ParserRuleContext> parts) {
        List<CommonTableContext> needed = parts.stream()
                .flatMap(part -> CommonTables.neededBy(part).stream())
                .distinct()
                .sorted(Comparator.comparingInt(Trees::start))
                .toList();
        parts.forEach(Cut::checkUncorrelated);
        if (needed.stream().anyMatch(CommonTables::isRecursive)) {
            throw new Unresolvable("its input reads a recursive WITH");
        }
        if (hasTwins(needed.stream().map(common -> Names.of(common.name())).toList())) {
            throw new Unresolvable("its input reads two WITH queries of one name");
        }
        return needed.isEmpty()
                ? query
                : needed.stream()
                                .map(common -> Trees.text(sql, common))
                                .collect(Collectors.joining(",\n", "WITH ", "\n"))
                        + (hasWith ? "SELECT * FROM (" + query + ")" : query);
    }

    static boolean hasTwins(List<String> names) {
        return names.stream().map(Names::key).distinct().count() < names.size();
    }

    /** Whether no table may have a column of this name, which is that of a pseudocolumn. */
    static boolean isReserved(String name) {
        return name.matches("(?i)_(partition|table_|file_).*");
    }

    String applyTo(String sql) {
        return sql.substring(0, from) + replacement + sql.substring(to);
    }

    private static Cut ofArgument(String sql, ArgumentContext input, String table) {
        QueryContext subquery = CallSite.queryOf(input);
        QueryContext rows = subquery != null
                ? subquery
                : CommonTables.named(input.table).orElseThrow().query();
        checkStorable(rows);
        checkNotLateral(input);
        String query = subquery == null ? "SELECT * FROM " + Trees.text(sql, input.table) : Trees.text(sql, subquery);
        String label = input.label == null ? "" : Trees.text(sql, input.label) + " => ";
        return new Cut(
                Trees.start(input),
                Trees.end(input),
                standalone(sql, query, subquery != null && subquery.with() != null, List.of(input)),
                label + "(SELECT * FROM " + table + ")");
    }

    private static void checkStorable(QueryContext query) {
        if (query.term().isEmpty() || !query.pipe().isEmpty()) {
            return;
        }
        SelectContext select = query.term(0).select();
        if (select == null) {
            checkStorable(query.term(0).query());
            return;
        }
        List<String> names = select.selectList().items().item().stream()
                .filter(item -> item.star() == null)
                .map(Names::of)
                .toList();
        if (select.selectList().struct != null
                || select.selectList().value != null
                || names.contains("")
                || names.stream().anyMatch(Cut::isReserved)
                || hasTwins(names)) {
            throw new Unresolvable("a table cannot hold its input until each column has a name of its own");
        }
    }

    /** Without the tables' columns, any name in an expression's subquery may be the outer row's. */
    private static void checkUncorrelated(ParserRuleContext part) {
        if (Trees.around(part).anyMatch(CallSite::isExpression)) {
            throw new Unresolvable("its input lies in a subquery that may be correlated with the row around it");
        }
    }

    private static void checkNotLateral(ArgumentContext input) {
        Set<String> outer = Trees.around(input)
                .filter(FromContext.class::isInstance)
                .flatMap(from -> Trees.all(from, FromItemContext.class).stream())
                .filter(item -> Trees.end(item) <= Trees.start(input))
                .map(Cut::aliasOf)
                .collect(Collectors.toCollection(HashSet::new));
        Trees.all(input, FromItemContext.class).stream().map(Cut::aliasOf).forEach(outer::remove);
        boolean namesOuter = Stream.concat(
                        Trees.columns(input).stream().map(column -> Names.of(column.name())),
                        Trees.all(input, NamedContext.class).stream()
                                .map(table -> Names.of(table.tableName()).get(0)))
                .anyMatch(name -> outer.contains(Names.key(name)));
        if (namesOuter) {
            throw new Unresolvable("its input is correlated with a table that it is joined to");
        }
    }

    private static String aliasOf(FromItemContext item) {
        if (!item.alias().isEmpty()) {
            return Names.key(Names.of(item.alias(0).name()));
        }
        return item.source() instanceof NamedContext named ? Names.key(Names.last(Names.of(named.tableName()))) : "";
    }
}
