package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ExprContext;
import inquest.googlesql.grammar.GoogleSqlParser.OperandContext;
import inquest.googlesql.grammar.GoogleSqlParser.PrimaryContext;
import inquest.googlesql.grammar.GoogleSqlParser.ReferenceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Finds parts of a syntax tree, and their text. */
final class Trees {
    private Trees() {}

    /** In the order of the text, {@code root} included. */
    static <T extends ParserRuleContext> List<T> all(ParserRuleContext root, Class<T> type) {
        List<T> found = new ArrayList<>();
        collect(root, type, found);
        return found;
    }

    /** From the parent outwards. */
    static Stream<ParserRuleContext> around(ParserRuleContext node) {
        return Stream.iterate(node.getParent(), Objects::nonNull, ParserRuleContext::getParent);
    }

    static boolean holds(@Nullable ParserRuleContext outer, ParserRuleContext inner) {
        return outer != null && start(outer) <= start(inner) && end(inner) <= end(outer);
    }

    static int start(ParserRuleContext node) {
        return node.start.getStartIndex();
    }

    static int end(ParserRuleContext node) {
        return node.stop.getStopIndex() + 1;
    }

    static String text(String sql, ParserRuleContext node) {
        return sql.substring(start(node), end(node));
    }

    /** What stands alone in an expression, with no operator and no suffix. */
    static @Nullable PrimaryContext alone(@Nullable ExprContext expr) {
        OperandContext operand = expr == null ? null : Names.sole(expr);
        return operand == null || !operand.suffix().isEmpty() ? null : operand.primary();
    }

    /** The names that are no function's: columns, and what cannot be told from them. */
    static List<ReferenceContext> columns(ParserRuleContext root) {
        return all(root, ReferenceContext.class).stream()
                .filter(name -> CallSite.callOf((OperandContext) name.getParent()) == null)
                .toList();
    }

    private static <T> void collect(ParserRuleContext node, Class<T> type, List<T> found) {
        if (type.isInstance(node)) {
            found.add(type.cast(node));
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            if (node.getChild(i) instanceof ParserRuleContext child) {
                collect(child, type, found);
            }
        }
    }
}
