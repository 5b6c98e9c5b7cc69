package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.GroupByContext;
import inquest.googlesql.grammar.GoogleSqlParser.ItemContext;
import inquest.googlesql.grammar.GoogleSqlParser.OrderByContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.ResultContext;
import inquest.googlesql.grammar.GoogleSqlParser.SelectContext;
import inquest.googlesql.grammar.GoogleSqlParser.SelectListContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Splits a SELECT with scalar calls in two: one that stores its rows and the calls' arguments, and one that calls. */
final class SelectCut {
    private final String sql;
    private final SelectContext select;
    private final List<CallSite> billed;
    private final Set<String> taken;
    private final List<String> stored = new ArrayList<>();
    private final List<String> storedNames = new ArrayList<>();
    private final List<String> laterNames = new ArrayList<>();

    SelectCut(String sql, SelectContext select, List<CallSite> billed) {
        this.sql = sql;
        this.select = select;
        this.billed = billed;
        taken = new HashSet<>(Names.words(select));
    }

    Cut into(String table) {
        SelectListContext list = select.selectList();
        if (billed.stream()
                .anyMatch(site -> site.isScalar() && site.owner().equals(select) && !Trees.holds(list, site.node()))) {
            throw new Unresolvable(
                    "the call is part of a condition, which cannot be split without knowing its columns");
        }
        List<ItemContext> items = list.items().item();
        if (list.getChildCount() > 2
                || items.stream().filter(item -> item.star() != null).count() > 1) {
            throw new Unresolvable("its SELECT has DISTINCT, AS STRUCT or several stars");
        }
        List<String> later = items.stream().map(this::split).toList();
        List<ParserRuleContext> parts = new ArrayList<>(List.of(select));
        Narrowing.queryOf(select)
                .filter(query -> query.limit() != null || query.orderBy() != null)
                .ifPresent(query -> parts.addAll(tailOf(query)));
        checkClauses(parts);
        if (stored.isEmpty() || Cut.hasTwins(storedNames)) {
            throw new Unresolvable("a table cannot hold its input until each column has a name of its own");
        }
        int end = Trees.end(parts.get(parts.size() - 1));
        String query = "SELECT " + String.join(", ", stored) + sql.substring(Trees.end(list), end);
        String star = storedNames.isEmpty() ? "*" : "* EXCEPT (" + quoted(storedNames) + ")";
        String columns =
                later.stream().map(item -> item.equals("*") ? star : item).collect(Collectors.joining(", "));
        return new Cut(
                Trees.start(select),
                end,
                Cut.standalone(sql, query, false, parts),
                "SELECT " + columns + "\nFROM " + table);
    }

    private static List<ParserRuleContext> tailOf(QueryContext query) {
        if (query.orderBy() != null && query.getParent() instanceof ResultContext) {
            throw new Unresolvable("a table would not keep the order of its rows");
        }
        return Stream.<ParserRuleContext>concat(Stream.ofNullable(query.orderBy()), Stream.ofNullable(query.limit()))
                .toList();
    }

    /** Stores what an item needs, and returns the item as the second SELECT has it. */
    private String split(ItemContext item) {
        List<CallSite> calls =
                billed.stream().filter(site -> Trees.holds(item, site.node())).toList();
        String name = Names.of(item);
        if (!calls.isEmpty()) {
            laterNames.add(Names.key(name));
            return RowArguments.replaced(sql, item, calls, value -> store(value, "argument"));
        }
        if (item.star() != null) {
            stored.add(Trees.text(sql, item));
            return "*";
        }
        // A stored NULL or string would no longer take the type of the column that it is written to.
        if (RowArguments.isConstant(item)) {
            laterNames.add(Names.key(name));
            return Trees.text(sql, item);
        }
        if (name.isEmpty()) {
            return store(item, "value");
        }
        if (Cut.isReserved(name) && item.alias() == null) {
            laterNames.add(Names.key(name));
            return store(item, "value") + " AS " + name;
        }
        stored.add(Trees.text(sql, item));
        storedNames.add(name);
        return quoted(List.of(name));
    }

    private String store(ParserRuleContext value, String stem) {
        String name = RowArguments.freshName(stem, taken);
        stored.add(Trees.text(sql, value) + " AS " + name);
        storedNames.add(name);
        return name;
    }

    /** The clauses that see the select list must not name a position in it, or what the first SELECT lacks. */
    private void checkClauses(List<ParserRuleContext> parts) {
        List<ParserRuleContext> clauses = new ArrayList<>(parts.subList(1, parts.size()));
        clauses.addAll(select.expr());
        List<ExprContext> keys = new ArrayList<>();
        clauses.stream()
                .filter(OrderByContext.class::isInstance)
                .forEach(order -> keys.addAll(order.getRuleContexts(ExprContext.class)));
        GroupByContext groups = select.groupBy();
        if (groups != null) {
            clauses.add(groups);
            keys.addAll(Trees.all(groups, ExprContext.class));
        }
        boolean looksBack = (groups != null && groups.items() == null)
                || keys.stream().anyMatch(key -> key.getText().matches("\\d+"))
                || clauses.stream()
                        .flatMap(clause -> Trees.columns(clause).stream())
                        .anyMatch(column -> laterNames.contains(Names.key(Names.of(column.name()))))
                || clauses.stream()
                        .anyMatch(clause -> billed.stream().anyMatch(site -> Trees.holds(clause, site.node())));
        if (looksBack) {
            throw new Unresolvable("its rows are grouped, sorted or kept by a position or by what the call returns");
        }
    }

    /** A name that was quoted may be a reserved word. */
    private String quoted(List<String> names) {
        return names.stream()
                .map(name -> sql.contains("`" + name + "`") || Tokens.literals().contains(name.toUpperCase(Locale.ROOT))
                        ? "`" + name + "`"
                        : name)
                .collect(Collectors.joining(", "));
    }
}
