package inquest.cli;

import inquest.ingest.ConnectionTest;
import inquest.ingest.SaveConnection;
import inquest.model.InquestException;
import inquest.model.Platform;
import inquest.model.SourceSpec;
import inquest.source.bigquery.AuditSource;
import inquest.source.bigquery.BigQuerySettings;
import inquest.source.bigquery.BillingTable;
import inquest.source.bigquery.RegionSuggestions;
import inquest.source.bigquery.SignIn;
import inquest.source.databricks.DatabricksProfiles;
import inquest.source.databricks.DatabricksSettings;
import inquest.source.live.Connector;
import inquest.source.live.Consent;
import inquest.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code inquest connect}. */
@Command(name = "connect", description = "Saves a connection to Databricks or BigQuery, or replaces its settings.")
final class ConnectCommand {
    /** The options of both platforms. */
    static final class Testing {
        @Option(names = "--test", description = "Probe each feed once the settings are saved.")
        private boolean wanted;

        @Mixin
        private final ConsentOptions allowed = new ConsentOptions();
    }

    /** How to reach a Databricks workspace. */
    static final class DatabricksOptions {
        @Option(names = "--profile", paramLabel = "NAME", description = "A profile of ~/.databrickscfg.")
        private @Nullable String profile;

        @Option(names = "--host", paramLabel = "URL", description = "The workspace's address, without a profile.")
        private @Nullable String host;

        @Option(
                names = "--sign-in",
                paramLabel = "HOW",
                description = "With --host: browser (default), token (from DATABRICKS_TOKEN) or service-principal"
                        + " (from DATABRICKS_CLIENT_SECRET).")
        private @Nullable String signIn;

        @Option(names = "--client-id", paramLabel = "ID", description = "The service principal's client id.")
        private @Nullable String clientId;

        @Option(
                names = "--warehouse",
                paramLabel = "ID",
                description = "The SQL warehouse that reads system tables. Without one, only the APIs are read.")
        private String warehouse = "";

        /** Declared only to be refused: the message for an unknown option would repeat its value. */
        @Option(
                names = {"--token", "--client-secret", "--password"},
                hidden = true)
        private @Nullable String secret;

        DatabricksSettings settings() {
            if (secret != null) {
                throw InquestException.input("Secrets are never taken as arguments, which other users and your shell's"
                        + " history can see. Use a profile, DATABRICKS_TOKEN or DATABRICKS_CLIENT_SECRET.");
            }
            if (profile != null && host == null && signIn == null && clientId == null) {
                return DatabricksProfiles.ofThisMachine()
                        .named(profile)
                        .settings()
                        .withWarehouse(warehouse);
            }
            if (profile != null || host == null) {
                throw InquestException.input("Give either --profile, or --host with its sign-in.");
            }
            DatabricksSettings.SignIn how = signIn != null
                    ? DatabricksSettings.SignIn.of(signIn)
                    : clientId != null
                            ? DatabricksSettings.SignIn.SERVICE_PRINCIPAL
                            : DatabricksSettings.SignIn.BROWSER;
            if (clientId != null && how != DatabricksSettings.SignIn.SERVICE_PRINCIPAL) {
                throw InquestException.input("--client-id goes with --sign-in service-principal.");
            }
            return new DatabricksSettings(host, how, Objects.requireNonNullElse(clientId, ""), warehouse);
        }
    }

    /** Which BigQuery projects to read, and as whom. */
    static final class BigQueryOptions {
        @Option(
                names = "--project",
                paramLabel = "ID",
                split = ",",
                required = true,
                description = "The projects whose jobs are read.")
        private List<String> projects = List.of();

        @Option(
                names = "--region",
                paramLabel = "REGION",
                split = ",",
                description = "Such as US, EU or europe-west2 (default: those of the projects' datasets).")
        private List<String> regions = List.of();

        @Option(
                names = "--billing-project",
                paramLabel = "ID",
                description = "Where Inquest's queries run and are paid for (default: the first project).")
        private @Nullable String billingProject;

        @Option(
                names = "--key-file",
                paramLabel = "FILE",
                description = "A service account's JSON key (default: application default credentials).")
        private @Nullable Path keyFile;

        @Option(names = "--impersonate", paramLabel = "ACCOUNT", description = "A service account to act as.")
        private @Nullable String account;

        @Option(
                names = "--audit",
                paramLabel = "FROM",
                description = "logging (default), none, or a log sink's dataset as project.dataset.")
        private String audit = AuditSource.LOGGING.text();

        @Option(
                names = "--billing-export",
                paramLabel = "TABLE",
                description = "Cloud Billing's usage export as project.dataset.table, for billed amounts.")
        private @Nullable String billingExport;

        @Option(
                names = "--keep-rows",
                description = "Keep the stored rows of projects and regions that are no longer read.")
        private boolean keepRows;
    }

    private final Invocation invocation;

    ConnectCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Command(name = "databricks", description = "Connects a source (default: databricks) to a workspace.")
    int databricks(@Mixin DatabricksOptions options, @Mixin Testing testing) {
        DatabricksSettings settings = options.settings();
        SourceSpec source = settings.toSource(invocation.sourceName().orElse(Platform.DATABRICKS.id()));
        try (LiveRun run = new LiveRun(invocation.terminal())) {
            int exit = saveAndTest(run, source, false, testing);
            if (testing.wanted && settings.warehouseId().isEmpty()) {
                run.connectors()
                        .warehouses(settings, run.work())
                        .forEach(warehouse -> invocation
                                .terminal()
                                .say("--warehouse " + warehouse.id() + " would use " + warehouse.label()));
            }
            return exit;
        }
    }

    @Command(name = "bigquery", description = "Connects a source (default: bigquery) to some projects.")
    int bigQuery(@Mixin BigQueryOptions options, @Mixin Testing testing) {
        SignIn signIn = new SignIn(Optional.ofNullable(options.keyFile), Optional.ofNullable(options.account));
        AuditSource audit = AuditSource.parse(options.audit);
        Optional<BillingTable> billingExport =
                Optional.ofNullable(options.billingExport).map(BillingTable::parse);
        try (LiveRun run = new LiveRun(invocation.terminal())) {
            BigQuerySettings settings = new BigQuerySettings(
                    options.projects,
                    options.regions.isEmpty() ? regionsOf(options.projects, signIn, run) : options.regions,
                    Objects.requireNonNullElse(
                            options.billingProject,
                            options.projects.stream().findFirst().orElse("")),
                    signIn,
                    audit,
                    billingExport);
            return saveAndTest(
                    run,
                    settings.toSpec(invocation.sourceName().orElse(Platform.BIGQUERY.id())),
                    options.keepRows,
                    testing);
        }
    }

    private List<String> regionsOf(List<String> projects, SignIn signIn, LiveRun run) {
        RegionSuggestions found = run.connectors().regions(projects, signIn, run.work());
        found.problems().forEach(invocation.terminal()::say);
        if (found.regions().isEmpty() || !found.problems().isEmpty()) {
            throw InquestException.input("The projects' datasets do not tell their regions. Name them with --region.");
        }
        invocation.terminal().say("The projects' datasets are in " + String.join(", ", found.regions()) + ".");
        return found.regions();
    }

    private int saveAndTest(LiveRun run, SourceSpec source, boolean keepRows, Testing testing) {
        Terminal terminal = invocation.terminal();
        try (Store store = invocation.home().open(source.name())) {
            SaveConnection.run(invocation.home(), store, source, keepRows, run.work());
        } catch (SaveConnection.LeavesRows e) {
            throw InquestException.input(e.getMessage() + " To keep them together, pass --keep-rows.");
        }
        terminal.say("Saved the source " + source.name() + ". The command fetch reads its rows.");
        if (!testing.wanted) {
            return 0;
        }
        try (Connector connector = run.connectors().open(source)) {
            Consent consent = testing.allowed.consent(terminal, run.work());
            return run.report(ConnectionTest.run(connector, consent, run.work(), outcome -> {}), false);
        }
    }
}
