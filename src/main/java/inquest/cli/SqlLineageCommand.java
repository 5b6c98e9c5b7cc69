package inquest.cli;

import inquest.googlesql.Catalog;
import inquest.googlesql.Defaults;
import inquest.lineage.Lineage;
import inquest.lineage.SqlFlows;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Selection;
import inquest.store.Store;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest sql-lineage}. */
@Command(name = "sql-lineage", description = "Prints the column lineage of BigQuery SQL files, without running them.")
final class SqlLineageCommand implements Runnable {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Each is a script of its own, in UTF-8.")
    private List<Path> files = List.of();

    @Option(names = "--project", paramLabel = "P", description = "For names that have none.")
    private String project = "";

    @Option(names = "--dataset", paramLabel = "D", description = "For names that have none.")
    private String dataset = "";

    @Mixin
    private final OutputOptions output = new OutputOptions();

    private final Invocation invocation;

    SqlLineageCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        Terminal terminal = invocation.terminal();
        try (Store store = invocation.storeIfAny()) {
            List<SqlFlows> scripts = store.read(terminal.work(), db -> analyze(Lineage.catalog(db)));
            List<Row> rows =
                    scripts.stream().flatMap(script -> script.rows().stream()).toList();
            List<Field> brief = SqlFlows.FIELDS.subList(files.size() > 1 ? 0 : 1, SqlFlows.FIELDS.size() - 1);
            output.print(terminal, store, Selection.of(SqlFlows.FIELDS, rows), brief, ZoneOffset.UTC);
            terminal.say(SqlFlows.summary(scripts.stream()
                    .flatMap(script -> script.outcomes().stream())
                    .toList()));
        }
    }

    private List<SqlFlows> analyze(Catalog catalog) {
        List<SqlFlows> scripts = new ArrayList<>();
        for (Path file : files) {
            SqlFlows flows = SqlFlows.of(file.toString(), SqlFile.read(file), Defaults.of(project, dataset), catalog);
            flows.doubts().forEach(doubt -> invocation.terminal().say(file + ": " + doubt));
            scripts.add(flows);
        }
        return scripts;
    }
}
