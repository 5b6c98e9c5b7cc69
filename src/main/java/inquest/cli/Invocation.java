package inquest.cli;

import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.store.Home;
import inquest.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command shares: the global options, the streams, and the source that they name. */
public final class Invocation {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Where sources and settings are kept (default: $INQUEST_HOME or ~/.inquest).")
    private @Nullable Path home;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The source to use; not needed when there is only one.")
    private @Nullable String source;

    private final Terminal terminal;

    Invocation(Terminal terminal) {
        this.terminal = terminal;
    }

    public Home home() {
        return home == null ? Home.standard() : new Home(home);
    }

    public Optional<String> sourceName() {
        return Optional.ofNullable(source);
    }

    public Terminal terminal() {
        return terminal;
    }

    /** The source that {@code --source} names, or the only one. */
    public SourceSpec source() {
        List<String> names = home().sourceNames();
        String choices = names.isEmpty()
                ? "There is no source yet: run import, connect or demo."
                : "Choose one with --source: " + String.join(", ", names) + ".";
        if (source == null && names.size() != 1) {
            throw InquestException.input(names.isEmpty() ? choices : "There are several sources. " + choices);
        }
        String name = source == null ? names.get(0) : source;
        return home().find(name)
                .orElseThrow(() -> InquestException.input("No source is called " + name + ". " + choices));
    }

    /** For a command that needs no source: that of the named or the only one, or else an empty store. */
    Store storeIfAny() {
        return sourceName().isPresent() || home().sourceNames().size() == 1
                ? home().open(source().name())
                : home().temporary().open("none");
    }
}
