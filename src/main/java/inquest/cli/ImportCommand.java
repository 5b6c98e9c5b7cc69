package inquest.cli;

import inquest.ingest.Import;
import inquest.ingest.ImportOutcome;
import inquest.model.InquestException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest import}. */
@Command(name = "import", description = "Reads exported files or folders into a source (default: files).")
final class ImportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "CSV, JSON, JSON Lines, Parquet or logs, gzipped or not.")
    private List<Path> paths = List.of();

    @Option(
            names = "--location",
            paramLabel = "REGION",
            description = "The BigQuery location of jobs that name none, such as EU.")
    private @Nullable String location;

    private final Invocation invocation;

    ImportCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        Import.Request request = new Import.Request(paths, invocation.sourceName(), Optional.ofNullable(location));
        List<ImportOutcome> outcomes = Import.run(
                invocation.home(), Map.of(), request, invocation.terminal().work(), this::print);
        List<InquestException.Kind> failures = outcomes.stream()
                .flatMap(outcome ->
                        outcome instanceof ImportOutcome.Failed failed ? Stream.of(failed.kind()) : Stream.empty())
                .toList();
        if (!failures.isEmpty()) {
            return failures.stream().allMatch(InquestException.Kind.INPUT::equals) ? 2 : 1;
        }
        if (outcomes.stream().noneMatch(ImportOutcome.Imported.class::isInstance)) {
            throw InquestException.input("Found no file to import.");
        }
        return 0;
    }

    private void print(ImportOutcome outcome) {
        if (outcome instanceof ImportOutcome.Imported) {
            invocation.terminal().out().println(outcome.summary().replaceAll("\\p{Cc}", " "));
        } else {
            invocation.terminal().say(outcome.summary());
        }
    }
}
