package inquest.cli;

import inquest.ingest.FreshDemo;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.store.Home;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ScopeType;

/** The command line. With no command it opens the window. */
@Command(
        name = "inquest",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = InquestCommand.Version.class,
        description = "Investigates Databricks and BigQuery. With no command, opens the window.")
public final class InquestCommand implements Callable<Integer> {
    /** What needs JavaFX, which the command line does not know. */
    public interface Window {
        /** Further picocli commands. */
        default List<Object> commands(Invocation invocation) {
            return List.of();
        }

        /** Returns true once the window is closed, or false at once if there is no display. */
        boolean open(Invocation invocation);
    }

    @Mixin
    private final Invocation invocation;

    private final Window window;

    private InquestCommand(Invocation invocation, Window window) {
        this.invocation = invocation;
        this.window = window;
    }

    /** Returns the exit code: 0 on success, 2 on bad input or usage, 1 otherwise. */
    public static int run(Terminal terminal, Window window, String... arguments) {
        Invocation invocation = new Invocation(terminal);
        CommandLine commands = new CommandLine(new InquestCommand(invocation, window));
        List<Object> subcommands = List.of(
                new ConnectCommand(invocation),
                new FetchCommand(invocation),
                new ImportCommand(invocation),
                new DemoCommand(invocation),
                new ShowCommand(invocation),
                new ChangedCommand(invocation),
                new QuestionsCommand(invocation),
                new PricesCommand(invocation),
                new FindingsCommand(invocation),
                new RulesCommand(invocation),
                new LineageCommand(invocation),
                new SqlLineageCommand(invocation),
                new CheckSqlCommand(invocation),
                new ImpactCommand(invocation),
                new CauseCommand(invocation),
                new LineageDiffCommand(invocation),
                new CatalogCommand(invocation));
        subcommands.forEach(commands::addSubcommand);
        window.commands(invocation).forEach(commands::addSubcommand);
        return commands.setOut(new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof InquestException known)) {
                        throw failure;
                    }
                    terminal.say(known.getMessage());
                    return known.kind() == InquestException.Kind.INPUT ? 2 : 1;
                })
                .execute(arguments);
    }

    @Override
    public Integer call() {
        if (window.open(invocation)) {
            return 0;
        }
        Terminal terminal = invocation.terminal();
        terminal.say(
                "There is no display, so the window cannot open. These are the recent failures in the synthetic demo;"
                        + " --help lists the commands.");
        Home home = invocation.home();
        SourceSpec demo = FreshDemo.ensure(home, Platform.DATABRICKS, Instant.now(), terminal.work());
        return run(
                terminal,
                window,
                "--home=" + home.folder(),
                "--source=" + demo.name(),
                "show",
                "queries",
                "--filter=status:failed",
                "--limit=15",
                "--format=table");
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = InquestCommand.class.getPackage().getImplementationVersion();
            return new String[] {"Inquest " + Objects.requireNonNullElse(version, "(development build)")};
        }
    }
}
