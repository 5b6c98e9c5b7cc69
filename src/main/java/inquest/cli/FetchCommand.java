package inquest.cli;

import inquest.ingest.Fetch;
import inquest.ingest.Lookup;
import inquest.ingest.Wanted;
import inquest.model.InquestException;
import inquest.model.SourceSpec;
import inquest.model.TimeWindow;
import inquest.model.Topic;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.source.live.FeedReader;
import inquest.source.live.Subject;
import inquest.store.Home;
import inquest.store.Store;
import inquest.text.Formats;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code inquest fetch}. */
@Command(name = "fetch", description = "Reads a window from the warehouse (default: the last 24 hours).")
final class FetchCommand implements Callable<Integer> {
    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Mixin
    private final ConsentOptions allowed = new ConsentOptions();

    @Option(names = "--again", description = "Also read what is stored already, as after gaining access.")
    private boolean again;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "TOPIC",
            converter = Topics.class,
            completionCandidates = Topics.class,
            description = "Read just these, which is the only way to read some: ${COMPLETION-CANDIDATES}.")
    private List<Topic> only = List.of();

    @Option(
            names = "--event-log",
            paramLabel = "TABLE",
            description = "With --pipeline: the table or view that its event log is published to.")
    private @Nullable String eventLog;

    @ArgGroup(heading = "Or ask about one thing:%n")
    private @Nullable About about;

    /** At most one is given. */
    static final class About {
        @Option(names = "--run", paramLabel = "ID", description = "A job run: its errors and output, and its clusters.")
        private @Nullable String run;

        @Option(names = "--cluster", paramLabel = "ID", description = "A cluster: its events, and why it ended.")
        private @Nullable String cluster;

        @Option(names = "--pipeline", paramLabel = "ID", description = "A pipeline: its event log.")
        private @Nullable String pipeline;

        Subject subject() {
            return run != null
                    ? Subject.run(run.strip())
                    : cluster != null
                            ? Subject.cluster(cluster.strip())
                            : Subject.pipeline(Objects.requireNonNull(pipeline).strip());
        }
    }

    /** Topics by their ids. */
    static final class Topics implements ITypeConverter<Topic>, Iterable<String> {
        @Override
        public Topic convert(String id) {
            return Arrays.stream(Topic.values())
                    .filter(topic -> topic.id().equalsIgnoreCase(id.strip()))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException(
                            "no topic is called " + id + ". Choose from " + String.join(", ", this) + "."));
        }

        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Topic.values()).map(Topic::id).iterator();
        }
    }

    private final Invocation invocation;

    FetchCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        SourceSpec source = source();
        TimeWindow chosen = window.window();
        if (eventLog != null && (about == null || about.pipeline == null)) {
            throw InquestException.input("--event-log needs --pipeline.");
        }
        if (about != null) {
            return lookUp(source, about.subject().checked().during(chosen));
        }
        Instant now = Instant.now();
        TimeWindow asked = Fetch.fetchable(chosen, now);
        Terminal terminal = invocation.terminal();
        try (LiveRun run = new LiveRun(terminal);
                Connector connector = run.connectors().open(source);
                Store store = invocation.home().open(source.name())) {
            terminal.say("Fetching " + Formats.window(asked, window.zone()) + " ("
                    + window.zone().getId() + ") into " + source.name() + ".");
            Consent consent = allowed.consent(terminal, run.work());
            Wanted wanted = new Wanted(Set.copyOf(only), again);
            List<FeedReader> readers = wanted.readers(connector, consent, run.work());
            Fetch fetch = new Fetch(store, now, consent, run.work(), () -> {});
            return run.report(wanted.applyTo(fetch, connector).run(readers, asked), true);
        }
    }

    private int lookUp(SourceSpec source, Subject subject) {
        if (!only.isEmpty()) {
            throw InquestException.input(
                    "--only does not go with --" + subject.kind().id() + ".");
        }
        Terminal terminal = invocation.terminal();
        try (LiveRun run = new LiveRun(terminal);
                Connector connector = run.connectors().open(source);
                Store store = invocation.home().open(source.name())) {
            Consent consent = allowed.consent(terminal, run.work());
            Lookup lookup = new Lookup(store, connector, Instant.now(), consent, run.work());
            return run.report(eventLog == null ? lookup.ask(subject) : lookup.askEventLog(subject, eventLog), true);
        }
    }

    /** Demos and files beside the only connection do not make the choice unclear. */
    private SourceSpec source() {
        if (invocation.sourceName().isPresent()) {
            return invocation.source();
        }
        Home home = invocation.home();
        List<SourceSpec> live = home.sourceNames().stream()
                .flatMap(name -> home.find(name).stream())
                .filter(SourceSpec::isLive)
                .toList();
        if (live.isEmpty()) {
            throw InquestException.input("No source is connected to a warehouse. Add one with connect.");
        }
        return live.size() == 1 ? live.get(0) : invocation.source();
    }
}
