package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ArgumentContext;
import inquest.googlesql.grammar.GoogleSqlParser.CommonTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.DeleteContext;
import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.FromContext;
import inquest.googlesql.grammar.GoogleSqlParser.FromItemContext;
import inquest.googlesql.grammar.GoogleSqlParser.JoinContext;
import inquest.googlesql.grammar.GoogleSqlParser.JoinedContext;
import inquest.googlesql.grammar.GoogleSqlParser.MergeContext;
import inquest.googlesql.grammar.GoogleSqlParser.NamedContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeCombineContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeFilterContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeJoinContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.ReferenceContext;
import inquest.googlesql.grammar.GoogleSqlParser.SelectContext;
import inquest.googlesql.grammar.GoogleSqlParser.SetOperatorContext;
import inquest.googlesql.grammar.GoogleSqlParser.SubqueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.TableNameContext;
import inquest.googlesql.grammar.GoogleSqlParser.TermContext;
import inquest.googlesql.grammar.GoogleSqlParser.TupleContext;
import inquest.googlesql.grammar.GoogleSqlParser.UpdateContext;
import inquest.googlesql.grammar.GoogleSqlParser.WhereContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Finds what keeps rows from a call, and so would be paid for if the optimiser ran it after the call. */
final class Narrowing {
    /** The most telling first. */
    private enum Kind {
        ANTI_JOIN("an anti-join"),
        FILTER("a filter"),
        QUALIFY("a QUALIFY"),
        HAVING("a HAVING"),
        SET("an EXCEPT or INTERSECT"),
        LIMIT("a LIMIT or sample"),
        JOIN("an inner join"),
        MATCH("the MERGE's own match");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private final CallSite site;
    private final Set<Kind> found = EnumSet.noneOf(Kind.class);
    private final Set<CommonTableContext> followed = new HashSet<>();
    private final Deque<QueryContext> open = new ArrayDeque<>();

    private Narrowing(CallSite site) {
        this.site = site;
    }

    /** Such as "an anti-join". Empty if the call is given whole tables. */
    static String of(CallSite site) {
        Narrowing narrowing = new Narrowing(site);
        if (site.isScalar()) {
            narrowing.scalar();
        } else if (site.node() instanceof PipeContext pipe) {
            narrowing.before(pipe);
        } else {
            site.tables().forEach(narrowing::argument);
        }
        return narrowing.finish();
    }

    static boolean narrows(CallSite site, ArgumentContext table) {
        Narrowing narrowing = new Narrowing(site);
        narrowing.argument(table);
        return !narrowing.finish().isEmpty();
    }

    /** The query whose ORDER BY and LIMIT belong to this SELECT alone, if there is one. */
    static Optional<QueryContext> queryOf(SelectContext select) {
        return Optional.of((QueryContext) select.getParent().getParent())
                .filter(query -> query.term().size() == 1);
    }

    /** WITH queries wait in a list, since a chain of them can be longer than the stack is deep. */
    private String finish() {
        while (!open.isEmpty()) {
            query(open.pop(), Integer.MAX_VALUE);
        }
        return found.stream().findFirst().map(kind -> kind.words).orElse("");
    }

    private void scalar() {
        List<ReferenceContext> columns = site.values().stream()
                .flatMap(value -> Trees.columns(value).stream())
                .toList();
        ParserRuleContext owner = site.owner();
        // An embedding of constants is the same for every row, and is what a search compares with.
        if (columns.isEmpty() && site.billing().orElse(Billing.SERVICE) == Billing.EMBEDDING) {
            return;
        }
        if (owner instanceof SelectContext select) {
            select(select);
            queryOf(select)
                    .filter(query -> Trees.holds(select.selectList(), site.node()))
                    .ifPresent(query -> note(Kind.LIMIT, query.limit()));
        } else if (owner instanceof PipeContext pipe) {
            before(pipe);
            if (pipe instanceof PipeFilterContext filter) {
                where(filter.where(), null);
            }
        } else if (owner instanceof UpdateContext update) {
            from(update.from());
            if (update.from() == null || !isFixedSource(update.from().fromItem(0), columns)) {
                where(update.where(), update.from());
            }
        } else if (owner instanceof DeleteContext delete) {
            where(delete.where(), null);
        } else if (owner instanceof MergeContext merge) {
            item(merge.fromItem());
            if (!isFixedSource(merge.fromItem(), columns)) {
                found.add(Kind.MATCH);
            }
        }
    }

    /** Whether the values all come from a table with no dataset, which is a temp table made for the purpose. */
    private static boolean isFixedSource(FromItemContext item, List<ReferenceContext> columns) {
        if (!(item.source() instanceof NamedContext table)
                || Names.of(table.tableName()).size() > 1) {
            return false;
        }
        String alias = item.alias().isEmpty()
                ? Names.of(table.tableName()).get(0)
                : Names.of(item.alias(0).name());
        return columns.stream().allMatch(column -> Names.of(column.name()).equalsIgnoreCase(alias));
    }

    private void before(PipeContext pipe) {
        query((QueryContext) pipe.getParent(), Trees.start(pipe));
    }

    private void argument(ArgumentContext argument) {
        Optional.ofNullable(CallSite.queryOf(argument)).ifPresent(open::push);
        Optional.ofNullable(argument.table).ifPresent(this::table);
    }

    private void query(QueryContext query, int until) {
        for (TermContext term : query.term()) {
            if (term.select() == null) {
                open.push(term.query());
            } else {
                select(term.select());
            }
        }
        query.setOperator().forEach(this::combination);
        note(Kind.LIMIT, query.limit());
        from(query.from());
        query.pipe().stream().filter(pipe -> Trees.start(pipe) < until).forEach(pipe -> pipe(pipe, query));
    }

    private void pipe(PipeContext pipe, QueryContext query) {
        if (pipe instanceof PipeFilterContext filter) {
            where(filter.where(), query);
            note(Kind.LIMIT, filter.limit());
            note(Kind.LIMIT, filter.sample());
        } else if (pipe instanceof PipeJoinContext joined) {
            join(joined.join());
        } else if (pipe instanceof PipeCombineContext combined) {
            combination(combined.setOperator());
            combined.query().forEach(open::push);
        }
    }

    private void combination(SetOperatorContext operator) {
        if (!operator.kind.getText().equalsIgnoreCase("union")) {
            found.add(Kind.SET);
        }
    }

    private void select(SelectContext select) {
        from(select.from());
        where(select.where(), select.from());
        for (ExprContext condition : select.expr()) {
            String keyword =
                    select.getChild(select.children.indexOf(condition) - 1).getText();
            if (keepsRowsBack(condition)) {
                found.add(keyword.equalsIgnoreCase("having") ? Kind.HAVING : Kind.QUALIFY);
            }
        }
    }

    private void where(@Nullable WhereContext where, @Nullable ParserRuleContext from) {
        if (where != null && keepsRowsBack(where.expr())) {
            String words = " " + String.join(" ", Names.words(where)) + " ";
            boolean joinsOuter = from != null
                    && Trees.all(from, JoinContext.class).stream()
                            .anyMatch(join -> join.side != null && !isInner(join) && !isCross(join));
            boolean isAnti = words.contains(" not exists ")
                    || words.contains(" not in ( select ")
                    || (joinsOuter && words.contains(" is null "));
            found.add(isAnti ? Kind.ANTI_JOIN : Kind.FILTER);
        }
    }

    /** A condition that is only the call itself spares it no row. */
    private boolean keepsRowsBack(ExprContext condition) {
        return Trees.holds(condition, site.node())
                ? conjunctions(condition) > 0
                : !condition.getText().matches("(?i)\\(*(true|1=1)\\)*");
    }

    private static long conjunctions(ExprContext condition) {
        if (Trees.alone(condition) instanceof TupleContext tuple && tuple.expr().size() == 1) {
            return conjunctions(tuple.expr(0));
        }
        return condition.operator().stream()
                .map(operator -> Names.key(operator.getText()))
                .mapToLong(operator -> operator.equals("and") ? 1 : operator.endsWith("between") ? -1 : 0)
                .sum();
    }

    private void from(@Nullable FromContext from) {
        if (from != null) {
            from.fromItem().forEach(this::item);
            from.join().forEach(this::join);
        }
    }

    private void join(JoinContext join) {
        // A table function gets every row of a LEFT JOIN's left side, whatever narrows the right.
        if (site.isScalar() || join.side == null || !join.side.getText().equalsIgnoreCase("left")) {
            item(join.fromItem());
        }
        if (isInner(join) && join.condition().stream().anyMatch(on -> on.expr() == null || keepsRowsBack(on.expr()))) {
            found.add(Kind.JOIN);
        }
    }

    private static boolean isInner(JoinContext join) {
        return join.side == null || join.side.getText().equalsIgnoreCase("inner");
    }

    private static boolean isCross(JoinContext join) {
        return join.side.getText().equalsIgnoreCase("cross");
    }

    private void item(FromItemContext item) {
        item.sample().forEach(sample -> found.add(Kind.LIMIT));
        if (item.source() instanceof SubqueryContext subquery) {
            open.push(subquery.query());
        } else if (item.source() instanceof JoinedContext joined) {
            from(joined.from());
        } else if (item.source() instanceof NamedContext named) {
            if (named.arguments() == null) {
                table(named.tableName());
            } else {
                named.arguments().argument().forEach(this::argument);
            }
        }
    }

    private void table(TableNameContext name) {
        CommonTables.named(name).filter(followed::add).ifPresent(common -> open.push(common.query()));
    }

    private void note(Kind kind, @Nullable ParserRuleContext clause) {
        if (clause != null) {
            found.add(kind);
        }
    }
}
