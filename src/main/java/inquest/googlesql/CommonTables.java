package inquest.googlesql;

import inquest.googlesql.grammar.GoogleSqlParser.ArgumentContext;
import inquest.googlesql.grammar.GoogleSqlParser.CommonTableContext;
import inquest.googlesql.grammar.GoogleSqlParser.NamedContext;
import inquest.googlesql.grammar.GoogleSqlParser.PipeWithContext;
import inquest.googlesql.grammar.GoogleSqlParser.QueryContext;
import inquest.googlesql.grammar.GoogleSqlParser.TableNameContext;
import inquest.googlesql.grammar.GoogleSqlParser.WithContext;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Tells which names in a statement stand for its WITH queries. */
final class CommonTables {
    private CommonTables() {}

    static Optional<CommonTableContext> named(TableNameContext table) {
        String name = Names.key(String.join(".", Names.of(table)));
        return Trees.around(table)
                .flatMap(outer -> outer instanceof QueryContext query ? innermostFirst(query) : Stream.empty())
                .filter(common -> Names.key(Names.of(common.name())).equals(name))
                .filter(common -> Trees.end(common) <= Trees.start(table) || isRecursive(common))
                .findFirst();
    }

    /** Those outside {@code part} that it reads, also through others, in the order of the text. */
    static List<CommonTableContext> neededBy(ParserRuleContext part) {
        Set<CommonTableContext> needed = new HashSet<>();
        Deque<ParserRuleContext> open = new ArrayDeque<>(List.of(part));
        while (!open.isEmpty()) {
            ParserRuleContext reader = open.pop();
            readIn(reader)
                    .filter(common -> !Trees.holds(reader, common) && needed.add(common))
                    .forEach(open::push);
        }
        return needed.stream().sorted(Comparator.comparingInt(Trees::start)).toList();
    }

    /** Those that nothing reads, and that therefore never run. */
    static List<CommonTableContext> unread(ParserRuleContext statement) {
        Set<CommonTableContext> read = readIn(statement).collect(Collectors.toSet());
        return Trees.all(statement, CommonTableContext.class).stream()
                .filter(common -> common.getParent() instanceof WithContext && !read.contains(common))
                .toList();
    }

    static boolean isRecursive(CommonTableContext common) {
        return common.getParent() instanceof WithContext with && with.recursive != null;
    }

    private static Stream<CommonTableContext> readIn(ParserRuleContext part) {
        return Trees.all(part, TableNameContext.class).stream()
                .filter(name -> name.getParent() instanceof NamedContext source
                        ? source.arguments() == null
                        : name.getParent() instanceof ArgumentContext argument && argument.table != null)
                .flatMap(name -> named(name).stream());
    }

    private static Stream<CommonTableContext> innermostFirst(QueryContext query) {
        return Stream.concat(
                        Stream.ofNullable(query.with()),
                        query.getRuleContexts(PipeWithContext.class).stream().map(PipeWithContext::with))
                .flatMap(with -> with.commonTable().stream())
                .sorted(Comparator.comparingInt(Trees::start).reversed());
    }
}
