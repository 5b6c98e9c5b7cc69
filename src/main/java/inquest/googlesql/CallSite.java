package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ArgumentContext;
import inquest.googlesql.grammar.GoogleSqlParser.ArgumentsContext;
import inquest.googlesql.grammar.GoogleSqlParser.CallContext;
import inquest.googlesql.grammar.GoogleSqlParser.CommonTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.NameContext;
import inquest.googlesql.grammar.GoogleSqlParser.NamedContext;
import inquest.googlesql.grammar.GoogleSqlParser.NestedContext;
import inquest.googlesql.grammar.GoogleSqlParser.OperandContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeCallContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeContext;
import inquest.googlesql.grammar.GoogleSqlParser.PrimaryContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.ReferenceContext;
import inquest.googlesql.grammar.GoogleSqlParser.SelectContext;
import inquest.googlesql.grammar.GoogleSqlParser.StatementContext;
import inquest.googlesql.grammar.GoogleSqlParser.SuffixContext;
import inquest.googlesql.grammar.GoogleSqlParser.TableNameContext;
import inquest.googlesql.grammar.GoogleSqlParser.TupleContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement calls a function.
 *
 * @param node a table function's source or pipe, or the operand that starts with a scalar function
 */
record CallSite(String name, ParserRuleContext node, ArgumentsContext arguments) {
    /** Every call, but for those in WITH queries that never run. */
    static List<CallSite> allIn(ParserRuleContext statement) {
        List<CommonTableContext> unread = CommonTables.unread(statement);
        return Trees.all(statement, ArgumentsContext.class).stream()
                .flatMap(arguments -> of(arguments).stream())
                .filter(site -> unread.stream().noneMatch(common -> Trees.holds(common, site.node)))
                .toList();
    }

    /** The call that ends the dotted name with which an operand starts. */
    static @Nullable CallContext callOf(OperandContext operand) {
        if (!(operand.primary() instanceof ReferenceContext reference)) {
            return null;
        }
        return reference.call() != null
                ? reference.call()
                : operand.suffix().stream()
                        .takeWhile(suffix -> suffix.name() != null)
                        .map(SuffixContext::call)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    /** AI.EMBED and AI.SIMILARITY run inside BigQuery when they are given a model in place of an endpoint. */
    Optional<Billing> billing() {
        return name.matches("AI\\.(EMBED|SIMILARITY)") && labelled("model").isPresent()
                ? Optional.empty()
                : Billing.of(name);
    }

    /** The routine or model that decides whether the call is remote. */
    String subject() {
        return name.equals("ML.PREDICT") ? model() : name;
    }

    boolean isScalar() {
        return node instanceof OperandContext;
    }

    /** The BigQuery model that it is given, as written, or empty. */
    String model() {
        return arguments.argument().stream()
                .filter(argument -> argument.tableName() != null
                        && argument.table == null
                        && argument.start.getText().equalsIgnoreCase("model"))
                .map(argument -> String.join(".", Names.of(argument.tableName())))
                .findFirst()
                .orElse("");
    }

    /** The model of Vertex AI that it names, or empty. */
    String endpoint() {
        return labelled("endpoint")
                .map(ArgumentContext::expr)
                .map(expr -> endpointOf(expr.getText()))
                .orElse("");
    }

    /** From a literal that holds a model's name or address. Empty for any other text. */
    static String endpointOf(String literal) {
        return literal.matches("(['\"])[\\w.:/@-]+\\1")
                ? Names.key(literal.substring(1, literal.length() - 1).replaceAll("^.*/|@.*$", ""))
                : "";
    }

    /** The arguments of a table function that are tables or subqueries. */
    List<ArgumentContext> tables() {
        return arguments.argument().stream()
                .filter(argument -> argument.table != null || queryOf(argument) != null)
                .toList();
    }

    static @Nullable QueryContext queryOf(ArgumentContext argument) {
        PrimaryContext value = Trees.alone(argument.expr());
        while (value instanceof TupleContext tuple && tuple.expr().size() == 1) {
            value = Trees.alone(tuple.expr(0));
        }
        return value instanceof NestedContext nested && nested.start.getText().equals("(") ? nested.query() : null;
    }

    /** The arguments of a scalar function that vary by row. The rest of a built-in one's are settings. */
    List<ExprContext> values() {
        return arguments.argument().stream()
                .filter(argument -> argument.expr() != null)
                .filter(argument -> !Billing.isBuiltIn(name)
                        || (argument.label == null
                                ? arguments.argument().indexOf(argument) < (name.equals("AI.SIMILARITY") ? 2 : 1)
                                : Names.key(Names.of(argument.label)).matches("prompt|input|content[12]?")))
                .map(ArgumentContext::expr)
                .toList();
    }

    /** The SELECT, pipe or statement whose rows a scalar function is called for. */
    ParserRuleContext owner() {
        return Trees.around(node)
                .filter(outer -> outer instanceof SelectContext select
                        ? select.from() != null || !isValue(select)
                        : outer instanceof PipeContext || outer instanceof StatementContext)
                .findFirst()
                .orElse(node);
    }

    /** Whether a part is a subquery in an expression, as opposed to a table function's input. */
    static boolean isExpression(ParserRuleContext part) {
        return part instanceof NestedContext nested
                && Trees.around(nested)
                        .filter(ArgumentContext.class::isInstance)
                        .findFirst()
                        .filter(argument -> !(argument.getParent().getParent() instanceof CallContext))
                        .map(argument -> queryOf((ArgumentContext) argument))
                        .filter(nested.query()::equals)
                        .isEmpty();
    }

    private static boolean isValue(SelectContext select) {
        return isExpression(select.getParent().getParent().getParent());
    }

    private Optional<ArgumentContext> labelled(String label) {
        return arguments.argument().stream()
                .filter(argument ->
                        argument.label != null && Names.of(argument.label).equalsIgnoreCase(label))
                .findFirst();
    }

    private static Optional<CallSite> of(ArgumentsContext arguments) {
        ParserRuleContext parent = arguments.getParent();
        if (parent instanceof NamedContext || parent instanceof PipeCallContext) {
            String written = parent.getRuleContext(TableNameContext.class, 0).getText();
            return Optional.of(new CallSite(Billing.nameOf(written), parent, arguments));
        }
        if (parent instanceof CallContext call
                && call.getParent().getParent() instanceof OperandContext operand
                && call.equals(callOf(operand))) {
            String written = Trees.all(operand, NameContext.class).stream()
                    .filter(name -> Trees.end(name) <= Trees.start(call))
                    .map(NameContext::getText)
                    .collect(Collectors.joining("."));
            return Optional.of(new CallSite(Billing.nameOf(written), operand, arguments));
        }
        return Optional.empty();
    }
}
