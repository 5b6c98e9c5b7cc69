package inquest.cli;

import inquest.cost.RemoteModelViews;
import inquest.googlesql.CheckedStatement;
import inquest.googlesql.ModelCheck;
import inquest.googlesql.RemoteNames;
import inquest.googlesql.SafeForm;
import inquest.model.InquestException;
import inquest.model.Row;
import inquest.question.Field;
import inquest.question.Selection;
import inquest.store.Store;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest check-sql}. */
@Command(
        name = "check-sql",
        description = "Finds BigQuery SQL that may pay a remote model for rows it filters out, and rewrites it.")
final class CheckSqlCommand implements Runnable {
    private static final List<Field> FIELDS = List.of(
            Field.of("file", "File", Field.Type.NAME),
            Field.of("line", "Line", Field.Type.COUNT),
            Field.of("verdict", "Verdict", Field.Type.NAME),
            Field.of("target", "Target", Field.Type.NAME),
            Field.of("functions", "Calls", Field.Type.NAME),
            Field.of("explanation", "Explanation", Field.Type.TEXT),
            Field.of("rewrite", "Rewrite", Field.Type.TEXT));

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Each is a script of its own, in UTF-8.")
    private List<Path> files = List.of();

    @Option(
            names = "--remote",
            paramLabel = "DATASET.NAME",
            split = ",",
            description = "Functions or models that are remote, besides those that the source or the file tells of.")
    private List<String> remote = List.of();

    @Option(
            names = "--rewrite",
            paramLabel = "temp|dataform|table",
            description = "Print the safe SQL instead: with a temp table, for Dataform, or with a plain table.")
    private @Nullable SafeForm form;

    @Mixin
    private final OutputOptions output = new OutputOptions();

    private final Invocation invocation;

    CheckSqlCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        if (form != null && files.size() > 1) {
            throw InquestException.input("--rewrite takes one file at a time.");
        }
        Terminal terminal = invocation.terminal();
        try (Store store = invocation.storeIfAny()) {
            RemoteNames known =
                    store.read(terminal.work(), RemoteModelViews::remoteNames).andRemote(remote);
            List<Row> rows = new ArrayList<>();
            List<String> remarks = new ArrayList<>();
            for (Path file : files) {
                ModelCheck check = new ModelCheck(SqlFile.read(file), known);
                for (CheckedStatement statement : check.statements()) {
                    rows.add(rowOf(file, statement));
                    if (statement.verdict() != CheckedStatement.Verdict.SAFE) {
                        remarks.add(file + ", line " + statement.line() + ": " + remark(statement));
                    }
                }
                remarks.add(file + ": " + check.summary());
                if (form != null) {
                    terminal.out().println(check.rewritten(form).stripTrailing());
                }
            }
            if (form == null) {
                output.print(terminal, store, Selection.of(FIELDS, rows), FIELDS.subList(0, 5), ZoneOffset.UTC);
            }
            remarks.forEach(terminal::say);
        }
    }

    private String remark(CheckedStatement statement) {
        if (statement.rewrites().isEmpty()) {
            return statement.explanation()
                    + statement
                            .whyNoRewrite()
                            .map(why -> " " + why + " " + CheckedStatement.BY_HAND)
                            .orElse("");
        }
        if (form == null) {
            return statement.explanation() + " --rewrite temp prints it safe.";
        }
        return statement.rewrites().containsKey(form)
                ? "Rewritten."
                : "Left as it is, since that form does not suit it. Use --rewrite temp.";
    }

    private static Row rowOf(Path file, CheckedStatement statement) {
        Map<String, Object> values = new HashMap<>(Map.of(
                "file", file.toString(),
                "line", (long) statement.line(),
                "verdict", statement.verdict().title(),
                "target", statement.target(),
                "functions", String.join(", ", statement.functions()),
                "explanation",
                        statement.explanation()
                                + statement.whyNoRewrite().map(why -> " " + why).orElse(""),
                "rewrite", statement.rewrites().getOrDefault(SafeForm.TEMP, "")));
        values.values().removeIf(""::equals);
        return new Row(values);
    }
}
